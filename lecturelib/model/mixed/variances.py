"""How much the groups of a mixed model differ, as tables and in words."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from lecturelib.foundations.columns import Array
from lecturelib.foundations.display import Table
from lecturelib.foundations.errors import listing

if TYPE_CHECKING:
    from lecturelib.model.mixed.fit import MixedFit

STILL_UNCERTAIN = "Small studies often give this result, and the tests allow for its uncertainty."


def variance_table(fit: "MixedFit") -> Table:
    """The variances and SDs, and below the diagonal the correlations."""
    covariance = fit.group_covariance
    variance = np.append(np.diag(covariance), fit.sigma**2)
    columns = {"variance": variance, "sd": np.sqrt(variance)}
    correlations = _correlations(covariance.to_numpy())
    for j, name in enumerate(covariance.columns[:-1]):
        columns[f"r with {name}"] = np.append(correlations[:, j], np.nan)
    frame = pd.DataFrame(columns, [*covariance.index, "Residual"])
    title = f"Variances between and within groups: {fit.formula}"
    return Table.of(frame, title, fit.conventions())


def in_words(fit: "MixedFit") -> str:
    """The same for a note under a table."""
    covariance = fit.group_covariance
    names, r = covariance.columns, _correlations(covariance.to_numpy())
    sd = np.sqrt(np.diag(covariance))
    sds = ", ".join(f"{name} {_short(sd[j])}" for j, name in enumerate(names))
    words = f"SD between groups: {sds}; within groups: {_short(fit.sigma)}."
    for i, j in np.argwhere(~np.isnan(r)):
        value = f"{r[i, j]:z.2f}".replace("-", "−")
        words += f" Correlation of {names[j]} and {names[i]}: {value}."
    if fit.groups.q > 1:
        words += f" The ICC differs from row to row; at the mean variance it is {fit.icc:.2f}."
    return words


def zero_slope_note(fit: "MixedFit") -> list[str]:
    """Say if a slope varies around zero, because its predictor is only inside the brackets."""
    if fit.sample.design is None:
        return []
    fixed = {name for factor in fit.sample.design.formula.factors for name in factor.columns}
    absent = [each.label for each in fit.groups.varying.factors if not fixed >= {*each.columns}]
    if not absent:
        return []
    return [
        f"The mean slope of {listing(absent)} is taken to be zero. To estimate it, write it "
        "outside the brackets too."
    ]


def limit_note(fit: "MixedFit") -> list[str]:
    """Say which estimate stopped at its limit, if one did."""
    if not fit.at_limit:
        return []
    covariance = fit.group_covariance
    if zero := list(covariance.columns[np.diag(covariance) == 0]):
        found = f"The variance between groups is estimated at zero for {listing(zero)}."
    elif len(covariance) == 2:
        sign = "+" if covariance.to_numpy()[0, 1] > 0 else "−"
        found = f"The correlation of {listing(covariance)} is estimated at its limit, {sign}1."
    else:
        found = f"Some combination of {listing(covariance)} is estimated to have no variance."
    return [f"{found} {STILL_UNCERTAIN}"]


def _correlations(covariance: Array) -> Array:
    """Below the diagonal; NaN elsewhere, and where a variance is zero."""
    sd = np.sqrt(np.diag(covariance))
    defined = np.tril(np.outer(sd, sd), -1) > 0
    return np.clip(covariance / np.where(defined, np.outer(sd, sd), np.nan), -1, 1)


def _short(value: float) -> str:
    """Three significant digits, without an exponent for ordinary sizes."""
    return f"{float(f'{value:.3g}'):g}"
