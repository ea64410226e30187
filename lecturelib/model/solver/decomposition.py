"""The QR decomposition of the centred [X y], kept as its small triangular factor.

Centring changes only the intercept, or the indicators that stand in for it. It stops a large
offset, such as a timestamp's, from using up the digits that the slopes need.

The factor's columns have the same lengths and angles as those of the centred data. Its last
column is Q′y, and then the length of the residuals.
"""

from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack

from lecturelib.foundations.batches import row_blocks
from lecturelib.foundations.columns import Array, Mask
from lecturelib.foundations.errors import DataError
from lecturelib.foundations.precision import STORAGE_ERROR
from lecturelib.model.data.sample import Sample

ARITHMETIC_ERROR = 1e-12  # relative error allowed for the decomposition of centred columns


class Centring(NamedTuple):
    """What is subtracted from X and y. If no columns can absorb the means, all of it is zero."""

    constant: Array  # picks out the columns that absorb them: X @ constant is a column of ones
    x_means: Array  # 0 for those columns
    y_mean: float

    def centre(self, rows: Array) -> Array:
        """Rows of a design matrix, or contrasts, in terms of the centred columns."""
        shares = rows @ self.constant
        if (shares == 1).all():
            return rows - self.x_means
        return rows - np.outer(self.x_means, shares).T  # by columns, as X is

    def uncentre(self, coefficients: Array) -> Array:
        """Coefficients of the centred columns as coefficients of the original ones."""
        return coefficients - np.multiply.outer(self.constant, self.x_means @ coefficients)

    def uncentre_r(self, R: Array) -> Array:
        """The R of the centred X, as a matrix for which QR is the original X."""
        return R + np.outer(R @ self.constant, self.x_means)


def find_centring(sample: Sample) -> Centring:
    """The means to subtract, if X has a constant column or a full set of indicators."""
    X, w = sample.X, sample.w
    intercept = sample.intercept
    constant = intercept / X[0, intercept] if intercept.any() else _full_set_of_indicators(X)
    if not constant.any():
        return Centring(constant, constant, 0.0)
    return Centring(constant, np.where(constant, 0, w @ X / w.sum()), float(w @ sample.y / w.sum()))


def _full_set_of_indicators(X: Array) -> Array:
    """The combination of 0/1 columns that is exactly 1 in every row, or zeros if there is none."""
    constant = np.zeros(X.shape[1])
    first_fits = np.flatnonzero((X[0] == 0) | (X[0] == 1))
    indicators = [j for j in first_fits if np.isin(X[:, j], (0, 1)).all()]
    Z = X[:, indicators]
    constant[indicators] = np.round(np.linalg.pinv(Z.T @ Z) @ Z.sum(axis=0))  # from exact counts
    return constant if np.all(X @ constant == 1) else np.zeros_like(constant)


class Decomposition(NamedTuple):
    """The factor, and what it says about each column of [X y]."""

    matrix: Array
    centring: Centring
    centred_lengths: Array
    original_lengths: Array
    noise: Array  # the length of the column's rounding error
    dependent: Mask  # whether earlier columns explain all of it but that error
    recipes: Array  # by column, the combination of columns that they leave unexplained


def factorise(sample: Sample, centring: Centring) -> Decomposition:
    """Decompose [X y], centred and weighted."""
    n, k = sample.X.shape
    if n < k:
        raise DataError(f"There are {k} coefficients but only {n} complete rows. Use fewer terms.")
    matrix = _fold_rows(sample, centring)
    centred = np.hypot.reduce(matrix, axis=0)
    means = np.append(centring.x_means, centring.y_mean)
    original = np.hypot(centred, means * np.sqrt(sample.w.sum()))
    stored = [sample.storage_errors.get(name, 0) for name in (*sample.names, sample.outcome)]
    noise = (STORAGE_ERROR + np.array(stored)) * original + ARITHMETIC_ERROR * centred
    return Decomposition(matrix, centring, centred, original, noise, *_dependence(matrix, noise))


def _fold_rows(sample: Sample, centring: Centring) -> Array:
    """LAPACK folds the rows into the factor a block at a time, so Q is never stored."""
    n, k = sample.X.shape
    matrix = np.zeros((k + 1, k + 1), order="F")
    panel = min(k + 1, 4 + k // 16)  # columns reflected at a time
    for rows in row_blocks(n):
        block = np.empty((len(sample.y[rows]), k + 1), order="F")
        np.subtract(sample.X[rows], centring.x_means, out=block[:, :k])
        block[:, k] = sample.y[rows] - centring.y_mean
        if sample.weights is not None:
            block *= np.sqrt(sample.weights[rows, None])
        matrix = lapack.dtpqrt(0, panel, matrix, block, overwrite_a=True, overwrite_b=True)[0]
    return matrix


@np.errstate(all="ignore")  # columns after the first dependent one may overflow
def _dependence(matrix: Array, noise: Array) -> tuple[Mask, Array]:
    """A diagonal entry is what is left of a column once earlier ones have explained what they can.

    The column is dependent if that is no longer than rounding could make it, whatever the units.
    """
    remainders = matrix.diagonal()
    recipes = lapack.dtrtri(matrix / np.where(remainders, remainders, 1)[:, None], unitdiag=True)[0]
    np.fill_diagonal(recipes, 1)
    return abs(remainders) <= noise @ abs(recipes), recipes
