"""The model `y ~ group`, on which one-way ANOVA, t-tests and Tukey's comparisons are built."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lecturelib.foundations.columns import (
    Array,
    as_categories,
    as_numbers,
    keep_complete,
    kept,
    left_out_note,
    require_frame,
    require_usable,
)
from lecturelib.foundations.display import Advice
from lecturelib.foundations.errors import DataError
from lecturelib.foundations.precision import ROUNDING, STORAGE_ERROR, zero_below
from lecturelib.model.coding import Coding, find_level, indicator_coding
from lecturelib.model.data.sample import read_columns, sample_from_formula
from lecturelib.model.data.storage import storage_errors
from lecturelib.model.formula.design import Design, levels_to_compare
from lecturelib.model.formula.expressions import Expression
from lecturelib.model.formula.parsing import Formula, parse_formula
from lecturelib.model.linear.fit import EXACT_FIT, NO_DF, Fit
from lecturelib.model.linear.ols import fit_sample, require_varying_outcome
from lecturelib.statistics.results import FTest

Codes = NDArray[np.intp]  # each row's group: 0, 1, 2, ...


@dataclass(frozen=True, eq=False)
class Groups:
    """A fit with an indicator for every level but the first, which is the reference."""

    name: str
    levels: list[Any]
    fit: Fit

    @property
    def codes(self) -> Codes:
        """Each row's position among the levels."""
        return (self.fit.sample.X @ np.arange(len(self.levels))).astype(np.intp)

    @property
    def means(self) -> Array:
        """The intercept is the reference group's mean, and each slope a step from it."""
        return self.fit.b[0] + np.append(0, self.fit.b[1:])


def fit_groups(formula: Formula, data: pd.DataFrame, reference: Any = None) -> Groups:
    """Fit `y ~ group`, treating the predictor as groups even if they are coded as numbers."""
    factor = grouping_factor(formula)

    def coder(_: Expression, levels: Sequence[Any]) -> Coding:
        return indicator_coding(levels, _reference_first(levels, reference)[0])

    sample = sample_from_formula(Formula(formula.outcome, ((), (factor,))), data, coder=coder)
    assert sample.design is not None
    levels = _reference_first(sample.design.levels[factor], reference)
    return Groups(formula.factors[0].label, levels, fit_sample(sample))


def grouping_factor(formula: Formula) -> Expression:
    """The predictor of `y ~ group`, as if it had been written `C(group)`."""
    if [len(term) for term in formula.terms] != [0, 1] or formula.factors[0].coding:
        raise DataError(f"Write the formula as 'outcome ~ group', not '{formula}'.")
    return _as_groups(formula.factors[0])


def require_one_predictor(formula: Formula, data: pd.DataFrame, pair_by: str | None = None) -> None:
    """Refuse several predictors, with calls that keep them: without them, the question changes."""
    if len(formula.factors) < 2:
        return
    columns, _ = read_columns(data, formula.factors)
    plain = [f for f in formula.factors if isinstance(f.tree, ast.Name) or f.declares_groups]
    grouping = [
        f for f in plain if f.declares_groups or isinstance(columns[f.label], pd.Categorical)
    ]
    calls = "ll.anova(fit) to test its terms"
    if plain:
        group = (grouping or plain)[0]
        calls += f" and ll.pairwise(fit, {group.columns[0]!r}) to compare groups"
        if not grouping:
            terms = [tuple(_as_groups(f) if f == group else f for f in t) for t in formula.terms]
            formula = Formula(formula.outcome, tuple(terms))
    pairs = "" if pair_by is None else f", cluster={pair_by!r}"
    raise DataError(
        "This test takes one predictor, and leaving the others out would change the question. "
        f"Fit the whole model with fit = ll.ols({str(formula)!r}, data{pairs}), then use {calls}."
    )


def _as_groups(factor: Expression) -> Expression:
    if factor.declares_groups:
        return factor
    return Expression.from_tree(ast.Call(ast.Name("C", ast.Load()), [factor.tree], []))


def _reference_first(levels: Sequence[Any], reference: Any) -> list[Any]:
    first = levels[0] if reference is None else find_level(reference, levels)
    return [first, *(level for level in levels if level != first)]


def between_and_within(y: Array, codes: Codes) -> tuple[float, float]:
    """SSR and SSE of `y ~ group`. Its fitted values are the group means, so it needs no X.

    >>> between_and_within(np.array([2.0, 4, 9, 11]), codes=np.array([0, 0, 1, 1]))
    (49.0, 4.0)
    """
    y, sizes = y - y.mean(), np.bincount(codes)
    means = np.bincount(codes, y) / sizes
    means += np.bincount(codes, y - means[codes]) / sizes  # removes the means' own rounding error
    between = np.sum(sizes * (means - np.average(means, weights=sizes)) ** 2)
    return float(between), float(np.sum((y - means[codes]) ** 2))


def one_way_anova(formula: str, data: pd.DataFrame) -> FTest:
    """Test that all groups of `"y ~ group"` have the same mean: the overall F of that model.

    It assumes equal spreads. Without them, use `overall_test` on a fit with `errors="HC3"`.

    >>> test = one_way_anova("y ~ g", {"g": [1, 1, 2, 2, 3, 3], "y": [2, 4, 9, 11, 3, 5]})
    >>> test.df, round(test.statistic, 3)
    ((2, 3), 14.333)
    """
    parsed, data = parse_one_way(formula, data)
    y, codes, y_error = _read(parsed, data)
    ssr, sse = between_and_within(y, codes)
    n, k = len(y), int(codes.max()) + 1
    if sse <= y_error**2 * (y @ y):
        raise DataError(NO_DF if n == k else EXACT_FIT)
    ssr = float(zero_below(ssr, ROUNDING**2 * sse))
    f = (ssr / (k - 1)) / (sse / (n - k))
    notes = (*equal_spread_notes(k, "overall_test"), *left_out_note(len(data) - n))
    name, group = f"One-way ANOVA of {parsed.require_outcome().label}", parsed.factors[0].label
    return FTest(name, group, f, (k - 1, n - k), notes, effect_size=ssr / (ssr + sse))


def equal_spread_notes(k: int, instead: str) -> list[str]:
    """The assumption, and the way out: a small group with a large spread raises false alarms."""
    way_out = f"If they do not, use ll.{instead} on ll.ols(formula, data, errors='HC3')."
    return [f"{k} groups, assumed to vary equally.", Advice(way_out)]


def parse_one_way(formula: str, data: pd.DataFrame) -> tuple[Formula, pd.DataFrame]:
    """The formula, which must have one predictor, and the data as a DataFrame."""
    data = require_frame(data)
    parsed = parse_formula(formula, data.columns)
    require_one_predictor(parsed, data)
    return parsed, data


def _read(formula: Formula, data: pd.DataFrame) -> tuple[Array, Codes, float]:
    """The outcome and the groups of the complete rows, and the outcome's relative error."""
    factor, outcome = grouping_factor(formula), formula.require_outcome()
    given, dtypes = read_columns(data, [outcome, factor])
    keep, columns = keep_complete(given, len(data))
    y = as_numbers(outcome.evaluate(columns, {}), outcome.label)
    require_usable(y, outcome.label, kept(data.index, keep))
    groups = as_categories(factor.evaluate(columns, {}), factor.label)
    levels = {factor: levels_to_compare(groups, factor)}
    require_varying_outcome(y, outcome.label)
    design = Design(Formula(outcome, ((factor,),)), levels, {}, columns=())
    error = STORAGE_ERROR + storage_errors(design, columns, dtypes)[outcome.label]
    return y, design.values(factor, columns), error
