"""Generalised least squares for a given G = root @ root.T, and the REML criterion of that G."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack

from lecturelib.foundations.columns import Array
from lecturelib.foundations.precision import ROUNDING, zero_below
from lecturelib.model.mixed.summaries import Summaries
from lecturelib.model.solver import Solution


def reml_criterion(penalty: float, log_det: float, sse: float, df: int) -> float:
    """-2 times the restricted log-likelihood, apart from a constant.

    `penalty` is ln|V|, which grows with the variances between groups.
    `log_det` is ln|X′X| of the whitened X, and df is n - k.
    """
    return penalty + log_det + df * float(np.log(sse))


class Whitened(NamedTuple):
    """The data with the correlation removed, and least squares on them."""

    root: Array
    undo: Array  # m × q × q: L⁻¹, where σ²LL′ is the covariance of a group's summaries
    T: Array  # the triangular factor of the whitened [X y], as in the solver
    criterion: float


def whiten(data: Summaries, root: Array) -> Whitened:
    """Divide each group's summaries by the root L of their covariance, and fit least squares.

    That covariance is σ²(I + RGR′). For a group mean it is σ²(1 + size·G).
    """
    m, q, width = data.between.shape
    parts = np.concatenate([np.broadcast_to(np.eye(q), (m, q, q)), data.R @ root], axis=2)
    L = triangular_root(parts)  # LL′ = I + RGR′
    undo = np.asarray(np.linalg.inv(L))
    rows = np.concatenate([data.within, (undo @ data.between).reshape(m * q, width)])
    T = np.triu(lapack.dgeqrf(rows)[0][:width])
    criterion = reml_criterion(_log_det(L), _log_det(T[:-1, :-1]), T[-1, -1] ** 2, data.df)
    return Whitened(root, undo, T, criterion)


def in_own_units(whitened: Whitened, ols: Solution) -> Solution:
    """The solution for the original X and y, from that for their standard columns."""
    T, scale = whitened.T, np.sqrt(ols.sse)
    R, effects, sse = T[:-1, :-1], T[:-1, -1] * scale, T.item(-1, -1) ** 2 * ols.sse
    R_inverse = lapack.dtrtri(R)[0]
    root = ols.root @ R_inverse
    noise = ROUNDING * np.sqrt(sse) * np.hypot.reduce(root, axis=1)
    b = zero_below(ols.coefficients + root @ effects, noise)
    effects = effects + R @ ols.effects
    return Solution(b, sse, R @ ols.R, ols.R_inverse @ R_inverse, effects, ols.centring, root)


def triangular_root(matrices: Array) -> Array:
    """The lower triangular L with LL′ = MM′, for each M in a stack. MM′ is never formed."""
    return transposed(np.asarray(np.linalg.qr(transposed(matrices), mode="r")))


def transposed(matrices: Array) -> Array:
    """The transpose of each matrix in a stack."""
    return matrices.swapaxes(-1, -2)


def _log_det(triangles: Array) -> float:
    """ln|LL′|, added up over a stack of triangular matrices."""
    return 2 * float(np.log(abs(np.diagonal(triangles, axis1=-2, axis2=-1))).sum())
