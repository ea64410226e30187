"""Checks on the numbers that describe a hypothesis or a simulation."""

from collections.abc import Mapping, Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from lecturelib.foundations.columns import MAGNITUDE_LIMIT, Array
from lecturelib.foundations.errors import DataError, listing, unknown


def one_number(value: Any, name: str) -> float:
    """A single finite number."""
    number: Any = value.item() if isinstance(value, np.number) else value
    if not isinstance(value, Real) or not abs(number) <= MAGNITUDE_LIMIT**2:
        raise DataError(f"{name} must be one finite number; got {value!r}.")
    return float(value)


def one_count(value: Any, name: str, least: int, most: int) -> int:
    """A whole number within limits."""
    if not isinstance(value, Integral) or not least <= int(value) <= most:
        raise DataError(f"{name} must be a whole number from {least} to {most:,}; got {value!r}.")
    return int(value)


def generator(seed: Any) -> np.random.Generator:
    """The random number generator that a seed starts."""
    return np.random.default_rng(one_count(seed, "The seed", 0, 2**63))


def per_coefficient(values: Any, names: Sequence[str], what: str) -> Array:
    """A number for each name: from a list in order, or by name with 0 for those not mentioned."""
    if isinstance(values, pd.Series) and not isinstance(values.index, pd.RangeIndex):
        values = values.to_dict()
    if isinstance(values, Mapping):
        for name in values:
            if name not in names:
                raise unknown("coefficient", name, names)
        values = [values.get(name, 0) for name in names]
    listed = np.asarray(values, dtype=object).squeeze()
    if listed.ndim > 1 or listed.size != len(names):
        raise DataError(f"{what} needs one number for each of {listing(names)}.")
    each = f"Each entry of {what.lower()}"
    return np.array([one_number(value, each) for value in listed.flat])
