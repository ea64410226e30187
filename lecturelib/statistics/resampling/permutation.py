"""Permutation tests: how often does a reordering of the rows look as extreme as the data?

A statistic here takes many orders at once, one to a row, and returns a number for each. The
further that number lies from zero, the more extreme it is.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lecturelib.foundations.batches import batch_sizes
from lecturelib.foundations.columns import Array
from lecturelib.foundations.display import Result, Table
from lecturelib.foundations.errors import DataError
from lecturelib.foundations.precision import ROUNDING
from lecturelib.model.linear.fit import Fit, require_fit
from lecturelib.model.solver.spaces import OUTSIDE
from lecturelib.statistics.arguments import generator
from lecturelib.statistics.hypotheses import block_columns, block_test
from lecturelib.statistics.resampling.simulation import count_of_runs
from lecturelib.statistics.results import f_columns

Orders = NDArray[np.intp]
Statistic = Callable[[Orders], NDArray[Any]]

SAME = 1e-9  # statistics this close, relatively, differ only by rounding
MOST_SHUFFLED = 1_000_000_000  # rows times runs


def shuffles(n: int, runs: int, seed: int) -> Iterator[Orders]:
    """Random orders of 0, ..., n - 1, one to a row, in batches that need little memory."""
    rng, sizes = generator(seed), batch_sizes(count_of_runs(runs), n)
    if n * runs > MOST_SHUFFLED:
        raise DataError(
            f"Shuffling {n:,} rows {runs:,} times would take too long. "
            f"Ask for at most {MOST_SHUFFLED // n:,} runs."
        )
    return (rng.permuted(np.broadcast_to(np.arange(n), (size, n)), axis=1) for size in sizes)


@cache
def all_orders(n: int) -> Orders:
    """All n! orders of 0, ..., n - 1. The first is the original order."""
    orders = np.array(list(permutations(range(n))))
    orders.flags.writeable = False
    return orders


def count_extreme(values: Array, observed: float) -> int:
    """How many values lie at least as far from zero as the observed one."""
    rounding = SAME * (abs(observed) + np.median(abs(values)))
    return int(np.sum(abs(values) >= abs(observed) - rounding))


def exact_p_value(statistic: Statistic, n: int) -> float:
    """The share of all n! orders that are at least as extreme as the original one."""
    values = statistic(all_orders(n))
    return count_extreme(values, observed=values[0]) / len(values)


def shuffled_p_value(statistic: Statistic, n: int, runs: int, seed: int) -> float:
    """(count + 1) / (runs + 1): the original order counts as one more shuffle."""
    observed = statistic(np.arange(n)[None])[0]
    values = np.concatenate([statistic(orders) for orders in shuffles(n, runs, seed)])
    return (count_extreme(values, observed) + 1) / (runs + 1)


@dataclass(frozen=True, repr=False)
class PermutationTest(Result):
    """The F statistic of a term, with a p-value found by shuffling."""

    label: str
    statistic: float
    df: tuple[int, int]
    p_value: float
    notes: tuple[str, ...]

    def summary(self) -> Table:
        """The test as a table of one row."""
        values = f_columns(self.statistic, self.df, self.p_value)
        return Table.of_row(self.label, values, "Permutation test", self.notes)


def permutation_test(
    fit: Fit, term: str | list[str], runs: int = 9_999, seed: int = 0
) -> PermutationTest:
    """The hypothesis of `block_test`, that a term's coefficients are 0, without normal errors.

    This is Freedman and Lane's method: fit the model without the term, shuffle its residuals, and
    count how often the term's F is as large as in the data. With no other term, it shuffles y.
    """
    if require_fit(fit, "Shuffling residuals").errors != "classical":
        raise DataError(
            "Shuffling needs independent errors with one spread, which a fit with robust errors "
            "does not assume. Use block_test or bootstrap on this fit."
        )
    test, columns = block_test(fit, term), block_columns(fit, term)
    Q = fit.q_matrix()
    own = Q @ np.linalg.qr(fit.solution.root[columns].T)[0]  # the directions that the term adds
    root_w = np.sqrt(fit.sample.w)
    if not fit.has_constant or np.linalg.norm(root_w @ own) > OUTSIDE * np.linalg.norm(root_w):
        raise DataError(
            "Shuffling never changes a mean, so the model without the term needs an intercept. "
            "Test a predictor, in a formula without '- 1'."
        )
    fitted = Q @ fit.solution.effects
    e = fit.weighted_residuals() + own @ (own.T @ fitted)  # the residuals without the term
    p_value = shuffled_p_value(lambda orders: _gain(e[orders], Q, own), fit.n, runs, seed)
    method = f"{runs:,} shuffles of the residuals without the term; p is at least 1/{runs + 1:,}."
    label = term if isinstance(term, str) else "block"
    df = len(columns), fit.df_residual
    return PermutationTest(label, test.statistic, df, p_value, (*test.notes, method))


def _gain(Y: Array, Q: Array, own: Array) -> Array:
    """For each row of Y, the share of the smaller model's SSE that the term removes.

    It rises with F, and stays finite where a shuffle happens to fit exactly.
    """
    total = np.sum(Y**2, axis=1)
    removed = np.sum((Y @ own) ** 2, axis=1)
    left = total - np.sum((Y @ Q) ** 2, axis=1)
    return removed / np.maximum(removed + left, ROUNDING * total)
