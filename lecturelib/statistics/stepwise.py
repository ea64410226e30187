"""Stepwise search: add or drop one term at a time, for as long as a criterion improves."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations, pairwise

import numpy as np
import pandas as pd
from scipy.linalg import lapack

from lecturelib.foundations.display import Result, Table
from lecturelib.foundations.errors import DataError, require_choice
from lecturelib.foundations.progress import progress
from lecturelib.model import goodness
from lecturelib.model.formula.parsing import Formula, parse_formula, term_label
from lecturelib.model.linear.fit import Fit
from lecturelib.model.linear.ols import ols
from lecturelib.statistics.model_choice import COUNTING

MOST_TERMS = 100
CRITERIA = {"aic": "AIC", "bic": "BIC", "adj_r_squared": "adjusted R²"}
DIRECTIONS = {"forward": "Forward", "backward": "Backward", "both": "Two-way"}
AFTER_SEARCH = (
    "The terms were chosen by a search of these same data. P-values, intervals and measures of "
    "fit ignore that search, so they look better than they should."
)

Terms = frozenset[str]  # the labels of its terms, apart from the intercept
Neighbours = Callable[[Terms], Iterator[Terms]]
Score = Callable[[Terms], float]


@dataclass(frozen=True, repr=False, eq=False)
class ChosenFit(Fit):
    """A fit whose terms a search chose. Every result drawn from it says so."""

    def conventions(self) -> list[str]:
        """The notes of any fit, and the warning."""
        return [*super().conventions(), AFTER_SEARCH]


@dataclass(frozen=True, repr=False, eq=False)
class Search(Result):
    """The end of a stepwise search: the chosen `fit`, and the `steps` that led to it."""

    fit: Fit
    criterion: str
    direction: str
    path: tuple[tuple[str, str, int, float], ...]

    @property
    def steps(self) -> Table:
        """A row per step: action ("start", "add" or "drop"), term, k and the criterion after it."""
        frame = pd.DataFrame(self.path, columns=["action", "term", "k", self.criterion])
        title = f"{DIRECTIONS[self.direction]} search by {CRITERIA[self.criterion]}"
        notes = [f"Chosen: {self.fit.formula}."]
        if self.criterion != "adj_r_squared":
            notes.append(COUNTING)
        return Table.of(frame, title, notes + self.fit.conventions())

    def summary(self) -> Table:
        """The steps, with the chosen model below them."""
        return self.steps


def stepwise(
    formula: str, data: pd.DataFrame, criterion: str = "aic", direction: str = "both"
) -> Search:
    """Search among the formula's terms, on the rows that are complete for all of them.

    A term moves with all its columns, and an interaction is never without its main effects.

    Parameters
    ----------
    formula
        The largest model to consider, with an intercept and at most 100 other terms.
    criterion
        `"aic"`, `"bic"` or `"adj_r_squared"`.
    direction
        `"forward"` adds terms to the intercept. `"backward"` drops them from the largest model.
        `"both"` starts from the largest model too, and may take back a term that it has dropped.

    Examples
    --------
    >>> data = pd.DataFrame({"x": [1, 2, 3, 4, 5], "z": [0, 1, 1, 1, 0], "y": [4, 2, 8, 12, 9]})
    >>> stepwise("y ~ x + z", data).fit.formula
    'y ~ x'
    """
    require_choice("criterion", criterion, list(CRITERIA))
    require_choice("direction", direction, list(DIRECTIONS))
    largest = parse_formula(formula, getattr(data, "columns", []))
    needs = _lower_terms(largest)
    full = ols(formula, data)
    full.require_tests()
    measure = cache(_measurer(full, criterion))
    sign = -1 if criterion == "adj_r_squared" else 1
    with progress("Steps of the search") as advance:

        def neighbours(model: Terms) -> Iterator[Terms]:
            advance(1)
            return _one_move_from(model, needs, direction)

        start = frozenset([] if direction == "forward" else needs)
        models = descend(start, neighbours, score=lambda model: sign * measure(model)[1])
    path = [("start", "", *measure(start))]
    for before, after in pairwise(models):
        (moved,) = before ^ after
        path.append(("add" if moved in after else "drop", moved, *measure(after)))
    terms = tuple(term for term in largest.terms if not term or term_label(term) in models[-1])
    fit = full.fit_to(full.sample.with_formula(replace(largest, terms=terms)))
    return Search(ChosenFit(fit.sample, fit.solution, fit.errors), criterion, direction, (*path,))


def descend(start: Terms, neighbours: Neighbours, score: Score) -> list[Terms]:
    """Move to the neighbour with the lowest score, until no neighbour has a lower one."""
    path = [start]
    while True:
        best = min(neighbours(path[-1]), key=score, default=path[-1])
        if score(best) >= score(path[-1]):
            return path
        path.append(best)


def _one_move_from(model: Terms, needs: dict[str, Terms], direction: str) -> Iterator[Terms]:
    """The models with one term more or fewer, in which each interaction has its lower terms."""
    needed = frozenset().union(*(needs[term] for term in model))
    for term, lower in needs.items():
        if term in model and direction != "forward" and term not in needed:
            yield model - {term}
        if term not in model and direction != "backward" and lower <= model:
            yield model | {term}


def _measurer(full: Fit, criterion: str) -> Callable[[Terms], tuple[int, float]]:
    """A function that gives k and the criterion for any model inside the full one.

    [X y] = QT for a small triangle T, whose columns have the same lengths and angles as those of
    the data. So T stands in for the n rows, and a QR of some of its columns ends in ±√SSE.
    """
    T = np.zeros((full.k + 1, full.k + 1))
    T[:-1, :-1], T[:-1, -1], T[-1, -1] = full.solution.R, full.solution.effects, full.sse**0.5
    terms = full.sample.terms

    def measure(model: Terms) -> tuple[int, float]:
        columns = [0, *sorted(j for term in model for j in terms[term])]
        k, R = len(columns), lapack.dgeqrf(T[:, [*columns, -1]])[0]
        return k, _criterion(criterion, R.item(k, k) ** 2 if model else full.sst, full, k)

    return measure


def _criterion(name: str, sse: float, full: Fit, k: int) -> float:
    if name == "adj_r_squared":
        return goodness.adjusted_r_squared(sse, full.sst, full.n - k, full.n - 1)
    height = goodness.log_likelihood(sse, full.n)
    return goodness.aic(height, k) if name == "aic" else goodness.bic(height, full.n, k)


def _lower_terms(formula: Formula) -> dict[str, Terms]:
    """For each term, the terms one order below it: a and b for a:b. All must be in the formula."""
    if () not in formula.terms:
        raise DataError("The search always keeps an intercept. Remove the - 1 or + 0.")
    labels = {frozenset(term): term_label(term) for term in formula.terms if term}
    if len(labels) > MOST_TERMS:
        raise DataError(f"A search takes at most {MOST_TERMS} terms; this has {len(labels)}.")
    needs = {}
    for term in filter(None, formula.terms):
        lower = list(filter(None, combinations(term, len(term) - 1)))
        if absent := [each for each in lower if frozenset(each) not in labels]:
            raise DataError(
                f"The search keeps main effects under their interactions, so '{term_label(term)}' "
                f"needs '{term_label(absent[0])}' in the formula. Write * in place of the colon."
            )
        needs[term_label(term)] = frozenset(labels[frozenset(each)] for each in lower)
    return needs
