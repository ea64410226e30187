"""Rounding error that columns bring with them, beyond that of any float.

A float32 column has 7 digits, not 16, and centring a column uncovers the error in its last digits.
The check for dependent columns must allow for both, or it would fit that error.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from lecturelib.foundations.columns import Array, Column
from lecturelib.foundations.precision import EPSILON
from lecturelib.model.formula.design import Design
from lecturelib.model.formula.expressions import Expression


def storage_error(values: Array, dtype: Any) -> float:
    """The relative error of values that were stored in a short float; 0 for any other type."""
    dtype = getattr(dtype, "numpy_dtype", getattr(dtype, "subtype", dtype))
    if dtype.kind != "f" or dtype.itemsize >= 8:
        return 0.0
    return _unless_whole(values, float(np.finfo(dtype).eps))


def error_in_spread(values: Array, dtype: Any) -> float:
    """The same error, as a share of the values' standard deviation."""
    error = storage_error(values, dtype)
    return error and error * _uncovered(values)


def storage_errors(
    design: Design, columns: Mapping[str, Column], dtypes: Mapping[str, Any]
) -> dict[str, float]:
    """The relative error of the outcome and of each column of X, from those of its factors."""

    def error_of(factor: Expression) -> float:
        centred = any(call in factor.source for call in design.learnt)
        numeric = () if factor in design.levels else factor.columns
        return sum(_error(columns[name], dtypes[name], centred) for name in numeric)

    errors = {factor: error_of(factor) for factor in design.formula.expressions}
    of_x = (sum(errors[factor] for factor in column.term) for column in design.columns)
    own = {factor.label: error for factor, error in errors.items()}
    return own | dict(zip(design.names, of_x, strict=True))


def _error(values: Column, dtype: Any, centred: bool) -> float:
    if isinstance(values, pd.Categorical):
        return 0.0
    error = storage_error(values, dtype)
    return (error or _unless_whole(values, EPSILON)) * _uncovered(values) if centred else error


def _uncovered(values: Array) -> float:
    """How many times larger a relative error becomes when the mean is subtracted."""
    deviations = values - values.mean()
    spread = deviations @ deviations
    return float(np.sqrt(values @ values / spread)) if spread else 1.0


def _unless_whole(values: Array, error: float) -> float:
    """Whole numbers are stored exactly, up to a size."""
    whole = values[0].is_integer() and np.all(values == values.round())
    return 0.0 if whole and abs(values).max() * error < 1 else error
