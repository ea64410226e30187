"""Find the table among the cells: which line names the columns, and whether the rows fit it."""

from collections import Counter
from collections.abc import Callable
from itertools import zip_longest
from typing import Any

import numpy as np

from lecturelib.foundations.errors import DataError, listing
from lecturelib.foundations.files.grid import TOP, Doubt, Grid, on_lines, quoted
from lecturelib.foundations.files.values import ANY_NUMBER, tidy

HEADER_HELP = "If the column names are on another line, give its number, as in header=3."
is_blank = np.frompyfunc(lambda cell: not str(cell).strip(), 1, 1)


def split_at_names(grid: Grid, header: int | None, notes: list[str]) -> Grid:
    """The names, and all that lies below them."""
    lines = grid.lines[~_rows_where(grid, lambda _, cells: is_blank(cells))]
    if not len(lines):
        raise DataError("There is nothing in it. Save or export the data again.")
    if header is not None and header not in lines.tolist():
        raise DataError(f"There are no column names on line {header}. Lines count from 1.")
    line = header or _after_titles(grid.rows(grid.lines <= lines[:TOP][-1]))
    if line > lines[0]:
        notes.append(f"Skipped {on_lines(lines[lines < line])}, above the column names.")
    names = tidy(np.concatenate(grid.rows(grid.lines == line).columns))
    return grid.rows(grid.lines > line)._replace(names=names, line=line)


def named_table(grid: Grid, skip: list[int], notes: list[str]) -> Grid:
    """The rows that hold something, in the columns that have a name."""
    last = max(grid.lines.max(initial=0), grid.left_out.max(initial=0))
    if any(line not in range(grid.line + 1, last + 1) for line in skip):
        raise DataError(f"skip= takes the numbers of lines below the names, on line {grid.line}.")
    is_empty = _rows_where(grid, lambda _, cells: is_blank(cells))
    empty = np.setdiff1d(np.append(grid.lines[is_empty], grid.left_out), skip)
    grid = grid.rows(~is_empty & ~np.isin(grid.lines, skip))
    if len(inside := empty[empty < grid.lines.max(initial=0)]):
        notes.append(f"Skipped the empty {on_lines(inside)}.")
    names = _names(grid, notes)
    table = grid._replace(columns=[grid.columns[j] for j in names], names=list(names.values()))
    _refuse_misfits(table, width=max(names, default=0) + 1)
    return table


def _rows_where(grid: Grid, test: Callable[[int, Any], Any]) -> Any:
    """Which rows have text that passes the test in every column. A parsed column has no text."""
    passes = np.full(len(grid.lines), all(column.dtype == object for column in grid.columns))
    for j, column in enumerate(grid.columns):
        if not passes.any():
            break
        passes[passes] = test(j, column[passes])
    return passes


def _after_titles(top: Grid) -> int:
    """A title fills at most half the table's width, or is set off from it by a blank line."""
    cells = np.column_stack(top.columns)
    filled = is_blank(cells) == 0
    rows = np.flatnonzero(filled.any(axis=1))
    counts = filled[rows].sum(axis=1)
    width = np.sort(counts)[len(counts) * 3 // 4]  # not swayed by one overlong row
    names_all_but_first = filled[rows][:, filled.any(axis=0)][:, 1:].all(axis=1)
    first, full = ((2 * counts > width) | names_all_but_first).argmax(), (counts >= width).argmax()
    after_gap = [rows[i] for i in range(first + 1, full + 1) if rows[i] > rows[i - 1] + 1]
    head = after_gap[-1] if after_gap and counts[first] <= 2 else rows[first]
    line = int(top.lines[head])
    if numbers := [name for name in tidy(cells[head]) if ANY_NUMBER.fullmatch(name)]:
        above = tidy(cells[head - 1]) if head else []
        if sum(map(bool, above)) > 1 and not any(map(ANY_NUMBER.fullmatch, above)):
            return int(top.lines[head - 1])  # no title, but too few names, which is refused later
        raise Doubt(
            f"Line {line} should name the columns, but it holds the number {quoted(numbers[0])}. "
            "Put a line of names above the data.",
            f"Or give the line that has them: header={line} if it is this one.",
        )
    return line


def _names(grid: Grid, notes: list[str]) -> dict[int, str]:
    """The name of each column, but for those with neither a name nor a value."""
    names: dict[int, str] = {}
    for j, (column, name) in enumerate(zip_longest(grid.columns, grid.names)):
        if name:
            names[j] = name
        elif len(filled := np.flatnonzero(is_blank(column) == 0)):
            if names:
                raise Doubt(
                    f"Line {grid.lines[filled[0]]} has {quoted(column[filled[0]])} in column "
                    f"{j + 1}, which has no name on line {grid.line}. Name the column, or look for "
                    "a stray separator, such as a comma inside a number.",
                    HEADER_HELP,
                )
            names[j] = "row_label"  # pandas and R leave their row labels unnamed
            notes.append("The first column has no name, so it is called 'row_label'.")
    return names


def _refuse_misfits(grid: Grid, width: int) -> None:
    """Refuse repeated names, and a row whose values may have slipped into the wrong columns."""
    if repeated := [name for name, count in Counter(grid.names).items() if count > 1]:
        problem = f"Line {grid.line} names more than one column {listing(repeated)}."
        raise Doubt(f"{problem} Give each column a name of its own.", HEADER_HELP)
    if len(again := grid.lines[_rows_where(grid, lambda j, cells: cells == grid.names[j])]):
        raise DataError(
            f"The column names come again on {on_lines(again)}. Delete the repeat; "
            "if it starts another table, move that to a file of its own."
        )
    if len(short := grid.lines[grid.widths < width]):
        raise Doubt(
            f"There are too few cells on {on_lines(short)} for the names on line "
            f"{grid.line}. Keep the separators around an empty cell, and delete any note.",
            HEADER_HELP,
        )
