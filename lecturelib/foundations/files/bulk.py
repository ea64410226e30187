"""The rows of a long text file, with the columns of plain numbers parsed by pandas.

pandas tells neither on which line a row starts, nor that it was short or wrongly quoted, nor that
7 was written 007. So the bytes are surveyed for those first.
"""

from codecs import BOM_UTF8
from io import BytesIO
from itertools import islice
from typing import Any
from warnings import catch_warnings

import numpy as np
import pandas as pd

from lecturelib.foundations.files import values
from lecturelib.foundations.files.grid import Grid, Request, require_size

BLOCK = 2**19  # bytes, which fit the processor's cache
NEWLINE, SPACE, QUOTE, ZERO = b'\n "0'
OPTIONS: Any = {"keep_default_na": False, "skip_blank_lines": False}
OPTIONS["dtype_backend"] = "numpy_nullable"  # so that 2 beside a gap can be told from 2.000
if pd.__version__ < "3.1":  # later versions read every digit by default
    OPTIONS["float_precision"] = "round_trip"


def in_bulk(data: bytes, top: Grid, asked: Request) -> Grid | None:
    """All the rows below the names; or None if the file has to be read cell by cell."""
    mark, samples = _number_columns(top, asked)
    whole = {j for j in samples if not samples[j].used_marks}
    if not (survey := _survey(data, ord(top.separator), find_007=bool(whole))):
        return None
    lines, widths, is_filled, padded = survey
    below = lines > top.line
    keep = below & is_filled & ~pd.Index(lines).isin(asked.skip)
    if not keep.any() or not (start := _start_of(lines[below][0], data)):
        return None
    width = max(len(top.names), widths.max())
    require_size(keep.sum(), width)
    options: Any = {"sep": top.separator, "decimal": mark[:1] or ".", "names": range(width)}
    # Skipping rows or spaces slows pandas down, so it is asked to only if there are any.
    options["skiprows"] = np.flatnonzero(~keep[below]).tolist() or None
    options["skipinitialspace"] = data.find(SPACE, start) >= 0
    gaps = {j: {"NA", *asked.missing, *each.absent} for j, each in samples.items()}
    try:
        parsed = _parse(data, start, gaps, options)
        for j in samples:
            parsed[j] = _if_plain(parsed[j], j in whole)
        if unlike := [j for j in samples if parsed[j] is None or (j in whole and j in padded)]:
            parsed |= _parse(data, start, {}, options | {"usecols": unlike})
    except pd.errors.ParserError:
        return None
    if len(parsed[0]) != keep.sum():  # as when some lines end in a bare carriage return
        return None
    columns = [np.asarray(column) for column in parsed.values()]
    grid = top._replace(columns=columns, lines=lines[keep], widths=widths[keep])
    return grid._replace(mark=mark, left_out=lines[below & ~keep])


def _start_of(line: int, data: bytes) -> int | None:
    """Where a line starts; None below a bare carriage return, or at a mark that pandas drops."""
    above = b"".join(islice(BytesIO(data), line - 1))
    if above.count(b"\r") > above.count(b"\r\n") or data.startswith(BOM_UTF8, len(above)):
        return None
    return len(above)


def _parse(data: bytes, start: int, gaps: Any, options: Any) -> dict[Any, Any]:
    """The columns in `gaps` are numbers, with those marks for missing. The others are text."""
    text = {j: object for j in options["names"] if j not in gaps}
    (file := BytesIO(data)).seek(start)
    with catch_warnings(action="ignore"):  # of a word among numbers, which the caller finds
        table = pd.read_csv(file, dtype=text, na_values=gaps, **options, **OPTIONS)
    return {j: column.array for j, column in table.items()}


def _number_columns(top: Grid, asked: Request) -> tuple[str, dict[int, values.Words]]:
    """The decimal mark, and the first cells of the columns that begin as numbers beyond doubt."""
    top = top.rows(~pd.Index(top.lines).isin(asked.skip))
    named = {j: name for j, name in enumerate(top.names) if name and name not in asked.text}
    words = {j: values.Words(name, top.columns[j], top.lines, asked) for j, name in named.items()}
    mark = asked.decimal or values.evident_marks(words.values())
    return mark, {j: words[j] for j in words if values.decimal_mark(words[j], asked.decimal, mark)}


def _if_plain(column: Any, is_whole: bool) -> Any:
    """The numbers, if they go on as they began: with no word, infinity or long identifier."""
    kind, limit = ("Int64", 1e15) if is_whole else ("Float64", 1e300)
    if column.dtype != kind:
        return None
    numbers = column.to_numpy(float, na_value=np.nan) if column.isna().any() else column.to_numpy()
    if (abs(numbers) >= limit).any():
        return None
    return numbers if is_whole else values.whole_if_possible(numbers)


def _survey(data: bytes, separator: int, find_007: bool) -> tuple[Any, Any, Any, set[int]] | None:
    """Each row's line, its count of cells and whether any is filled; and the columns with a 007.

    It takes a block of whole rows at a time, and gives up at a stray quotation mark or a huge row.
    """
    parts, padded, start = [], set[int](), 0
    while start < len(data):
        codes = np.frombuffer(b"\n" + data[start : start + BLOCK], np.uint8)
        if (is_outside := _outside_quotes(codes, separator)) is None:
            return None
        newlines = np.flatnonzero(codes == NEWLINE)
        lines = np.flatnonzero(is_outside[newlines])
        if len(ends := newlines[lines]) < 2:  # of the rows; the first is the one put in front
            return None
        is_cut = (codes == separator) & is_outside
        is_content = (codes > SPACE) & (codes != QUOTE) & ~is_cut
        if separator == SPACE:  # a run of spaces is one cut
            is_cut[1:] &= codes[:-1] > SPACE
        widths = 1 + np.add.reduceat(is_cut, ends, dtype=np.int32)[:-1]
        is_filled = np.logical_or.reduceat(is_content, ends)[:-1]
        parts.append((np.diff(lines), widths, is_filled))
        if find_007:
            padded.update(_padded_columns(codes, is_content, is_cut, ends))
        start += ends[-1]
    heights, widths, is_filled = map(np.concatenate, zip(*parts, strict=True))
    return 1 + np.cumsum(heights) - heights, widths, is_filled, padded


def _outside_quotes(codes: Any, separator: int) -> Any:
    """Which bytes lie in no quoted cell; None unless each quotation mark is at a cell's edge."""
    if not len(quotes := np.flatnonzero(codes == QUOTE)):
        return np.ones(len(codes), bool)
    neighbours = codes[quotes[::2] - 1], codes.take(quotes[1::2] + 1, mode="clip")
    if np.concatenate(neighbours).tobytes().translate(None, b'"\r\n%c' % separator):
        return None
    lengths = np.diff(quotes, prepend=0, append=len(codes))
    return np.repeat(np.arange(len(lengths)) & 1 == 0, lengths)


def _padded_columns(codes: Any, is_content: Any, is_cut: Any, ends: Any) -> list[int]:
    """The columns in which a word starts with a zero and another digit."""
    is_007 = ~is_content[:-2] & (codes[1:-1] == ZERO) & (codes[2:] - ZERO < 10)
    if not len(places := np.flatnonzero(is_007) + 1):
        return []
    cuts, starts = np.flatnonzero(is_cut), ends[np.searchsorted(ends, places) - 1]
    return np.unique(np.searchsorted(cuts, places) - np.searchsorted(cuts, starts)).tolist()
