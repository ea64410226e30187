"""Random data that are the same on every platform and every version of NumPy.

NumPy's `Generator` promises no stable stream. Python does promise one for `random.random()`,
so every draw is built on that alone, and rounded to hide differences in the last bit.
"""

from collections.abc import Sequence
from math import prod
from random import Random
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import ndtri

from lecturelib.foundations.errors import DataError

Size = int | tuple[int, ...]


class Redraw(DataError):
    """These data do not suit the exercise: draw others."""


class Draw:
    """The `draw` of an exercise's Data section.

    >>> Draw("example").integers(1, 6, size=5).tolist()
    [5, 2, 5, 4, 1]
    """

    def __init__(self, seed: str) -> None:
        self._random = Random(seed).random

    def uniform(self, low: float, high: float, size: Size = (), decimals: int = 2) -> Any:
        """Numbers spread evenly from `low` to `high`."""
        return _unwrapped(np.round(low + (high - low) * self._units(size), decimals))

    def normal(self, mean: ArrayLike, sd: ArrayLike, size: Size = (), decimals: int = 2) -> Any:
        """Normal numbers. `mean` and `sd` may be arrays, which then give the size."""
        mean, sd = np.asarray(mean), np.asarray(sd)
        z = ndtri(self._units(np.broadcast_shapes(mean.shape, sd.shape, size)))
        return _unwrapped(np.round(mean + sd * z, decimals))

    def integers(self, low: int, high: int, size: Size = ()) -> Any:
        """Whole numbers from `low` to `high`, both included."""
        return _unwrapped(low + ((high - low + 1) * self._units(size)).astype(np.int64))

    def choice(self, options: Sequence[Any], size: Size = ()) -> Any:
        """One of the options, or an array of them drawn with replacement."""
        picked = self.integers(0, len(options) - 1, size)
        return options[picked] if size == () else np.asarray(options)[picked]

    def distinct(self, options: Sequence[Any], size: int) -> Any:
        """An array of options drawn without replacement, in random order."""
        return np.asarray(options)[self._positions(len(options), size)]

    def rows(self, data: pd.DataFrame, size: int, by: str | None = None) -> pd.DataFrame:
        """`size` rows of a table, or of each group of column `by`, kept in their order."""
        groups = np.zeros(len(data), int) if by is None else pd.factorize(data[by])[0]
        members = [np.flatnonzero(groups == group) for group in range(groups.max(initial=-1) + 1)]
        picked = np.concatenate([each[self._positions(len(each), size)] for each in members])
        return data.take(np.sort(picked)).reset_index(drop=True)

    def require(self, condition: object) -> None:
        """Start again with other data unless the condition holds."""
        if not condition:
            raise Redraw("draw.require was not met")

    def _units(self, size: Size) -> Any:
        shape = np.broadcast_shapes(size)
        return np.array([self._random() for _ in range(prod(shape))]).reshape(shape)

    def _positions(self, available: int, size: int) -> Any:
        if size > available:
            raise ValueError(f"cannot draw {size} out of {available}")
        return np.argsort(self._units(available), kind="stable")[:size]


def _unwrapped(values: Any) -> Any:
    values = values + 0  # turns -0 into 0
    return values.item() if values.ndim == 0 else values
