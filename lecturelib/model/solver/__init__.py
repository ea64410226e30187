"""The one solver: least squares by a QR decomposition of the centred design matrix.

With X = QR, where Q has orthonormal columns and R is triangular, the normal equations become
Rb = Q′y. X′X is never formed, so the problem's sensitivity to rounding is never squared.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack

from lecturelib.foundations.batches import row_blocks
from lecturelib.foundations.columns import Array
from lecturelib.foundations.errors import DataError
from lecturelib.foundations.precision import EPSILON, ROUNDING, STORAGE_ERROR, zero_below
from lecturelib.model.data.sample import Sample
from lecturelib.model.refinement import refine
from lecturelib.model.solver.decomposition import Centring, Decomposition, factorise, find_centring
from lecturelib.model.solver.dependence import explain_dependence

WANTED = 1e-13  # the relative error above which a coefficient is worth refining


class Hypothesis(NamedTuple):
    """The q orthonormal combinations of Q′y that a hypothesis fixes, and their departures."""

    directions: Array
    departures: Array

    @property
    def sum_of_squares(self) -> float:
        """How much larger SSE would be if the fit had to obey the hypothesis."""
        return float(self.departures @ self.departures)


@dataclass(frozen=True, eq=False)
class Solution:
    """The coefficients, and the small matrices from which every test and interval follows."""

    coefficients: Array
    sse: float  # exactly 0 when the residuals are only rounding error
    R: Array  # of the centred X
    R_inverse: Array
    effects: Array  # Q′y, of the centred y
    centring: Centring
    root: Array  # R⁻¹ for the original columns: root @ root.T is (X′X)⁻¹

    def __post_init__(self) -> None:
        for array in (self.coefficients, self.R, self.R_inverse, self.effects, self.root):
            array.flags.writeable = False

    @cached_property
    def se_per_sigma(self) -> Array:
        """Each coefficient's classical standard error over s: the root of (X′X)⁻¹'s diagonal."""
        return np.hypot.reduce(self.root, axis=1)

    def q_rows(self, rows: Array) -> Array:
        """Each row c of the argument as c′R⁻¹. Its squared length is c′(X′X)⁻¹c; X gives Q."""
        Q = np.empty(rows.shape, order="F")
        for block in row_blocks(len(rows)):
            np.matmul(self.centring.centre(rows[block]), self.R_inverse, out=Q[block])
        return Q

    def variance_factors(self, C: Array) -> Array:
        """c′(X′X)⁻¹c for each row c of C."""
        rows = self.q_rows(C)
        return np.einsum("ij,ij->i", rows, rows)

    def centred_fit(self, rows: Array) -> Array:
        """The model's mean for each row of a design matrix, before y's mean is added back."""
        slopes = self.R_inverse @ self.effects
        blocks = [self.centring.centre(rows[block]) @ slopes for block in row_blocks(len(rows))]
        return np.concatenate([[], *blocks])

    def mean_at(self, rows: Array) -> Array:
        """The model's mean for each row of a design matrix."""
        y_mean = self.centring.y_mean
        means = self.centred_fit(rows) + (rows @ self.centring.constant) * y_mean
        return zero_below(means, STORAGE_ERROR * abs(y_mean))

    def about_contrasts(self, C: Array, d: Array) -> Hypothesis:
        """That Cβ has values which Cb misses by d. Its sum of squares is d′[C(X′X)⁻¹C′]⁻¹d."""
        basis, factor = np.linalg.qr(self.q_rows(C).T)
        return self._hypothesis(basis.T, np.linalg.solve(factor.T, d))

    def about_columns(self, given: list[int], own: list[int]) -> Hypothesis:
        """That the columns `own` add nothing to the columns `given`.

        X = QR, so the k × k matrix R can stand in for X, and nothing is refitted on the n rows.
        """
        R, effects, centring = self.R, self.effects, self.centring
        if not set(np.flatnonzero(centring.constant)) <= set(given):  # `own` may carry the means
            R, effects = centring.uncentre_r(R), effects + R @ centring.constant * centring.y_mean
        directions = np.linalg.qr(R[:, given + own])[0][:, len(given) :].T
        return self._hypothesis(directions, directions @ effects)

    def _hypothesis(self, directions: Array, departures: Array) -> Hypothesis:
        return Hypothesis(directions, zero_below(departures, ROUNDING * self.sse**0.5))


def solve(sample: Sample) -> Solution:
    """The least-squares solution for the sample's X and y."""
    centring = find_centring(sample)
    qr = factorise(sample, centring)
    require_independent(qr, sample)
    solution = back_substitute(qr)
    if needs_refinement(solution, qr):
        b = refine(solution.coefficients, solution.root, sample, _sizes(solution))
        solution = replace(solution, coefficients=b)
    return without_noise(solution, qr)


def require_independent(qr: Decomposition, sample: Sample) -> None:
    """Refuse dependent columns of X."""
    if qr.dependent[:-1].any():
        raise DataError(explain_dependence(qr, sample))


def back_substitute(qr: Decomposition) -> Solution:
    """Solve Rb = Q′y, and undo the centring."""
    T, centring = qr.matrix, qr.centring
    R, effects, sse = T[:-1, :-1], T[:-1, -1], T.item(-1, -1) ** 2
    R_inverse = lapack.dtrtri(R)[0]
    b = centring.uncentre(R_inverse @ effects) + centring.constant * centring.y_mean
    return Solution(b, sse, R, R_inverse, effects, centring, centring.uncentre(R_inverse))


def needs_refinement(solution: Solution, qr: Decomposition) -> bool:
    """Whether rounding in the centred [X y] may have reached the 13th digit of a coefficient.

    An error in a column of X moves Q′y through the column's coefficient, and through the residuals.
    """
    lengths, R_inverse = qr.centred_lengths, solution.R_inverse
    through_b = abs(R_inverse @ solution.effects)
    through_e = solution.sse**0.5 * np.hypot.reduce(R_inverse, axis=1)
    error = EPSILON * (lengths[-1] + lengths[:-1] @ (through_b + through_e))
    return bool((solution.se_per_sigma * error > WANTED * _sizes(solution)).any())


def _sizes(solution: Solution) -> Array:
    """Each coefficient's size or, if it is near zero, the size at which it would matter."""
    return np.maximum(abs(solution.coefficients), solution.se_per_sigma * solution.sse**0.5)


def without_noise(solution: Solution, qr: Decomposition) -> Solution:
    """A coefficient is 0 if it vanishes beside its standard error.

    An exact fit has none. There it is 0 if its whole effect is below y's last digit.
    """
    sse, noise = solution.sse, ROUNDING * solution.sse**0.5 * solution.se_per_sigma
    if qr.dependent[-1]:  # y is a combination of the columns of X
        lengths = qr.original_lengths
        sse, noise = 0.0, 4 * EPSILON * lengths[-1] / lengths[:-1]
    return replace(solution, coefficients=zero_below(solution.coefficients, noise), sse=sse)
