"""The grid of a text file, such as CSV or TSV."""

import codecs
import csv
import re
from collections.abc import Iterable
from io import BytesIO, TextIOWrapper
from pathlib import Path

import numpy as np
import webencodings

from lecturelib.foundations.errors import DataError
from lecturelib.foundations.files.bulk import in_bulk
from lecturelib.foundations.files.grid import TOP, Doubt, Grid, Request, require_size
from lecturelib.foundations.files.layout import split_at_names

SEPARATORS = "\t;,|"  # in a tie the earlier wins, being rarer inside a cell
TWO_WORDS = re.compile(r"\D+ \D+")  # names under a title
ENCODINGS = "encoding='cp1250' (Czech Windows), 'cp1252' (Western) or 'gb18030' (Chinese)"
LONG = 50_000  # bytes, past which it pays to read in bulk


def read_delimited(path: Path, asked: Request, notes: list[str]) -> Grid:
    """The first rows show the layout. The others are read in bulk if they are regular."""
    data = _in_utf8(path, asked.encoding)
    separator = _separator_of(data[:100_000].decode(errors="ignore").strip())
    if _lacks_first_name(data, separator):
        data = f'""{separator}'.encode() + data
    if separator == " ":
        notes.append("Split the lines at spaces. To keep a cell whole, put it in double quotes.")
    is_long = len(data) > LONG
    top = _cells(data, separator, TOP + (asked.header or 0) if is_long else np.inf)
    grid = split_at_names(top, asked.header, notes)
    if not is_long or len(top.lines) < TOP:
        return grid
    bulk = None if asked.verbatim else in_bulk(data, grid, asked)
    return bulk or split_at_names(_cells(data, separator), grid.line, [])


def _in_utf8(path: Path, encoding: str) -> bytes:
    """The file's text, ending in a new line. A byte-order mark overrules the encoding."""
    text = BytesIO()
    try:
        codec = webencodings.Encoding(encoding, codecs.lookup(encoding))
        with path.open("rb") as file:
            blocks = iter(lambda: file.read(2**16), b"")  # so that only one copy is ever held
            text.writelines(map(str.encode, webencodings.iter_decode(blocks, codec, "strict")[0]))
    except UnicodeDecodeError as error:
        line = len((text.getvalue() + error.object[: error.start + 1]).splitlines())
        problem = f"Line {line} is not {encoding} text. Save the file as 'CSV UTF-8' or xlsx."
        raise Doubt(problem, f"Or name its encoding: {ENCODINGS}.") from None
    except (LookupError, UnicodeError):
        raise DataError(f"It cannot be read as {encoding!r}. Check the encoding's name.") from None
    if not text.getvalue().endswith(b"\n"):
        text.write(b"\n")
    if (place := (data := text.getvalue()).find(0)) >= 0:
        line = len(data[: place + 1].splitlines())
        raise DataError(f"Line {line} holds a NUL character. Save the file as 'CSV UTF-8' or xlsx.")
    return data


def _lacks_first_name(data: bytes, separator: str) -> bool:
    """R's write.table has no cell above its row labels."""
    if not (top := re.match(rb'(".*")\r?\n(".*[^\s,;])\r?\n', data)):
        return False
    names, *row = map(len, csv.reader(map(bytes.decode, top.groups()), delimiter=separator))
    return row == [names + 1]


def _cells(data: bytes, separator: str, most_rows: float = np.inf) -> Grid:
    """Every cell as text."""
    lines: Iterable[str] = TextIOWrapper(BytesIO(data), "utf-8")
    if separator != " ":  # the csv module refuses padding after a closing quote
        padded = re.compile(rf'" (?<=[^"\s{separator}]" ) *(?=[\n{separator}])')
        lines = (padded.sub('"', line) for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    rows: dict[int, tuple[str, ...]] = {}
    line, widest = 1, 1
    try:
        for row in reader:
            rows[line], widest = tuple(row), max(widest, len(row))
            require_size(len(rows), widest)
            line = reader.line_num + 1  # a quoted cell may take several lines
            if (most_rows := most_rows - any(row)) <= 0:
                break
    except csv.Error:
        raise DataError(
            f"Line {line} has a quotation mark out of place, or a huge cell. A cell "
            'that starts with " must end with one, and a " inside it is written twice.'
        ) from None
    cells = np.array([row + ("",) * (widest - len(row)) for row in rows.values()], object)
    widths = np.array([len(row) for row in rows.values()])
    return Grid(list(cells.T), np.array(list(rows), int), widths, separator=separator)


def _separator_of(top: str) -> str:
    r"""The separator that splits the most lines. A comma between digits is no evidence.

    >>> _separator_of("x;y\n1,5;2,5"), _separator_of("x,y\n1,5"), _separator_of("x y\n1 200")
    (';', ',', ' ')
    """
    if declared := re.match(r"sep=([\t;,|])\s", top):  # Excel's convention
        return declared[1]
    first, *rest = re.sub(r'"(?<![^\s,;|]")(?:[^"]|"")*+"', "''", top).splitlines()[:TOP] or [""]
    lines = [first, *(re.sub(r",(?<=\d,)(?=\d)", ".", line) for line in rest)]
    counts = {each: sum(each in line for line in lines) for each in SEPARATORS}
    has_names = re.search(r"\S +\S|^''$", first) or any(map(TWO_WORDS.fullmatch, rest[:2]))
    rows = [line for line in rest if " " in line.strip() and re.search(r"\d|''", line)]
    if has_names and rows and 2 * len(rows) >= len(rest) and not any(counts.values()):
        return " "  # not for one column of 1 200, or of Ann Lee
    return max(counts, key=counts.__getitem__)
