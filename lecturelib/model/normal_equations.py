"""Least squares as the textbook writes it. Fits use the solver, which loses fewer digits."""

from typing import Any

import numpy as np
import pandas as pd

from lecturelib.foundations.columns import Array
from lecturelib.foundations.errors import DataError
from lecturelib.model.data.matrix import sample_from_matrix
from lecturelib.model.data.sample import Sample
from lecturelib.model.solver import Solution, solve

SPOILT = 1e-4  # a relative error that would show in a printed table


def textbook_coefficients(X: Array, y: Array) -> Array:
    """The least-squares estimate (X′X)⁻¹X′y."""
    return np.linalg.inv(X.T @ X) @ (X.T @ y)


def normal_equations(X: Any, y: Any) -> "pd.Series[float]":
    """The coefficients by the textbook formula, labelled by the columns of X.

    It refuses data on which rounding leaves that formula fewer than four correct digits.

    >>> X = [[1, 1], [1, 2], [1, 3], [1, 4], [1, 5]]
    >>> normal_equations(X, [4, 2, 8, 12, 9]).round(6).tolist()
    [1.0, 2.0]
    """
    sample = sample_from_matrix(X, y)
    careful = solve(sample)  # refuses dependent columns, which inversion would not notice
    try:
        estimates = textbook_coefficients(sample.X, sample.y)
    except np.linalg.LinAlgError:
        estimates = np.full(len(sample.names), np.nan)
    _require_agreement(estimates, careful, sample)
    return pd.Series(estimates, index=list(sample.names), name="estimate")


def _require_agreement(estimates: Array, careful: Solution, sample: Sample) -> None:
    b, scatter = careful.coefficients, careful.sse / len(sample.y) or np.mean(sample.y**2)
    sound = abs(estimates - b) <= SPOILT * np.maximum(abs(b), careful.se_per_sigma * scatter**0.5)
    if not sound.all():
        j = int(sound.argmin())
        found = "no inverse" if np.isnan(estimates[j]) else f"{estimates[j]:.8g}"
        raise DataError(
            f"Rounding in X′X has spoilt the textbook formula. It finds {found}, but the "
            f"coefficient of '{sample.names[j]}' is {b[j]:.8g}. Use least_squares, which avoids it."
        )
