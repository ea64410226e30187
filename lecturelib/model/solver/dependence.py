"""Saying why a column of X only repeats the others, and what to do about it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from lecturelib.foundations.errors import listing
from lecturelib.model.data.sample import Sample, read_columns
from lecturelib.model.formula.expressions import Expression
from lecturelib.model.formula.grouping import MEASURED_ONLY, mixed_call
from lecturelib.model.formula.parsing import Formula, Term, term_label
from lecturelib.model.solver.decomposition import Decomposition


def explain_dependence(qr: Decomposition, sample: Sample) -> str:
    """The message for the first dependent column."""
    j = int(qr.dependent.argmax())
    nesting = _nesting(sample, j) if qr.centred_lengths[j] > qr.noise[j] else ""
    return nesting or _empty_cell(sample, j) or _sources(j, qr, sample.names)


def _sources(j: int, qr: Decomposition, names: Sequence[str]) -> str:
    """The columns from which column j can be calculated."""
    _, centring, centred, original, noise, _, recipes = qr
    if original[j] == 0:
        return f"'{names[j]}' is 0 in every row used, so it has no coefficient. Remove it."
    if centred[j] <= noise[j]:
        return f"'{names[j]}' does not vary, so it only repeats the intercept. Remove it."
    share = abs(centring.uncentre(np.nan_to_num(recipes[:-1, j]))) * centred[:-1]
    floor = 1e-6 * np.where(centring.constant, original[j], centred[j]) + noise[j]
    others = [name for i, name in enumerate(names) if i != j and share[i] > floor[i]]
    powers = " Or, if the values are large, center() them before the power."
    return (
        f"'{names[j]}' can be calculated exactly from {listing(others)}, so their effects cannot "
        f"be told apart. Remove one of them from the model.{powers if '**' in names[j] else ''}"
    )


def _empty_cell(sample: Sample, j: int) -> str:
    """The message for column j of X, if its term crosses groups that never meet; else ""."""
    if sample.design is None:
        return ""
    design, term = sample.design, sample.design.columns[j].term
    factors = [factor for factor in term if factor in design.levels]
    if len(factors) < 2:
        return ""
    columns, _ = read_columns(sample.source[sample.keep], factors)
    seen = set(zip(*(factor.evaluate(columns, design.learnt) for factor in factors), strict=True))
    for cell in product(*(design.levels[factor] for factor in factors)):
        if cell not in seen:
            where = " and ".join(f"{f.label} = {v}" for f, v in zip(factors, cell, strict=True))
            return (
                f"No complete row has {where}, and the interaction '{term_label(term)}' needs "
                "every combination. Leave out the interaction or one of those levels, or put the "
                "combinations that do occur in one column, as its groups."
            )
    return ""


def _nesting(sample: Sample, dependent: int) -> str:
    """The message if a predictor is constant inside an identifier, as in `y ~ id + group`."""
    design = sample.design
    if design is None:
        return ""
    for factor in sorted(design.levels, key=lambda each: -len(design.levels[each])):
        if (factor,) not in design.formula.terms or not factor.is_one_column:
            continue
        terms = [column.term for column in design.columns]
        constant = _constant_inside(sample, factor)
        nested = [term for j, term in enumerate(terms) if constant[j] and _is_other(term, factor)]
        is_cause = terms[dependent] in nested or factor in terms[dependent]
        if is_cause and 1 < len(nested) + 1 < len(design.levels[factor]) < len(sample.y):
            return _mixed_advice(design.formula, factor, nested)
    return ""


def _constant_inside(sample: Sample, factor: Expression) -> list[bool]:
    """Which columns of X have one value in each level of the factor."""
    own = sample.X[:, sample.terms[factor.label]]
    levels = own @ np.arange(1, own.shape[1] + 1)  # a different number for each, in any coding
    _, firsts, codes = np.unique(levels, return_index=True, return_inverse=True)
    return [np.array_equal(column, column[firsts][codes]) for column in sample.X.T]


def _is_other(term: Term, factor: Expression) -> bool:
    return bool(term) and not any(factor.columns[0] in each.columns for each in term)


def _mixed_advice(formula: Formula, factor: Expression, nested: list[Term]) -> str:
    (name,) = factor.columns
    others = (term for term in formula.terms if _is_other(term, factor))
    fixed = replace(formula, terms=((), *others))
    return (
        f"Each '{name}' has only one value of {listing(dict.fromkeys(map(term_label, nested)))}, "
        f"so their effects cannot be told apart. If they say the same thing, remove one. But if "
        f"'{name}' names the person or other unit that was measured several times, you need a "
        f"mixed model. {mixed_call(f'{fixed} + (1 | {factor.source})')} If the slope of some x, "
        f"such as time, may differ between the units, end it with (x | {factor.source}) instead. "
        + MEASURED_ONLY
    )
