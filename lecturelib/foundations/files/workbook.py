"""The grid of one sheet of an xlsx, xls or ods workbook."""

from pathlib import Path
from typing import Any
from zipfile import ZipFile

import numpy as np
from python_calamine import CellError, SheetVisibleEnum, load_workbook

from lecturelib.foundations.errors import DataError, listing, require_choice
from lecturelib.foundations.files.grid import TOP, Doubt, Grid, as_text, on_lines, require_size
from lecturelib.foundations.files.layout import split_at_names
from lecturelib.foundations.files.markup import Markup

MOST_UNPACKED_MB = 250


def read_sheet(path: Path, name: str | None, header: int | None, notes: list[str]) -> Grid:
    """A formula gives its saved result, and a merged cell fills each of its rows."""
    parts = _unpacked(path)
    with path.open("rb") as file, load_workbook(file) as book:
        name = _sheet_with_table(book, notes) if name is None else name
        require_choice("sheet", name, book.sheet_names)
        sheet = book.get_sheet_by_name(name, load_merged_cells="content.xml" not in parts)
    require_size(sheet.total_height + 1, sheet.total_width + 1)
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True, empty_as_none=True)
    cells, markup = np.array(rows, dtype=object, ndmin=2), Markup(path, sheet, parts)
    height, width = cells.shape  # a formula or a format may lie past the last value
    results = {
        (i, j): cells[i, j] if i < height and j < width else None for i, j in markup.formulas
    }
    is_stale = b'fullCalcOnLoad="1"' in parts.get("xl/workbook.xml", b"")  # some programs store 0
    is_stale = is_stale and not any(results.values())
    if unsaved := [at for at in results if is_stale or results[at] is None]:
        notes.append(
            f"Formulas on {on_lines(sorted({i + 1 for i, _ in unsaved}))} have no saved result, "
            "and are read as empty. Open the file in a spreadsheet program, recalculate and save."
        )
    for i, j in unsaved:
        cells[i : i + 1, j : j + 1] = None
    for (i, j), digits in markup.padded.items():
        if i < height and j < width and type(cells[i, j]) in (int, float) and cells[i, j] % 1 == 0:
            cells[i, j] = as_text(cells[i, j]).zfill(digits)
    for (first, j), (last, _) in markup.merged:
        cells[first : last + 1, j : j + 1] = cells[first : first + 1, j : j + 1]
    grid = split_at_names(Grid.of(np.frompyfunc(_plain, 1, 1)(cells)), header, notes)
    if hidden := [i + 1 for i in markup.hidden if grid.line <= i < height]:
        notes.append(f"Read the hidden {on_lines(hidden)} too. Delete any that do not belong.")
    return grid._replace(totals=[i + 1 for (i, _), is_total in markup.formulas.items() if is_total])


def _unpacked(path: Path) -> dict[str, bytes]:
    """The XML inside a workbook. A small archive can unpack to a vast size."""
    if not path.read_bytes().startswith(b"PK"):
        return {}
    with ZipFile(path) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_MB * 1e6:
            raise DataError(f"It unpacks to more than {MOST_UNPACKED_MB} MB. Save it as CSV.")
        names = [name for name in archive.namelist() if name.endswith((".xml", ".rels"))]
        return {name: archive.read(name) for name in names}


def _sheet_with_table(book: Any, notes: list[str]) -> str:
    """The one visible sheet that looks most like a table; sheets of notes are passed over."""
    if len(book.sheet_names) == 1:
        return book.sheet_names[0]
    shown = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    ranks = {name: _rank(book.get_sheet_by_name(name, load_merged_cells=False)) for name in shown}
    best = [name for name, rank in ranks.items() if rank == max(ranks.values())]
    if len(best) > 1 and ranks[best[0]]:
        problem = f"The sheets {listing(best)} hold data. Save one as a file of its own."
        raise Doubt(problem, f"Or choose it: sheet={best[0]!r}.")
    others = [name for name in book.sheet_names if name != best[0]]
    notes.append(f"Read the sheet {best[0]!r}, not {listing(others)}.")
    return best[0]


def _rank(sheet: Any) -> int:
    """2 if the sheet starts with a table, 1 if with single cells, 0 if with nothing."""
    counts = [len(row) - row.count("") for row in sheet.to_python(nrows=TOP)]
    return 2 if sum(count > 1 for count in counts) > 1 else int(any(counts))


def _plain(value: Any) -> str | float:
    if type(value) in (int, float):
        return value
    if isinstance(value, str | None):
        return (value or "").replace("\r", "")
    text = str(value).upper() if isinstance(value, bool) else str(value).removesuffix(" 00:00:00")
    return value.value if isinstance(value, CellError) else text
