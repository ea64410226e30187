"""Read a table from a file, as people save them."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from textwrap import fill
from typing import Literal

import numpy as np
import pandas as pd

from lecturelib.foundations.errors import DataError, listing, require_choice, unknown
from lecturelib.foundations.files.delimited import read_delimited
from lecturelib.foundations.files.grid import Doubt, Grid, Request, as_text, on_lines, require_size
from lecturelib.foundations.files.labelled import read_labelled, with_labels
from lecturelib.foundations.files.layout import named_table
from lecturelib.foundations.files.summaries import refuse_other_rows
from lecturelib.foundations.files.values import Words, evident_marks, tidy, values_of

MOST_MB = 100
WORKBOOKS, LABELLED = {".xlsx", ".xlsm", ".xls", ".ods"}, {".sav", ".zsav", ".dta"}
OTHER_FORMATS = {".xlsb", ".numbers", ".rds", ".rdata", ".sas7bdat", ".zip", ".gz", ".pdf"}


def read_table(
    path: str | PathLike[str],
    *,
    text: Iterable[str] | Literal[True] = (),
    missing: Iterable[str | float] = (),
    decimal: str | None = None,
    header: int | None = None,
    skip: Iterable[int] = (),
    sheet: str | None = None,
    encoding: str = "utf-8",
) -> pd.DataFrame:
    """Read a text file (CSV, TSV), a workbook (xlsx, xls, ods), or an SPSS or Stata file.

    A column becomes numbers, dates (if written like 2024-01-31) or text. It prints what it skipped,
    read as missing or kept as text. Where a file has two readings, or rows that are not cases, it
    raises a `DataError` that names the lines and the way out. Chapter 18 has the rules.

    Parameters
    ----------
    text
        Columns to keep as text, in which "NA" is a word and "Low" differs from "low". With
        `text=True` every cell is kept exactly as written, and an empty one is "".
    missing
        Further marks for a missing value, such as `[-99, "refused"]`.
    decimal
        "." or ",". The other one may then separate thousands.
    header, skip
        The line that names the columns, and lines below it to leave out, counted from 1.
    sheet, encoding
        The name of a workbook's sheet; the encoding of a text file, such as "cp1250".
    """
    file, notes = _existing(path), list[str]()
    require_choice("decimal mark", decimal or ".", [".", ","])
    lines, gaps = list(skip) if isinstance(skip, Iterable) else [skip], _spellings(_words(missing))
    asked = Request(_words(text), text is True, gaps, decimal, header, lines, sheet, encoding)
    try:
        grid = named_table(_read_grid(file, asked, notes), lines, notes)
        table = _typed(grid, asked, notes)
    except DataError as error:
        problem, option = getattr(error, "problem", error), getattr(error, "option", "")
        raise Doubt(f"{file.name}: {problem}", option) from error.__cause__
    except PermissionError:
        raise DataError(f"{file.name} cannot be opened. Close it in other programs.") from None
    for note in notes:
        print(fill(f"{file.name}: {note}", 84))
    table.index = pd.RangeIndex(len(table))
    return table


def _existing(path: object) -> Path:
    if not isinstance(path, str | PathLike):
        raise DataError(f"Give the file's name, such as 'data.csv', not a {type(path).__name__}.")
    if not (file := Path(path).expanduser()).parent.is_dir():
        raise DataError(f"There is no folder '{file.parent}'. Download a file that is on the web.")
    if not file.is_file():
        tables = {".csv", ".tsv", ".txt", *WORKBOOKS, *LABELLED}
        near = sorted(each.name for each in file.parent.glob("*") if each.suffix.lower() in tables)
        raise DataError(f"{unknown('file', file.name, near)} (Looked in {file.parent.resolve()}.)")
    if file.stat().st_size > MOST_MB * 1e6:
        raise DataError(f"{file.name} is over {MOST_MB} MB, the limit. Try pandas.read_csv.")
    return file


def _read_grid(file: Path, asked: Request, notes: list[str]) -> Grid:
    if (suffix := file.suffix.lower()) in OTHER_FORMATS:
        raise DataError(f"A {suffix} file cannot be read. Save the table as xlsx or CSV.")
    if asked.sheet is not None and suffix not in WORKBOOKS:
        raise Doubt("It has no sheets.", "Leave out sheet=.")
    if suffix not in WORKBOOKS | LABELLED:
        return read_delimited(file, asked, notes)
    from lecturelib.foundations.files.workbook import read_sheet  # slow to import

    try:
        if suffix in LABELLED:
            return read_labelled(file)
        return read_sheet(file, asked.sheet, asked.header, notes)
    except (DataError, PermissionError):
        raise
    except Exception as error:  # the libraries have no one error for a damaged file
        require_size(float("inf") if "Cell limit" in str(error) else 0, 1)
        raise DataError(
            f"It is not a readable {suffix[1:]} file: it may be damaged, locked with a password, "
            "or another kind of file renamed. Open it in its own program, and save it afresh."
        ) from error


def _typed(grid: Grid, asked: Request, notes: list[str]) -> pd.DataFrame:
    """The cells with each column as its type, and their lines as the index."""
    columns = dict(zip(grid.names, grid.columns, strict=True))
    if asked.verbatim:
        return pd.DataFrame(columns).map(as_text).astype(str)
    if not len(grid.lines):
        raise DataError("There are no rows of data under the column names. Export it again.")
    if strangers := asked.text.difference(columns):
        raise unknown("column", min(strangers), columns)
    unparsed = [name for name in columns if columns[name].dtype == object]
    words = {name: Words(name, columns[name], grid.lines, asked) for name in unparsed}
    evident = "".join({*grid.mark, *evident_marks(words.values())})
    known = None if not evident and grid.separator not in ("", ";") else evident
    empty = "empty" if grid.line else "empty, or declared missing"  # SPSS has no line of names
    for name in grid.names:
        marks = ""
        if column := words.get(name):
            values = values_of(column, asked.decimal, known, notes)
            columns[name] = pd.api.extensions.take(values, column.codes, allow_fill=True)
            marks = f" ({listing(dict.fromkeys(column.absent))})".replace("''", empty)
        if len(gaps := grid.lines[column.codes < 0 if column else np.isnan(columns[name])]):
            notes.append(f"{name!r} has {len(gaps)} missing{marks}, on {on_lines(gaps)}.")
        if name in grid.labels:
            codes = pd.Series(columns[name], name=name)
            columns[name] = with_labels(codes, grid.labels[name], asked.missing, notes).array
    table = pd.DataFrame(columns, grid.lines, copy=False)
    refuse_other_rows(table, list(words.values()), grid.totals, asked.skip)
    return table


def _words(option: object) -> set[str]:
    """One word or number, or several."""
    items = option if isinstance(option, Iterable) and not isinstance(option, str) else [option]
    return set(tidy(str(item) for item in items if item is not None)) - {""}


def _spellings(codes: set[str]) -> set[str]:
    """A code like -99 may have been saved as -99.0 or -99,00. An empty cell is always missing."""
    with_point = [code if "." in code else f"{code}." for code in codes]
    longer = {code + "0" * count for code in with_point for count in range(16)}
    whole = {code.removesuffix(".0") for code in codes}
    return {"", *whole, *longer, *(code.replace(".", ",") for code in longer)}
