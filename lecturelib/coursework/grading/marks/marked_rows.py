"""Reading the rows of a marking workbook, however the teacher has arranged it."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lecturelib.coursework.grading.spreadsheets import heading_key
from lecturelib.foundations.errors import DataError

NAMING = ("student_id", "exercise", "answer")
COLUMNS = (*NAMING, "text", "out_of", "mark", "comment", "reason", "code")
READ = {heading_key(name): name for name in COLUMNS}


@dataclass(frozen=True)
class MarkedRow:
    """The cells under our headings, as text. `where` tells the teacher how to find them."""

    workbook: str
    where: str
    cells: dict[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


def read_marked_rows(path: Path) -> list[MarkedRow] | None:
    """The rows of every tab that has our headings, whatever its name. None if no tab has them."""
    tabs = [_under_headings(path.name, tab, rows) for tab, rows in _tabs(path).items()]
    found = [rows for rows in tabs if rows is not None]
    return [row for rows in found for row in rows] if found else None


def _tabs(path: Path) -> dict[str, list[list[str]]]:
    from openpyxl import load_workbook  # slow to import, and a first run has nothing to read

    try:
        with path.open("rb") as file, warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # about styles and drop-down lists
            with closing(load_workbook(file, read_only=True, data_only=True)) as book:
                return {tab.title: list(_rows(tab)) for tab in book.worksheets}
    except OSError:
        raise
    except Exception as error:  # openpyxl has no one error for a damaged file
        raise DataError(
            f"{path.name} is damaged, or locked with a password. Open it and save it afresh as "
            "xlsx. Nothing was written."
        ) from error


def _rows(tab: Any) -> Iterator[list[str]]:
    tab.reset_dimensions()  # some programs record a wrong size
    return (list(map(_text, row)) for row in tab.iter_rows())


def _text(cell: Any) -> str:
    """A formula gives its saved result, and a percentage stays one."""
    if isinstance(cell.value, int | float) and "%" in cell.number_format:
        return f"{100 * cell.value:g}%"
    return "" if cell.value is None else str(cell.value).replace("_x000D_", "").strip()


def _under_headings(workbook: str, tab: str, rows: list[list[str]]) -> list[MarkedRow] | None:
    for top, cells in enumerate(rows, start=1):
        headings = [READ.get(heading_key(cell), "") for cell in cells]
        if "mark" in headings and ("code" in headings or {*NAMING, "text"} <= set(headings)):
            _require_distinct(headings, where := f"{workbook}, tab '{tab}'")
            return [
                MarkedRow(
                    workbook, f"{where}, row {number}", dict(zip(headings, row, strict=False))
                )
                for number, row in enumerate(rows[top:], start=top + 1)
            ]
    return None


def _require_distinct(headings: list[str], where: str) -> None:
    for heading in READ.values():
        if headings.count(heading) > 1:
            raise DataError(f"{where} has two columns '{heading}'. Rename the one that you added.")
