"""Writing tables for spreadsheets, with text kept as text."""

import csv
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, NamedStyle, PatternFill
from openpyxl.utils import get_column_letter

from lecturelib.coursework.files import printable

Row = Mapping[str, str | float | None]
TALLEST_ROW = 409  # points; Excel's limit
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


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
    book = Workbook(write_only=True)
    _add_styles(book)
    sheet = book.create_sheet(path.stem[:31])
    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(widths))}{len(rows) + 1}"
    for number, width in enumerate(widths.values(), start=1):
        sheet.column_dimensions[get_column_letter(number)].width = width
    fitted = {column: width for column, width in widths.items() if column not in clipped}
    sheet.row_dimensions[1].height = _height({column: column for column in widths}, widths)
    sheet.append([_cell(sheet, column, "heading") for column in widths])
    styles = {column: "entry" if column in to_fill else "body" for column in widths}
    for number, row in enumerate(rows, start=2):
        sheet.row_dimensions[number].height = _height(row, fitted)
        sheet.append([_cell(sheet, row.get(column), style) for column, style in styles.items()])
    book.save(path)


def _height(row: Row, widths: Mapping[str, int]) -> int:
    """Room for the row's wrapped text, which not every spreadsheet program makes by itself."""
    lines = [
        sum(len(line) // (width - 4) + 1 for line in str(row.get(column)).split("\n"))
        for column, width in widths.items()
    ]
    return min(15 * max(lines) + 4, TALLEST_ROW)


def _add_styles(book: Workbook) -> None:
    wrapped = Alignment(wrap_text=True, horizontal="left", vertical="top")  # under their headings
    shade = PatternFill("solid", "FFF6D5")
    for name, bold, fill in [
        ("heading", True, None),
        ("body", False, None),
        ("entry", False, shade),
    ]:
        font = Font(name="Calibri", size=11, bold=bold)
        book.add_named_style(NamedStyle(name, font=font, fill=fill, alignment=wrapped))


def _cell(sheet: Any, value: str | float | None, style: str) -> Any:
    cell = WriteOnlyCell(sheet, printable(value) or None if isinstance(value, str) else value)
    cell.style = style
    if isinstance(cell.value, str):
        cell.data_type = "s"  # openpyxl would make a formula of text that starts with =
        cell.quotePrefix = cell.value.startswith(FORMULA_STARTS)  # and so would editing the cell
    return cell
