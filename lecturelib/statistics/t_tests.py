"""One-sample, paired, pooled and Welch t-tests."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from lecturelib.foundations.columns import (
    Array,
    as_categories,
    column_of,
    left_out_note,
    require_frame,
)
from lecturelib.foundations.errors import DataError, listing, require_flag
from lecturelib.foundations.precision import difference
from lecturelib.model.formula.parsing import parse_formula
from lecturelib.model.linear.fit import Fit
from lecturelib.model.linear.ols import least_squares, ols
from lecturelib.statistics.hypotheses import contrast_test
from lecturelib.statistics.one_way import Groups, fit_groups, require_one_predictor
from lecturelib.statistics.results import TTest

LOPSIDED = {2: 2, 3: 6}  # beside more rows than this, Welch's df fail a group of 2 or of 3
SMALL_GROUP = (
    "The degrees of freedom are those of the smaller group. With so few rows in it, Welch's "
    "formula would reject a true null hypothesis too often."
)


def t_test(
    formula: str,
    data: pd.DataFrame,
    *,
    equal_var: bool = False,
    pair_by: str | None = None,
    reference: Any = None,
    value: float = 0,
    level: float = 0.95,
) -> TTest:
    """Test a mean (`"y ~ 1"`) or a difference between two means (`"y ~ group"`) against `value`.

    Two groups get Welch's test, or the pooled test if `equal_var=True`, or the paired test if
    `pair_by` names a column that identifies the pairs. The difference is the other group minus
    the `reference` group, which by default is the first level.

    >>> data = {"y": [4, 5, 5, 6, 7, 9, 14, 18], "g": list("aaaabbbb")}
    >>> test = t_test("y ~ g", data)
    >>> test.label, round(test.estimate, 6), round(test.p_value, 4)
    ('b − a', 7.0, 0.0649)
    """
    require_flag("equal_var", equal_var)
    data = require_frame(data)
    parsed = parse_formula(formula, data.columns)
    if parsed.terms == ((),) and pair_by is None and reference is None:
        fit = ols(formula, data)  # with no predictor, the intercept is the mean
        test = _test("One-sample t-test", fit, [1], value, level)
        return replace(test, label=f"mean of {fit.sample.outcome}")
    require_one_predictor(parsed, data, pair_by)
    groups = fit_groups(parsed, data, reference)
    if len(groups.levels) != 2:
        raise DataError(
            f"A t-test compares two groups, but '{groups.name}' has {listing(groups.levels)}. "
            "Keep two of them, or use one_way_anova."
        )
    if pair_by is not None:
        test = _paired(groups, pair_by, value, level)
    else:
        test = _pooled(groups, value, level) if equal_var else _welch(groups, value, level)
    return replace(test, label=f"{groups.levels[1]} − {groups.levels[0]}")


def welch_error(variances: Array, sizes: Array) -> tuple[float, float]:
    """The standard error of a difference of two means, and its approximate df."""
    shares = variances / sizes
    df = shares.sum() ** 2 / np.sum(shares**2 / (sizes - 1))
    return float(np.sqrt(shares.sum())), float(df)


def _test(name: str, fit: Fit, c: list[int], value: float, level: float) -> TTest:
    """Cohen's d is the same distance as t, in standard deviations instead of standard errors."""
    test = contrast_test(fit, c, value, level)
    return replace(test, name=name, effect_size=test.statistic * test.std_error / fit.sigma)


def _pooled(groups: Groups, value: float, level: float) -> TTest:
    """The indicator's coefficient is the difference between the means."""
    return _test("Student's t-test (pooled variance)", groups.fit, [0, 1], value, level)


def _welch(groups: Groups, value: float, level: float) -> TTest:
    """The same difference, with each group's own variance in its standard error."""
    pooled, sizes = _pooled(groups, value, level), np.bincount(groups.codes).astype(float)
    if sizes.min() < 2:
        raise DataError(
            f"Group '{groups.levels[sizes.argmin()]}' has one row, so its variance is unknown. "
            "Use equal_var=True if both groups can be assumed to vary equally."
        )
    variances = np.bincount(groups.codes, groups.fit.residuals() ** 2) / (sizes - 1)
    std_error, df = welch_error(variances, sizes)
    welch = replace(pooled, name="Welch's t-test (unequal variances)", std_error=std_error, df=df)
    if sizes.max() > LOPSIDED.get(int(sizes.min()), np.inf):
        return replace(welch, df=float(sizes.min() - 1), notes=(SMALL_GROUP, *welch.notes))
    return welch


def _paired(groups: Groups, pair_by: str, value: float, level: float) -> TTest:
    """A one-sample test of the differences within pairs."""
    differences = _differences(groups, pair_by)
    fit = least_squares(np.ones(len(differences)), differences)
    unused = left_out_note(len(groups.fit.sample.source) - 2 * fit.n, "without a complete pair")
    test = _test("Paired t-test", fit, [1], value, level)
    return replace(test, notes=(f"{fit.n} pairs, matched by {pair_by}.", *unused))


def _differences(groups: Groups, pair_by: str) -> Array:
    ids, y = as_categories(column_of(groups.fit.data, pair_by), pair_by), groups.fit.sample.y
    long = pd.DataFrame({"id": ids.to_numpy(), "group": groups.codes, "y": y}).dropna()
    if (repeats := long.duplicated(["id", "group"])).any():
        raise DataError(
            f"{pair_by} {listing(long['id'][repeats].unique())} occurs more than once in a group, "
            "so the pairs are ambiguous. Each pair needs exactly one row in each group."
        )
    first, second = (long[long["group"] == code].set_index("id")["y"] for code in (0, 1))
    first, second = first.align(second, join="inner")
    differences = difference(second.to_numpy(), first.to_numpy())
    if len(differences) < 2:
        raise DataError(f"Fewer than two values of {pair_by} occur in both groups.")
    if np.ptp(differences) == 0:
        raise DataError(
            f"Every pair differs by {differences[0]:g}, so there is no scatter to test."
        )
    return differences
