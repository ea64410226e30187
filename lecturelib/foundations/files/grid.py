"""A file's cells, with the line of each row, and the phrases that place them in a message."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from lecturelib.foundations.errors import DataError

MOST_CELLS = 20_000_000
MOST_COLUMNS = 16_384  # as in Excel
TOP = 100  # rows in which to look for the separator and the names


class Doubt(DataError):
    """A `problem` with its remedy in the file, and the `option` of `read_table` that will do."""

    def __init__(self, problem: str, option: str = ""):
        super().__init__(f"{problem} {option}".strip())
        self.problem, self.option = problem, option


class Request(NamedTuple):
    """The options of `read_table`. `verbatim` stands for text=True."""

    text: set[str]
    verbatim: bool
    missing: set[str]
    decimal: str | None
    header: int | None
    skip: list[int]
    sheet: str | None
    encoding: str


class Grid(NamedTuple):
    """An array for each column: of floats or integers if it is parsed already, else of objects.

    An object is text, or a number that the file stores as such. Short rows are filled up with "".
    """

    columns: list[Any]
    lines: Any  # on which each row starts
    widths: Any  # how many cells each row had
    names: list[str] = []
    line: int = 0  # of the names
    separator: str = ""
    mark: str = ""  # the decimal mark of the parsed columns
    totals: Iterable[int] = ()  # lines with a formula that sums up its own column
    left_out: Any = np.arange(0)  # empty or skipped lines that have no row here
    labels: Mapping[str, dict[Any, str]] = {}  # what each column's codes stand for

    @classmethod
    def of(cls, cells: Any) -> "Grid":
        """From a matrix with a row for each line."""
        n, width = cells.shape
        return cls(list(cells.T), np.arange(1, n + 1), np.full(n, width))

    def rows(self, keep: Any) -> "Grid":
        """Only the rows where `keep` is true."""
        if keep.all():
            return self
        columns = [column[keep] for column in self.columns]
        return self._replace(columns=columns, lines=self.lines[keep], widths=self.widths[keep])


def require_size(rows: float, columns: int) -> None:
    """Refuse a grid past the limits."""
    if rows * columns > MOST_CELLS or columns > MOST_COLUMNS:
        raise DataError(
            f"It is past the limit of {MOST_CELLS:,} cells or {MOST_COLUMNS:,} columns. Delete "
            "the columns that you do not need, and any stray cell far from the table."
        )


def as_text(cell: str | float, mark: str = ".") -> str:
    """A cell as it would be written, with this decimal mark."""
    return cell if isinstance(cell, str) else str(cell).removesuffix(".0").replace(".", mark)


def quoted(cell: object) -> str:
    """A cell as a message shows it: short, on one line, with control characters spelt out."""
    return repr(text if len(text := str(cell)) <= 40 else text[:40] + "…")


def on_lines(lines: Any, most: int = 5) -> str:
    """Where some cells are: "line 4", or "lines 2, 3, 4, 5, 6 and 3 more"."""
    more = f" and {len(lines) - most} more" if len(lines) > most else ""
    return f"{'lines' if len(lines) > 1 else 'line'} {', '.join(map(str, lines[:most]))}{more}"
