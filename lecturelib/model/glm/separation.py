"""Saying which predictors separate the outcomes, when the likelihood has no maximum."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from lecturelib.foundations.columns import Mask
from lecturelib.foundations.errors import DataError, listing, row_listing
from lecturelib.model.data.sample import Sample
from lecturelib.model.glm.distributions import Distribution
from lecturelib.model.glm.iteration import Separation, maximise

FEW_VALUES = 3


def explain(sample: Sample, distribution: Distribution, found: Separation) -> DataError:
    """The error that names the terms and the rows, and says what to do."""
    terms, found = _fewest_terms(sample, distribution, found)
    rows = abs(found.change) > 1e-5 * abs(found.change).max()
    kind = "Complete" if rows.all() else "Partial"
    start = f"{kind} separation by {listing(terms)}:"
    end = "so a coefficient would be infinite."
    if not rows.all() and (groups := _groups(sample, terms, rows)):
        return DataError(
            f"{start} {groups}, {_what_happened(sample, rows)}, {end} Merge that group with a "
            "similar one, or leave out its rows or the term. If this is the comparison that you "
            "wanted, report the counts themselves."
        )
    where = "every row" if rows.all() else row_listing(sample.rows[rows])
    return DataError(
        f"{start} '{sample.outcome}' can be predicted without error in {where}, {end} If the "
        "outcome was calculated from a predictor, remove that predictor. Otherwise the data are "
        "too few for this model: use fewer terms or more rows."
    )


def _fewest_terms(
    sample: Sample, distribution: Distribution, found: Separation
) -> tuple[list[str], Separation]:
    """Add terms, the likeliest first, until they separate. Then drop those that are not needed."""
    sizes = {label: found.sizes[own].sum() for label, own in sample.terms.items()}
    chosen: list[str] = []
    for label in sorted(sizes.keys() - {"Intercept"}, key=lambda label: (-sizes[label], label)):
        chosen.append(label)
        if smaller := _separation_by(chosen, sample, distribution):
            found = smaller
            break
    for label in chosen[:-1]:
        if smaller := _separation_by(set(chosen) - {label}, sample, distribution):
            found = smaller
            chosen.remove(label)
    return [label for label in sample.terms if label in chosen], found


def _separation_by(
    terms: Iterable[str], sample: Sample, distribution: Distribution
) -> Separation | None:
    wanted = {"Intercept", *terms}
    columns = [j for label, own in sample.terms.items() if label in wanted for j in own]
    try:
        maximise(with_columns(sample, columns), distribution)
    except Separation as found:
        return found
    except DataError:
        pass
    return None


def with_columns(sample: Sample, columns: list[int]) -> Sample:
    """The same rows, with only these columns of X."""
    names = tuple(sample.names[j] for j in columns)
    return replace(sample, X=sample.X[:, columns], names=names, design=None)


def _groups(sample: Sample, terms: list[str], rows: Mask) -> str:
    """The rows in words, if they are whole groups. Otherwise ""."""
    if sample.design is None:
        return ""
    own = [sample.design.columns[sample.terms[label][0]].term for label in terms]
    names = list(dict.fromkeys(name for term in own for factor in term for name in factor.columns))
    values = pd.MultiIndex.from_frame(sample.source.loc[sample.keep, names])
    groups = values[rows].unique()
    if len(groups) > FEW_VALUES or values[~rows].isin(groups).any():
        return ""
    cells = [zip(names, group, strict=True) for group in groups]
    words = [" and ".join(f"{name} is '{value}'" for name, value in cell) for cell in cells]
    count = f"{rows.sum():,} rows" if rows.sum() > 1 else "one row"
    return f"in the {count} where {', or '.join(words)}"


def _what_happened(sample: Sample, rows: Mask) -> str:
    never = sample.y[rows] == 0
    if never.all():
        return "the event never happened"
    return "the outcome never varies" if np.any(never) else "the event always happened"
