"""Two columns as numbers, paired row by row, without the rows that lack a value."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lecturelib.foundations.columns import (
    Array,
    Mask,
    as_numbers,
    as_series,
    kept,
    read_column,
    require_usable,
    shared_rows,
)
from lecturelib.foundations.errors import DataError
from lecturelib.foundations.precision import is_constant
from lecturelib.model.data.storage import error_in_spread
from lecturelib.statistics.correlation.ranking import Counts, average_ranks, levels
from lecturelib.statistics.correlation.rounding import LARGEST_ERROR, restore_ties

ABOUT_WORDS = (
    "Words can be ranked once they have an order: use pd.Categorical(values, categories=[...], "
    "ordered=True), with method='spearman' or 'kendall'."
)


@dataclass(frozen=True, eq=False)
class Variable:
    """A named column of numbers, with NaN where a value is missing.

    It remembers what has been worked out from it, since a matrix uses it in many pairs.
    """

    name: str
    values: Array
    dtype: Any = np.dtype(float)  # as the user stored it

    @cached_property
    def present(self) -> Mask:
        """Which rows have a value."""
        return ~np.isnan(self.values)

    @cached_property
    def varies(self) -> bool:
        """Whether the values differ by more than rounding error."""
        narrow = np.ptp(self.values) < LARGEST_ERROR
        return not is_constant(self.with_ties().values if narrow else self.values)

    @cached_property
    def is_binary(self) -> bool:
        """Whether there are only two values. The first rows nearly always settle it."""
        return len(set(self.values[:20].tolist())) <= 2 and len(np.unique(self.values)) == 2

    @cached_property
    def ranks(self) -> Array:
        """The values' average ranks."""
        untied = len(self.sizes) == len(self.values)
        return self.levels.astype(float) + 1 if untied else average_ranks(self.values)

    @cached_property
    def distinct(self) -> tuple[Array, Counts]:
        """The distinct values in order, and how often each occurs."""
        return np.unique(kept(self.values, self.present), return_counts=True)

    @property
    def sizes(self) -> Counts:
        """How often each distinct value occurs."""
        return self.distinct[1]

    @cached_property
    def levels(self) -> Counts:
        """Each value's place among the distinct values."""
        return levels(self.values, self.sizes)

    def with_ties(self) -> "Variable":
        """The variable, with the ties restored that rounding error has split."""
        values = restore_ties(self.values, self.distinct[0])
        return self if values is self.values else replace(self, values=values)

    def within(self, keep: Mask) -> "Variable":
        """The variable in some of its rows."""
        return self if keep.all() else replace(self, values=self.values[keep])


class Paired(NamedTuple):
    """The complete rows of two variables."""

    x: Variable
    y: Variable
    left_out: int

    @property
    def rounding(self) -> float:
        """The share of the variables' spread that short floats leave in doubt."""
        return sum(error_in_spread(each.values, each.dtype) for each in (self.x, self.y))


def read_variable(series: "pd.Series[Any]", default_name: str, ranked: bool) -> Variable:
    """A column as numbers. If it is to be `ranked`, ordered categories count by their places."""
    name = default_name if series.name is None else str(series.name)
    column = read_column(series, name)
    if ranked and isinstance(column, pd.Categorical) and column.ordered:
        return Variable(name, np.where(column.codes < 0, np.nan, column.codes.astype(float)))
    try:
        values = as_numbers(column, name)
    except DataError as error:
        raise DataError(f"{error} {ABOUT_WORDS}") from None
    variable = Variable(name, values, series.dtype)
    require_usable(kept(values, variable.present), name, kept(series.index, variable.present))
    return variable.with_ties() if ranked else variable


def read_pair(x: Any, y: Any, ranked: bool, least: int) -> Paired:
    """Two columns as the user gave them. Refuses any doubt about which rows belong together."""
    first, second = as_series(x, "x"), as_series(y, "y")
    shared_rows(x=x, y=y)
    return pair_up(read_variable(first, "x", ranked), read_variable(second, "y", ranked), least)


def pair_up(x: Variable, y: Variable, least: int) -> Paired:
    """The rows that have both values, of which there must be at least `least`."""
    keep = x.present & y.present
    n = int(np.count_nonzero(keep))
    if n < least:
        raise DataError(
            f"At least {least} rows must have both '{x.name}' and '{y.name}', but n = {n}."
        )
    return Paired(x.within(keep), y.within(keep), len(keep) - n)


def require_variation(variable: Variable) -> None:
    """Refuse a variable that is constant, or that varies only by rounding error."""
    if not variable.varies:
        raise DataError(
            f"'{variable.name}' does not vary: it is the same in all {len(variable.values)} rows "
            "used, so its correlation with anything is undefined."
        )
