"""Writing tables for spreadsheets, with text kept as text."""

import csv
import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from xlsxwriter import Workbook

from lecturelib.coursework.files import printable

Row = Mapping[str, str | float | None]
TALLEST_ROW = 409  # points; Excel's limit
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
WRAPPED = {"text_wrap": True, "align": "left", "valign": "top"}  # values under their headings
SHADED = {"bg_color": "#FFF6D5"}


def heading_key(heading: str) -> str:
    """A heading without its case, spaces and punctuation.

    >>> heading_key("Student ID") == heading_key("student_id")
    True
    """
    return re.sub(r"[\W_]", "", heading.casefold())


def write_csv(path: Path, columns: Sequence[str], rows: Sequence[Row]) -> None:
    """Text that a spreadsheet would take for a formula gets an apostrophe in front."""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(columns)
        writer.writerows([_csv_cell(row.get(column)) for column in columns] for row in rows)


def _csv_cell(value: str | float | None) -> str:
    if isinstance(value, str):
        return printable(f"'{value}" if value.startswith(FORMULA_STARTS) else value)
    return "" if value is None else f"{value:.10g}"


def write_xlsx(
    path: Path,
    widths: Mapping[str, int],
    rows: Sequence[Row],
    to_fill: Sequence[str] = (),
    clipped: Sequence[str] = (),
) -> None:
    """A workbook with these columns. Those `to_fill` are shaded. No row grows for the `clipped`."""
    with path.open("wb") as file, Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet(path.stem[:31])
        sheet.freeze_panes("B2")
        sheet.autofilter(0, 0, len(rows), len(widths) - 1)
        for place, width in enumerate(widths.values()):
            sheet.set_column(place, place, width)
        style = cache(lambda **extras: book.add_format(WRAPPED | extras))
        fitted = {column: width for column, width in widths.items() if column not in clipped}
        for number, row in enumerate([{column: column for column in widths}, *rows]):
            sheet.set_row(number, _height(row, fitted))
            for place, column in enumerate(widths):
                look = {"bold": True} if number == 0 else SHADED if column in to_fill else {}
                if (value := row.get(column)) and isinstance(value, str):
                    # Without a quote in front, editing the cell would make a formula of it.
                    quoted = style(**look, quote_prefix=value.startswith(FORMULA_STARTS))
                    sheet.write_string(number, place, printable(value), quoted)
                else:
                    sheet.write(number, place, value, style(**look))


def _height(row: Row, widths: Mapping[str, int]) -> int:
    """Room for the row's wrapped text, which not every spreadsheet program makes by itself."""
    lines = [
        sum(len(line) // (width - 4) + 1 for line in str(row.get(column)).split("\n"))
        for column, width in widths.items()
    ]
    return min(15 * max(lines) + 4, TALLEST_ROW)
