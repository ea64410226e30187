"""What calamine leaves out of a sheet: hidden rows, formulas, and numbers shown like 007."""

import re
from functools import cache
from io import BytesIO, StringIO
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import fromstring, iterparse

ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
XLSX_MARKUP = re.compile(rb'[<:]f[ >]|hidden="[1t]|formatCode="00+"')
COLUMN_RANGE = re.compile(r"[(,;]\[?\.?\$?([A-Z]+)(\$?)\d+:\.?\$?\1\2\d")  # no running B$2:B9


class Markup:
    """Rows and columns count from 0. `parts` holds the files inside an xlsx or ods workbook."""

    def __init__(self, path: Path, sheet: Any, parts: dict[str, bytes]):
        self.hidden: list[int] = []
        self.formulas: dict[tuple[int, int], bool] = {}  # whether each sums up its own column
        self.padded: dict[tuple[int, int], int] = {}  # to how many digits
        self.merged = [] if "content.xml" in parts else sheet.merged_cell_ranges
        if "content.xml" in parts:
            self._read_ods(fromstring(parts["content.xml"]), sheet.name)
        elif not parts:
            from xlrd import open_workbook

            book = open_workbook(path, StringIO(), formatting_info=True)
            rows = book.sheet_by_name(sheet.name).rowinfo_map
            self.hidden = [i for i in sorted(rows) if rows[i].hidden]
        elif any(map(XLSX_MARKUP.search, parts.values())):
            self._read_xlsx(_xlsx_sheet(parts, sheet.name), _padded_styles(parts))

    def _read_xlsx(self, sheet: bytes, digits: dict[str, int]) -> None:
        """A row or cell with no address follows the one before it."""
        i, shared = -1, dict[str | None, bool]()
        rows = (each for _, each in iterparse(BytesIO(sheet)) if each.tag.endswith("}row"))
        for row in rows:
            i, j, tag = int(row.get("r", i + 2)) - 1, -1, row.tag.removesuffix("row") + "f"
            if row.get("hidden") in ("1", "true"):
                self.hidden.append(i)
            for cell in row if digits or any(True for _ in row.iter(tag)) else []:
                j = _column(address.rstrip("0123456789")) if (address := cell.get("r")) else j + 1
                if (formula := cell.find(tag)) is not None:
                    if formula.text:  # a copy has no text, only the number of its original
                        shared[formula.get("si")] = _sums(formula.text, j)
                    self.formulas[i, j] = shared.get(formula.get("si"), False)
                elif (style := cell.get("s")) in digits:
                    self.padded[i, j] = digits[style]
            row.clear()

    def _read_ods(self, content: Any, name: str) -> None:
        table = next(each for each in content.iter(f"{ODS}table") if each.get(f"{ODS}name") == name)
        i = 0
        for row in table.iter(f"{ODS}table-row"):
            j, repeats = 0, int(row.get(f"{ODS}number-rows-repeated", 1))
            if row.get(f"{ODS}visibility", "visible") != "visible":
                self.hidden += range(i, min(i + repeats, 2**20))
            for cell in row:
                if span := int(cell.get(f"{ODS}number-rows-spanned", 0)):
                    self.merged.append(((i, j), (i + span - 1, j)))
                if formula := cell.get(f"{ODS}formula"):
                    self.formulas[i, j] = _sums(formula, j)
                j += int(cell.get(f"{ODS}number-columns-repeated", 1))
            i += repeats


def _sums(formula: str, j: int) -> bool:
    """Whether a formula in column j sums it up, as SUM(B2:B9) does in B10."""
    return any(_column(letters) == j for letters, _ in COLUMN_RANGE.findall(formula))


@cache
def _column(letters: str) -> int:
    """0 for A, 26 for AA."""
    return sum((ord(each) - 64) * 26**power for power, each in enumerate(reversed(letters))) - 1


def _xlsx_sheet(parts: dict[str, bytes], name: str) -> bytes:
    """The workbook gives each sheet an id, and a list of links gives each id a file."""
    sheets = fromstring(_part(parts, "workbook.xml")).iterfind(".//{*}sheet")
    attributes = next(each.attrib for each in sheets if each.get("name") == name)
    own = next(value for key, value in attributes.items() if key.endswith("}id"))
    links = fromstring(_part(parts, "workbook.xml.rels"))
    return _part(parts, next(each.attrib["Target"] for each in links if each.get("Id") == own))


def _padded_styles(parts: dict[str, bytes]) -> dict[str, int]:
    """For each style that shows 7 as 007, the number of digits."""
    styles = fromstring(_part(parts, "styles.xml") or b"<none/>")
    formats = styles.iterfind("{*}numFmts/*")
    codes = {each.get("numFmtId"): each.get("formatCode", "") for each in formats}
    used = [codes.get(each.get("numFmtId"), "") for each in styles.iterfind("{*}cellXfs/*")]
    return {str(style): len(code) for style, code in enumerate(used) if re.fullmatch("00+", code)}


def _part(parts: dict[str, bytes], ending: str) -> bytes:
    ending = "/" + ending.lstrip("./").lower()
    return next((xml for name, xml in parts.items() if f"/{name.lower()}".endswith(ending)), b"")
