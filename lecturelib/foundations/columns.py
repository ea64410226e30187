"""Whatever a user calls a column, as floats or as categories, or a message saying why not."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from numbers import Real
from typing import Any, TypeVar, cast
from unicodedata import normalize

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import infer_dtype

from lecturelib.foundations.errors import DataError, listing, row_listing, unknown

Array = NDArray[np.float64]
Mask = NDArray[np.bool_]
Column = Array | pd.Categorical

Labelled = TypeVar("Labelled", bound="pd.DataFrame | pd.Series[Any]")
NUMBER_KINDS = {"integer", "floating", "mixed-integer-float", "decimal", "empty"}
TIME_KINDS = {"datetime64", "datetime", "date", "timedelta64", "timedelta", "time", "period"}
GENOTYPE = re.compile(r"(([a-z])\2)+")  # in AA and Aa, or AaBb and aabb, the case matters
LARGEST_EXACT = 2**53  # beyond this, floats skip some whole numbers
MAGNITUDE_LIMIT = 1e60  # squares of ratios of such numbers still fit in a float


def snapshot(data: Labelled) -> Labelled:
    """A copy that later edits do not reach. From version 3, pandas puts off copying until then."""
    return cast(Labelled, data.copy(deep=pd.__version__.startswith("2.")))


def require_frame(data: object) -> pd.DataFrame:
    """The data as a DataFrame; a dict of equally long columns will do."""
    if isinstance(data, pd.DataFrame):
        named = data.columns.inferred_type == "string"
        return data if named else data.set_axis([str(name) for name in data.columns], axis=1)
    if hasattr(data, "get_columns"):  # polars, whose own to_pandas needs pyarrow
        data = {each.name: _from_polars(each) for each in data.get_columns()}
    if not isinstance(data, dict):
        kind = f"{type(data).__module__.partition('.')[0]}.{type(data).__name__}"
        raise DataError(
            f"The data must be a pandas DataFrame, not {kind.removeprefix('builtins.')}."
        )
    try:
        return require_frame(pd.DataFrame(data))
    except (ValueError, TypeError) as error:
        raise DataError(f"Give each column as a list, all equally long ({error}).") from None


def _from_polars(column: Any) -> "pd.Series[Any]":
    """A polars Series, with the order of its levels if it has one."""
    values = column.to_numpy()
    if type(column.dtype).__name__ == "Enum":
        values = pd.Categorical(values, column.dtype.categories.to_list(), ordered=True)
    return pd.Series(values, name=column.name or None)


def column_of(data: pd.DataFrame, name: str) -> "pd.Series[Any]":
    """The one column with this name. `require_frame` has made text of names that were numbers."""
    name = str(name) if isinstance(name, int | float | np.number) else name
    if not isinstance(name, str) or name not in data.columns:
        raise unknown("column", name, data.columns)
    column = data[name]
    if column.ndim > 1:
        raise DataError(f"Several columns are called '{name}'. Rename all but one.")
    return column


def read_column(values: "pd.Series[Any]", name: str) -> Column:
    """Numbers as floats, with NaN for missing; text, booleans and dates as categories."""
    if values.dtype.kind in "iuf":
        return _as_floats(values, name)
    kind = infer_dtype(values, skipna=True)
    mixed = kind.startswith("mixed")
    if (
        kind in NUMBER_KINDS
        or mixed
        and all(isinstance(v, Real | Decimal) for v in values.dropna())
    ):
        try:
            return np.where(values.isna(), np.nan, values).astype(float)
        except OverflowError:
            raise DataError(f"'{name}' holds a number too large to compute with.") from None
    if values.dtype.kind == "M" and values.equals(values.dt.normalize()):
        values = values.dt.date  # so that a level is named 2024-01-31, with no time of day
    if kind == "complex":
        raise DataError(f"'{name}' holds complex numbers; only real numbers can be used.")
    return as_categories(values, name)


def _as_floats(values: "pd.Series[Any]", name: str) -> Array:
    """Refuses whole numbers that floats would change, such as identifiers of 18 digits."""
    floats: Array = values.to_numpy(dtype=float, na_value=np.nan)
    long = values.dtype.kind != "f" and (abs(floats) >= LARGEST_EXACT).any()
    if long and any(float(whole) != whole for whole in map(int, values.dropna())):
        raise DataError(
            f"'{name}' holds whole numbers too long to compute with exactly. Subtract the "
            "smallest from them all; if they are labels, use .astype('category')."
        )
    return floats


def as_categories(values: Any, name: str) -> pd.Categorical:
    """Values as categories: in their own order if they have one, else sorted."""
    if isinstance(values, pd.Categorical):
        return values
    if isinstance(values.dtype, np.dtype) and values.dtype.kind in "iuf":
        values = values.astype(f"{values.dtype.kind}8")  # pandas groups only the usual types
    try:
        groups = pd.Categorical(values)
    except TypeError:
        raise DataError(f"The cells of '{name}' must each hold one number or word.") from None
    if values.dtype != "category" and groups.categories.inferred_type == "string":
        _refuse_look_alikes(groups.categories.tolist(), name)
    return groups


def look_alikes(words: Sequence[str]) -> list[int]:
    """The places of the first two words that differ only as Low and low do; or no places.

    >>> look_alikes(["Low", "High", "low."]), look_alikes(["AA", "Aa", "aa"])
    ([0, 2], [])
    """
    folded = normalize("NFKC", "\0".join([*words, ""])).casefold()
    seen: dict[str, int] = {}
    for place, key in enumerate(re.sub("[.。]+\0", "\0", folded).split("\0")[:-1]):
        first = seen.setdefault(key, place)
        if first != place and words[first] != words[place] and not GENOTYPE.fullmatch(key):
            return [first, place]
    return []


def _refuse_look_alikes(words: list[str], name: str) -> None:
    if places := look_alikes(words):
        raise DataError(
            f"'{name}' has both {listing(words[place] for place in places)}. If they are one "
            "group, spell them alike, as with .str.lower(); if they differ, say so by converting "
            "the column with .astype('category')."
        )


def is_text(column: pd.Categorical) -> bool:
    """Whether the categories are words or dates, and not numbers or True and False."""
    return infer_dtype(column.categories) not in {*NUMBER_KINDS, "boolean"}


def as_numbers(column: Column, name: str) -> Array:
    """A column that has to be numeric. True and False count as 1 and 0."""
    if isinstance(column, np.ndarray):
        return column
    if is_text(column):
        refuse_numbers_as_text(column, name)
        raise DataError(f"'{name}' must hold numbers, but it holds {listing(column.categories)}.")
    return np.append(column.categories.to_numpy(dtype=float), np.nan)[column.codes]


def read_numbers(values: "pd.Series[Any]", name: str) -> Array:
    """A column of usable numbers, with NaN for missing."""
    numbers = as_numbers(read_column(values, name), name)
    missing = np.isnan(numbers)
    require_usable(np.where(missing, 0, numbers) if missing.any() else numbers, name, values.index)
    return numbers


def refuse_numbers_as_text(column: pd.Categorical, name: str, way_out: str = "") -> None:
    """Refuse dates, and text that is mostly numbers: a stray "?" must not make them groups."""
    as_groups = f"If the values do name groups, {way_out or f'write C({name}) in the formula'}."
    if infer_dtype(column.categories) in TIME_KINDS:
        raise DataError(
            f"'{name}' holds dates or times. Turn them into numbers in a unit of your choice, "
            f"such as days: (dates - dates.min()) / pd.Timedelta(days=1). {as_groups}"
        )
    words = [str(level) for level in column.categories.tolist()]
    stray = [word for word in words if not _looks_numeric(word)]
    if stray and 2 * len(stray) < len(words):
        raise DataError(
            f"'{name}' holds numbers, but also {listing(stray)}. Correct the cells; if such a word "
            f"means 'no value', read the file with ll.read_table(..., missing=[{stray[0]!r}]). "
            + as_groups
        )
    if words and not stray:
        raise DataError(
            f"'{name}' holds numbers, but they are stored as text, like '{words[0]}'. Convert the "
            f"column with pd.to_numeric. {as_groups}"
        )


def _looks_numeric(word: str) -> bool:
    try:
        float(re.sub(r"[,' ]|\.(?=.*,)", "", word).replace("−", "-").rstrip("%"))
    except ValueError:
        return False
    return True


def is_missing(column: Column) -> Mask:
    """Which cells are empty."""
    return np.isnan(column) if isinstance(column, np.ndarray) else column.codes < 0


def complete_rows(columns: Mapping[str, Column], n: int) -> Mask:
    """Which of the n rows have a value in every column."""
    keep = np.ones(n, dtype=bool)
    for column in columns.values():
        keep &= ~is_missing(column)
    return keep


def keep_complete(columns: Mapping[str, Column], n: int) -> tuple[Mask, dict[str, Any]]:
    """Which rows are complete, and the columns in those rows. Refuses data that have none."""
    keep = complete_rows(columns, n)
    if not keep.size:
        raise DataError("The data have no rows. If you filtered them, check the condition.")
    if not keep.any():
        gaps = [name.strip("`") for name, column in columns.items() if is_missing(column).any()]
        raise DataError(f"No row is complete: each has a missing value in {listing(gaps)}.")
    return keep, {name: kept(column, keep) for name, column in columns.items()}


def kept(values: Any, keep: Mask) -> Any:
    """The rows to keep; no copy is made when that is all of them."""
    return values if values is None or keep.all() else values[keep]


def require_usable(values: Array, name: str, rows: "pd.Index[Any]") -> None:
    """Refuse infinities, NaN, and units so large or small that squaring them would overflow."""
    size = max(values.max(initial=0), -values.min(initial=0))
    if not np.isfinite(size):
        bad = np.flatnonzero(~np.isfinite(values))
        raise DataError(
            f"'{name}' is infinite or undefined in {row_listing(rows[bad])}. Look for a division "
            "by zero, or a log or root of a value that is not positive. Correct a wrong value, but "
            "do not remove a true zero: use no log, or for an outcome that is a count, ll.poisson."
        )
    if size > MAGNITUDE_LIMIT or 0 < size < 1 / MAGNITUDE_LIMIT:
        raise DataError(
            f"The largest value of '{name}' has size {size:.0e}, outside the range from "
            f"{1 / MAGNITUDE_LIMIT:.0e} to {MAGNITUDE_LIMIT:.0e}. Express it in other units."
        )


def as_series(values: object, name: str) -> "pd.Series[Any]":
    """One column of values, from a Series, a list or an array."""
    if isinstance(values, pd.DataFrame) and values.shape[1] == 1:
        return values.iloc[:, 0]
    if hasattr(values, "to_physical"):
        return _from_polars(values)
    if isinstance(values, np.ndarray) and values.shape[1:] == (1,):
        values = values[:, 0]
    ordered = isinstance(values, list | tuple | range) or getattr(values, "ndim", 0) == 1
    records = isinstance(values, np.ndarray) and values.dtype.names
    if not ordered or records or isinstance(values, pd.MultiIndex):
        raise DataError(f"{name} must be one column of values: a list, an array or a Series.")
    return values if isinstance(values, pd.Series) else pd.Series(values, copy=False)


def shared_rows(**inputs: Any) -> "pd.Index[Any]":
    """The row labels of inputs that belong together row by row. Refuses any doubt about pairing."""
    lengths = {name: len(values) for name, values in inputs.items()}
    if len(set(lengths.values())) > 1:
        counts = ", ".join(f"{name} has {length}" for name, length in lengths.items())
        raise DataError(f"Each needs the same number of rows, but {counts}.")
    indexes = [each.index for each in inputs.values() if isinstance(each, pd.Series | pd.DataFrame)]
    if any(not index.equals(indexes[0]) for index in indexes):
        raise DataError(
            f"The row labels of {listing(inputs)} differ, or come in different orders. To pair by "
            "label, first use a, b = a.align(b, axis=0); to pair by position, pass .to_numpy()."
        )
    return indexes[0] if indexes else pd.RangeIndex(max(lengths.values()))


def left_out_note(count: int, reason: str = "with missing values") -> list[str]:
    """The note that counts the rows left out, if there were any."""
    rows = "1 row" if count == 1 else f"{count} rows"
    return [f"{rows} {reason} left out."] if count else []
