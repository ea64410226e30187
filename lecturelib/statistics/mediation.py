"""Splitting an effect into the part that passes through a mediator, and the rest."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from lecturelib.foundations.columns import Array
from lecturelib.foundations.display import Table
from lecturelib.foundations.errors import DataError, require_choice
from lecturelib.model.formula.parsing import Formula, term_label
from lecturelib.model.linear.fit import Fit
from lecturelib.model.linear.ols import ols
from lecturelib.model.tables import NO_ROBUST_ERROR, coding_notes
from lecturelib.statistics.resampling.bootstrap import (
    Bootstrap,
    bootstrap_together,
    percentile_interval,
)

ASSUMPTIONS = (
    "These are effects only if the other terms remove all confounding, including that between the "
    "mediator and the outcome, and the mediator's slope is the same at every exposure."
)


class Effects(Table):
    """A table of estimates with bootstrap intervals."""


def effects(a: Array, b: Array, direct: Array) -> dict[str, Array]:
    """The exposure moves the mediator by a, which moves the outcome by b per unit."""
    indirect = a * b
    total = direct + indirect
    return {"a": a, "b": b, "indirect": indirect, "direct": direct, "total": total}


def indirect_effect(
    formula: str,
    data: pd.DataFrame,
    *,
    exposure: str,
    mediator: str,
    cluster: Any = None,
    runs: int = 10_000,
    seed: int = 0,
    level: float = 0.95,
) -> Table:
    """The rows a, b, indirect, direct and total, each with a bootstrap interval.

    Parameters
    ----------
    formula
        The outcome on the exposure, the mediator and the confounders. The mediator is regressed
        on all the other terms, in the same rows.
    exposure, mediator
        Two terms of the formula, in no interaction. The mediator is a number. The exposure is a
        number or two groups.
    cluster
        A column's name, or a label for each row, if whole clusters are to be resampled.

    Examples
    --------
    >>> from lecturelib import load
    >>> formula, men = "adiposity ~ age + obesity", load("saheart")
    >>> table = indirect_effect(formula, men, exposure="age", mediator="obesity", runs=200)
    >>> table["estimate"].round(2).to_dict()
    {'a': 0.08, 'b': 1.08, 'indirect': 0.09, 'direct': 0.24, 'total': 0.33}
    """
    of_outcome = ols(formula, data, cluster=cluster)
    assert of_outcome.sample.design is not None
    parsed = of_outcome.sample.design.formula
    x, m = (_own_column(of_outcome, parsed, term) for term in (exposure, mediator))
    if x == m:
        raise DataError("The exposure and the mediator must be two different terms.")
    of_mediator = _mediator_fit(of_outcome, parsed, mediator)
    first, second = bootstrap_together([of_mediator, of_outcome], runs, seed, level)
    paths = [(first, x), (second, m), (second, x)]
    notes = [
        f"a: {mediator} on {x}. b: {of_outcome.sample.outcome} on {mediator}. indirect = a × b.",
        ASSUMPTIONS,
        *coding_notes(of_outcome.sample.design),
        *second.notes,
    ]
    title = f"{exposure} through {mediator}: {of_outcome.formula}"
    return Effects.of(_frame(paths, level), title, notes, level)


def _frame(paths: list[tuple[Bootstrap, str]], level: float) -> pd.DataFrame:
    rows = pd.DataFrame([result.coefficients.loc[name] for result, name in paths])
    if rows.isna().any(axis=None):
        raise DataError(NO_ROBUST_ERROR)
    drawn = effects(*(result.estimates[name].to_numpy() for result, name in paths))
    widened = effects(*(result.widened[name].to_numpy() for result, name in paths))
    limits = percentile_interval(np.transpose(list(widened.values())), level)
    spread = {name: values.std(ddof=1) for name, values in drawn.items()}
    frame = pd.DataFrame({"estimate": effects(*rows["estimate"]), "std_error": spread})
    return frame.assign(ci_low=limits[0], ci_high=limits[1])


def _own_column(fit: Fit, formula: Formula, label: str) -> str:
    """The name of a term's one coefficient, which must hold all that its variable does."""
    terms = formula.terms
    require_choice("term", label, [term_label(term) for term in terms if term])
    reads = {term_label(term): {name for f in term for name in f.columns} for term in terms}
    shared = [other for other in reads if other != label and reads[other] & reads[label]]
    columns = fit.sample.terms[label]
    if shared or len(columns) > 1:
        cause = f"also enters through '{shared[0]}'" if shared else f"has {len(columns)} columns"
        raise DataError(
            f"'{label}' {cause}, so no single slope describes it. The exposure and the mediator "
            "must each be one straight term. Of several groups, keep the rows of two."
        )
    return fit.sample.names[columns[0]]


def _mediator_fit(fit: Fit, formula: Formula, mediator: str) -> Fit:
    """The mediator on the other terms, in the same rows."""
    sample = fit.sample
    (term,) = (term for term in formula.terms if term_label(term) == mediator)
    if len(term) > 1 or sample.names[sample.terms[mediator][0]] != mediator:
        raise DataError(f"The mediator must be one column of numbers, and '{mediator}' is not.")
    others = Formula(term[0], tuple(each for each in formula.terms if each != term))
    y = sample.X[:, sample.terms[mediator][0]]
    return fit.fit_to(replace(sample.with_formula(others), y=y, outcome=mediator))
