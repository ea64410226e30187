"""Reading an outcome that is yes or no, a count out of trials, or a count over an exposure."""

import re
from dataclasses import replace
from functools import partial
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lecturelib.foundations.columns import Array, Column, Mask, as_categories, keep_complete
from lecturelib.foundations.errors import DataError, listing, recoding, row_listing
from lecturelib.foundations.precision import ROUNDING
from lecturelib.model.coding import find_level
from lecturelib.model.data.sample import Sample, read_columns, read_weights, sample_from_formula
from lecturelib.model.formula.design import present_levels
from lecturelib.model.formula.expressions import Expression
from lecturelib.model.formula.parsing import Formula

OPPOSITES = [("no", "yes"), ("false", "true")]
OTHER_NUMBERS = (
    "For a measurement use ll.ols, since cutting it in two loses information, and for a count "
    "use ll.poisson. If it counts events out of several trials, give trials=."
)


class Labels(NamedTuple):
    """The two values of a yes-or-no outcome."""

    other: Any
    event: Any


def outcome_column(formula: Formula, data: pd.DataFrame) -> tuple[Mask, Column]:
    """Which rows have an outcome, and its values in them."""
    outcome = formula.require_outcome()
    keep, columns = keep_complete(read_columns(data, [outcome])[0], len(data))
    return keep, outcome.evaluate(columns, {})


def yes_or_no_sample(formula: Formula, data: pd.DataFrame, event: Any) -> tuple[Sample, Labels]:
    """A sample whose y is 1 for the event and 0 otherwise."""
    labels = _labels(outcome_column(formula, data)[1], formula.require_outcome(), event)
    return sample_from_formula(formula, data, read_outcome=partial(as_events, labels)), labels


def as_events(labels: Labels, column: Column, name: str) -> Array:
    """1 for the event, 0 for the other value."""
    groups = as_categories(column, name)
    if strange := [value for value in present_levels(groups) if value not in labels]:
        raise DataError(
            f"'{name}' holds {listing(strange)}, but the model knows {listing(labels)}."
        )
    return np.array([float(value == labels.event) for value in groups.categories])[groups.codes]


def _labels(column: Column, outcome: Expression, event: Any) -> Labels:
    name = outcome.label
    values = present_levels(as_categories(column, name))
    if len(values) == 1:
        raise DataError(
            f"The outcome '{name}' does not vary: it is {listing(values)} in every row, so there "
            "is nothing to explain. If it counts events, give trials=."
        )
    numeric = isinstance(column, np.ndarray)
    if len(values) > 2:
        raise DataError(
            f"Logistic regression needs an outcome with two values, but '{name}' has "
            f"{len(values):,}: {listing(values)}. Correct any wrong cells. "
            + (OTHER_NUMBERS if numeric else _merging(outcome.columns[0], values, event))
        )
    if event is not None:
        return Labels(*values) if find_level(event, values) == values[1] else Labels(*values[::-1])
    if set(values) == {0, 1}:
        return Labels(*sorted(values))
    words = {re.sub(r"[\W\d_]", "", str(value)).casefold(): value for value in values}
    for no, yes in OPPOSITES:
        if set(words) == {no, yes}:
            return Labels(words[no], words[yes])
    # The order of the labels is no guide: questionnaires often code 1 = ill, 2 = well.
    counts = " If it counts events, give trials=." if numeric else ""
    raise DataError(
        f"'{name}' holds {listing(values)}, not 0 and 1. Say which is the event, with "
        f"event={values[0]!r} or event={values[1]!r}.{counts}"
    )


def _merging(name: str, values: list[Any], event: Any) -> str:
    chosen = values[-1] if event is None else find_level(event, values)
    codes = {value: int(value == chosen) for value in values}
    return (
        "To merge labels, make a new outcome. Edit this line so that each label that counts as "
        f"the event has 1, and the others 0: {recoding(name, codes)}"
    )


def count_sample(formula: Formula, data: pd.DataFrame, sizes: object, kind: str) -> Sample:
    """A sample of counts. Given sizes (trials or exposure), y is the count over its row's size."""
    given = None if sizes is None else read_weights(sizes, data, kind)
    blanks = None if given is None else np.where(np.isnan(given), np.nan, 1)
    sample = sample_from_formula(formula, data, blanks)
    counts = _whole_numbers(sample.y, sample, sample.outcome, kind)
    if given is None:
        return replace(sample, y=counts)
    w = given[sample.keep]
    if (bad := ~np.isfinite(w) | (w <= 0)).any():
        raise DataError(
            f"The {kind} must be a positive number, but is not in {row_listing(sample.rows[bad])}. "
            "A row in which nothing was observed says nothing: correct it or leave it out."
        )
    if kind == "trials":
        w = _whole_numbers(w, sample, kind, "")
        if (bad := counts > w).any():
            raise DataError(
                f"'{sample.outcome}' is larger than the trials in {row_listing(sample.rows[bad])}. "
                "trials= is the total, with and without the event."
            )
    return replace(sample, y=counts / w, weights=w)


def _whole_numbers(values: Array, sample: Sample, name: str, kind: str) -> Array:
    whole = values.round()
    if (bad := values < 0).any():
        raise DataError(
            f"A count cannot be negative, but '{name}' is in {row_listing(sample.rows[bad])}. If "
            "that is a code for a missing value, replace it with np.nan."
        )
    if (bad := abs(values - whole) > ROUNDING * values).any():
        advice = f" For a rate or a proportion, give the count itself, and {kind}=." if kind else ""
        raise DataError(
            f"A count is a whole number, but '{name}' is not in "
            f"{row_listing(sample.rows[bad])}.{advice}"
        )
    return whole


def read_dispersion(value: object) -> float | None:
    """A dispersion that the user fixes, or None."""
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 < float(value) < np.inf:
        raise DataError(f"dispersion= is a positive number, usually 1; got {value!r}.")
    return float(value)
