"""Reading an interaction: simple slopes, and differences of differences.

The mean of a case is its row of the design matrix times β, so a difference between cases is a
contrast: the difference between their rows. That holds for any coding and any transform.
"""

from collections.abc import Mapping
from dataclasses import replace
from math import prod
from typing import Any

import numpy as np

from lecturelib.foundations.columns import Array
from lecturelib.foundations.display import Table
from lecturelib.foundations.errors import DataError, listing
from lecturelib.model.interface import Model
from lecturelib.model.tables import difference_table, estimate_frame
from lecturelib.statistics.hypotheses import contrast_test
from lecturelib.statistics.predictors import Case, Predictors, all_cases, case_label, value_label
from lecturelib.statistics.results import TTest

MOST_SLOPES = 1000


def interaction_contrast(x00: Array, x10: Array, x01: Array, x11: Array) -> Array:
    """The c for which c′β is a difference of differences, from four rows of X.

    >>> rows = np.array([[1, 0, 0, 0], [1, 1, 0, 0], [1, 0, 1, 0], [1, 1, 1, 1]])
    >>> interaction_contrast(*rows)
    array([0, 0, 0, 1])
    """
    return (x11 - x01) - (x10 - x00)


def simple_slopes(
    fit: Model, predictor: str, at: Case | None = None, between: Any = None, level: float = 0.95
) -> Table:
    """A predictor's slope, with its test and interval, at chosen values of those it interacts with.

    After `logistic` or `poisson` it is shown as an odds ratio or a rate ratio.

    Parameters
    ----------
    predictor
        A column of the data. If it forms groups, its "slope" is a difference between two of them.
    at
        Values of the predictors that it interacts with, such as `{"age": [30, 60]}`. Those that
        form groups may be left out, and then get a row for each level.
    between
        Two values of the predictor. Needed if it has more than two levels, or enters through a
        transform such as log(x): the slope is then the average from one value to the other.
    """
    predictors = Predictors.of(fit)
    before, after = _ends(predictors, predictor, between)
    distance = 1 if predictors.levels(predictor) else after - before
    cases = _cases(predictors, at, [predictor])
    rows = predictors.rows([{**case, predictor: end} for case in cases for end in (before, after)])
    contrasts = (rows[1::2] - rows[::2]) / distance
    tests = [_test(fit, c, level, [predictor]) for c in contrasts]
    estimates = np.array([test.estimate for test in tests])
    labels = [case_label(case) or "everywhere" for case in cases]
    frame = estimate_frame(fit, contrasts, estimates, labels, level)
    df = f" on {tests[0].df:g} df" if "t" in frame and "df" not in frame else ""
    null = 1 if fit.scale.ratio else 0
    rule = f"Two-sided tests against {null}{df}; {100 * level:g}% confidence intervals."
    title = _slope_title(predictors, predictor, before, after)
    return difference_table(fit, frame, title, [rule, *fit.conventions()], level)


def difference_of_differences(
    fit: Model, changes: Case, at: Case | None = None, level: float = 0.95
) -> TTest:
    """How much the difference that one predictor makes depends on another.

    `changes` gives two values of each, the reference first: `{"drug": ["No", "Yes"], "age":
    [40, 60]}`. `at` gives one value of any third predictor that interacts with the pair.
    """
    predictors = Predictors.of(fit)
    if not isinstance(changes, Mapping) or len(changes) != 2:
        raise DataError("Give two values of each of two predictors: {'a': [0, 1], 'b': [0, 1]}.")
    a, b = changes
    (a0, a1), (b0, b1) = (_pair(predictors, name, changes[name]) for name in changes)
    case, *more = _cases(predictors, at, [a, b])
    if more:
        varying = [name for name in case if any(other[name] != case[name] for other in more)]
        raise DataError(f"Give one value of {listing(varying or case)}, as in at={case!r}.")
    corners = [(a0, b0), (a1, b0), (a0, b1), (a1, b1)]
    rows = predictors.rows([{**case, a: first, b: second} for first, second in corners])
    test = _test(fit, interaction_contrast(*rows), level, [a, b])
    measure = f"the {fit.scale.link} of " if fit.scale.link else ""
    change = f"{value_label(a1)} − {value_label(a0)}"
    meaning = (
        f"The difference in {measure}{fit.sample.outcome} by {a} ({change}) at "
        f"{case_label({b: b1, **case})}, minus that at {case_label({b: b0, **case})}."
    )
    if fit.scale.ratio:
        meaning += f" So the ratio below is one {fit.scale.ratio} over another."
    notes = (meaning, *test.notes)
    return replace(test, name="Difference of differences", label=f"{a} × {b}", notes=notes)


def _test(fit: Model, contrast: Array, level: float, names: list[str]) -> TTest:
    if not contrast.any():
        raise DataError(
            f"The model itself makes this difference zero, so there is nothing to estimate. "
            f"Check the values, and that the formula has the term {':'.join(names)}."
        )
    return contrast_test(fit, contrast, level=level)


def _ends(predictors: Predictors, name: str, between: Any) -> list[Any]:
    """The two values of the predictor that its slope is measured between."""
    levels = predictors.levels(name)
    if between is not None:
        return _pair(predictors, name, between)
    if len(levels) == 2:
        return levels
    if levels:
        raise DataError(f"'{name}' has levels {listing(levels)}. Choose two: between={levels[:2]}.")
    if not predictors.is_straight(name):
        raise DataError(
            f"'{name}' enters the model through a transform, so its slope may change along its "
            "range. Say where to measure it, with between=[low, high]."
        )
    spread = np.abs(predictors.column(name)).max()
    return [0.0, float(spread)]  # on a straight line, any two will do


def _pair(predictors: Predictors, name: str, values: Any) -> list[Any]:
    pair = predictors.values(name, values)
    if len(pair) != 2 or pair[0] == pair[1]:
        raise DataError(f"Give two different values of '{name}', the reference first.")
    return pair


def _cases(predictors: Predictors, at: Case | None, changing: list[str]) -> list[Case]:
    """Every combination of the values at which the changing predictors are to be read."""
    choices = predictors.chosen(at, changing)
    for name in predictors.partners(*changing):
        choices.setdefault(name, predictors.levels(name))
    if unset := [name for name, values in choices.items() if not values]:
        raise DataError(
            f"The answer depends on {listing(unset)}. Say where to read it, as in "
            f"at={{'{unset[0]}': {predictors.typical(unset[0])!r}}}."
        )
    if prod(map(len, choices.values())) > MOST_SLOPES:
        raise DataError(f"That makes over {MOST_SLOPES:,} combinations. Choose fewer with at=.")
    return all_cases(choices)


def _slope_title(predictors: Predictors, name: str, before: Any, after: Any) -> str:
    outcome, ratio = predictors.fit.sample.outcome, predictors.fit.scale.ratio.capitalize()
    start, end = value_label(before), value_label(after)
    if predictors.levels(name):
        measure, sign = (f"{ratio} of", "/") if ratio else ("Difference in", "−")
        return f"{measure} {outcome} by {name}: {end} {sign} {start}"
    slope = f"{ratio} of {outcome} per unit of" if ratio else f"Slope of {outcome} on"
    span = "" if predictors.is_straight(name) else f", on average from {start} to {end}"
    return f"{slope} {name}{span}"
