"""The data in two parts: each group's own line, and the scatter around those lines.

With random intercepts alone, these are the group means and the deviations from them. Only the
first part depends on G, so the rows are read once, however long the search for G takes.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import lapack

from lecturelib.foundations.batches import row_blocks
from lecturelib.foundations.columns import Array
from lecturelib.model.data.sample import Sample
from lecturelib.model.solver import Solution

Codes = NDArray[np.intp]

NOTHING_LEFT = 1e-9  # of a column of Z, whose values are about 1


class Summaries(NamedTuple):
    """For m groups, q columns of Z and k of X. In each group Z = QR, with orthonormal Q."""

    R: Array  # m × q × q. A group too small for a line of its own has rows of zeros
    between: Array  # m × q × (k + 1): Q′[X y]. For an intercept, √size times the group's means
    within: Array  # k + 1 rows with the sums of squares and products of the rest of [X y]
    n: int

    @property
    def df(self) -> int:
        """n - k."""
        return self.n - self.between.shape[2] + 1


def summarise(columns: Array, Z: Array, codes: Codes) -> Summaries:
    """Fit each group's own line to each of the columns [X y], which are overwritten."""
    Q, R = _orthonormal_in_groups(Z, codes)
    between = np.empty((*R.shape[:2], columns.shape[1]))
    for j, column in enumerate(columns.T):
        between[:, :, j] = _take_out(Q, column, codes)
    within = np.triu(lapack.dgeqrf(columns, overwrite_a=True)[0][: columns.shape[1]])
    return Summaries(R, between, within, len(codes))


def standard_columns(sample: Sample, ols: Solution) -> Array:
    """[X y] made orthonormal, so that units and offsets cannot affect the search for G.

    The Q of ordinary least squares stands in for X, and its scaled residuals for y.
    """
    columns = np.empty((len(sample.y), len(sample.names) + 1), order="F")
    for rows in row_blocks(len(columns)):
        Q = columns[rows, :-1] = ols.q_rows(sample.X[rows])
        columns[rows, -1] = sample.y[rows] - ols.centring.y_mean - Q @ ols.effects
    columns[:, -1] /= np.sqrt(ols.sse)
    return columns


def _orthonormal_in_groups(Z: Array, codes: Codes) -> tuple[Array, Array]:
    """Gram and Schmidt's method, in all groups at once."""
    Q, q = np.array(Z, order="F"), Z.shape[1]
    R = np.zeros((codes.max() + 1, q, q))
    for j, column in enumerate(Q.T):
        for _ in range(2):  # the second pass removes the rounding error of the first
            R[:, :j, j] += _take_out(Q[:, :j], column, codes)
        length = np.sqrt(np.bincount(codes, column**2))
        R[:, j, j] = np.where(length > NOTHING_LEFT, length, 0)
        column /= np.where(length > NOTHING_LEFT, length, np.inf)[codes]
    return Q, R


def _take_out(Q: Array, column: Array, codes: Codes) -> Array:
    """Subtract from a column what Q explains of it in each group, and return each Q′column."""
    parts = np.empty((codes.max() + 1, Q.shape[1]))
    for j, direction in enumerate(Q.T):
        part = parts[:, j] = np.bincount(codes, direction * column)
        column -= direction * part[codes]
    return parts
