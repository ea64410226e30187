"""Telling a result from the rounding error of floating-point arithmetic."""

from typing import Any

import numpy as np

from lecturelib.foundations.columns import Array

EPSILON = float(np.finfo(float).eps)
STORAGE_ERROR = 16 * EPSILON  # relative error of numbers as they are stored
ROUNDING = 1e-11  # a share smaller than this is rounding error


def zero_below(values: Any, noise: Any) -> Any:
    """The values, with 0 for any that is no larger than rounding error alone could be.

    >>> print(zero_below(0.1 + 0.2 - 0.3, noise=STORAGE_ERROR))
    0.0
    """
    small = abs(values) <= noise
    return np.where(small, 0.0, values)[()] if np.count_nonzero(small) else values


def is_constant(values: Array) -> bool:
    """Whether the values differ only in their last digits, as 0.3 and 0.1 + 0.2 do."""
    low, high = values.min(), values.max()
    return bool(high - low <= STORAGE_ERROR * abs(high))


def difference(a: Array, b: Array) -> Array:
    """a - b. If that varies only by the rounding of a and b, it is constant, and is made so."""
    d = a - b
    constant = d.size > 1 and np.ptp(d) < STORAGE_ERROR * np.minimum(abs(a), abs(b)).max()
    return np.full_like(d, d.mean()) if constant else d
