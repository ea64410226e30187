"""Decide what a column holds: numbers, dates or text. Refuse numbers with two readings."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import compress
from string import ascii_lowercase
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

from lecturelib.foundations.columns import LARGEST_EXACT, NUMBER_KINDS, look_alikes
from lecturelib.foundations.errors import DataError
from lecturelib.foundations.files.grid import Request, as_text, on_lines, quoted

DASHES = {"-", "--", "–", "—"}
MISSING = {"NA", "N/A", "n/a", "N.A.", "n.a.", "NaN", "nan", "NULL", "<NA>", "?", "."} | DASHES
MISSING |= {"#N/A", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NAME?", "#NULL!"}
MISSING_AMONG_NUMBERS = MISSING | {"na", "Na", "null", "missing"}  # these four may name a group
OTHER_MARK = {".": ",", ",": "."}
PLAIN_SIGNS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("−–’", "--'")
NUMBER = {  # for each decimal mark; the thousands may be set apart
    mark: rf"[-+]?+(?:(?:[0-9]++(?![ '{other}])|[1-9][0-9]{{0,2}}(?:[ '{other}][0-9]{{3}})+)"
    rf"(?:[{mark}][0-9]*+)?+|[{mark}][0-9]++)(?:[eE][-+]?[0-9]+|%)?+"
    for mark, other in OTHER_MARK.items()
}
ANY_NUMBER = re.compile("|".join(NUMBER.values()))
IDENTIFIER = "\0(?:0[0-9]+|[0-9]{16,})(?=\0)"  # a float would lose zeros or digits
NUMBER_LIKE = r"\0[-+$€£¥<>≤≥~( ]*[.,]?\d"  # 5 kg, <0.5, 31/01/2024
ISO_DATES = r"\0(?:\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?\0)++"  # not 01/02/2024


class Words:
    """A column as its distinct `words`; `codes` has each row's place among them, or -1 if `absent`.

    `numerals` is the words joined by NULs, so that one call checks them all.
    """

    def __init__(self, name: str, cells: Any, lines: Any, asked: Request):
        self.name, self.lines, self.is_text = name, lines, name in asked.text
        self.codes, distinct = pd.factorize(cells)
        words = tidy(distinct, asked.decimal or ".")
        gaps = _gaps_among(words, asked.missing, self.is_text)
        self.absent, self.words = [], words
        if gaps:
            absent = np.fromiter(map(gaps.__contains__, words), bool, len(words))
            self.absent, self.words = [*compress(words, absent)], [*compress(words, ~absent)]
            self.codes = np.where(absent, -1, np.cumsum(~absent) - 1)[self.codes]
            distinct = distinct[~absent]
        self.numerals = _numerals(self.words)
        self.possible_marks = "" if self.is_text else _possible_marks(self.numerals)
        is_stored = pd.api.types.infer_dtype(distinct) in NUMBER_KINDS  # so not in doubt
        self.used_marks = "".join(each for each in ".," if each in self.numerals and not is_stored)

    @cached_property
    def example(self) -> str:
        """The first word that begins like a number, and its lines; or "" if none does."""
        return self.first_with(NUMBER_LIKE)

    @cached_property
    def strays(self) -> list[int]:
        """The places of the words that are no numbers, if at least half of the cells are."""
        if self.is_text or self.possible_marks or not self.example:
            return []
        is_word = np.array([not ANY_NUMBER.fullmatch(w) for w in self.numerals.split("\0")[1:-1]])
        is_minority = is_word[self.codes[self.codes >= 0]].mean() <= 0.5
        return np.flatnonzero(is_word).tolist() if is_minority else []

    def where(self, place: int) -> str:
        """A word and its lines, for a message."""
        return f"{quoted(self.words[place])} on {on_lines(self.lines[self.codes == place])}"

    def first_with(self, pattern: str) -> str:
        """The first word that holds this pattern, and its lines; or "" if none does."""
        found = re.search(pattern, self.numerals)
        return self.where(self.numerals.count("\0", 0, found.end()) - 1) if found else ""


def tidy(cells: Iterable[Any], mark: str = ".") -> list[str]:
    """Cells as text, without differences that nobody sees: padding, odd spaces, split accents."""
    words = list(cells)
    if pd.api.types.infer_dtype(words) != "string":
        words = [as_text(cell, mark) for cell in words]
    joined = "\0".join(words)
    clean = " ".join(normalize("NFC", joined).replace("\u200b", "").replace("\ufeff", "").split())
    clean = clean.replace(" \0", "\0").replace("\0 ", "\0")
    return words if clean == joined else clean.split("\0")


def evident_marks(columns: Iterable[Words]) -> str:
    """The decimal marks of the columns that have only one reading."""
    return "".join({decimal_mark(each, None, "") for each in columns if each.used_marks})


def values_of(column: Words, decimal: str | None, evident: str | None, notes: list[str]) -> Any:
    """A value for each word. `evident` is the file's decimal mark, or None if a point is likely."""
    name, words, numerals = column.name, column.words, column.numerals
    if column.is_text:  # a model takes categories as they are, even Low beside low
        return pd.Categorical(words) if look_alikes(words) else _texts(words)
    if not column.used_marks and column.example and re.search(IDENTIFIER, numerals):
        notes.append(f"{name!r} is kept as text, to keep its leading zeros or many digits.")
    elif mark := decimal_mark(column, decimal, evident):
        if "%" in numerals:
            notes.append(f"{name!r} holds percentages. As in a spreadsheet, 5% is read as 0.05.")
        elif not decimal and evident is None and column.used_marks:
            notes.append(f"{name!r} is read as decimals. If '.' marks thousands, pass decimal=','.")
        plain = numerals.translate(str.maketrans(mark, ".", " '" + OTHER_MARK[mark]))
        return whole_if_possible(np.array(plain.replace("%", "e-2").split("\0")[1:-1], float))
    elif (dates := _dates(column)) is not None:
        return dates
    elif column.example:
        notes.append(f"{name!r} is read as text, {_why_text(column)}")
    if _may_look_alike(words) and (pair := " but ".join(map(column.where, look_alikes(words)))):
        notes.append(f"{name!r} has {pair}. If they are one group, spell them alike.")
    return _texts(words)


def _may_look_alike(words: list[str]) -> bool:
    """False for the usual ids, which have no point, and no letter in both of its cases."""
    text = "".join(words)
    has_both_cases = any(each in text and each.upper() in text for each in ascii_lowercase)
    return has_both_cases or "." in text or not text.isascii()


def _texts(words: Sequence[str]) -> Any:
    """In pandas' own type for text, which before version 3 is `object`."""
    return pd.Series(words, dtype="str").values


def _numerals(words: Iterable[str]) -> str:
    """The words, each between NULs, with full-width digits and typographic signs made plain."""
    joined = "\0".join(["", *words, ""])
    return (joined if joined.isascii() else joined.translate(PLAIN_SIGNS)).replace(" %", "%")


def _possible_marks(numerals: str) -> str:
    """The decimal marks with which every numeral makes sense. 5% beside 7 makes none."""
    marks = [mark for mark in ".," if re.fullmatch(f"\0(?:{NUMBER[mark]}\0)*+", numerals)]
    return "".join(marks) if numerals.count("%") in (0, numerals.count("\0") - 1) else ""


def _gaps_among(words: list[str], missing: set[str], is_text: bool) -> set[str]:
    """The words that mean no value. Which of the usual marks do depends on the other words."""
    found = (missing if is_text else missing | MISSING_AMONG_NUMBERS).intersection(words)
    if found <= missing:
        return found
    others = _numerals(word for word in words if word not in found)
    if others != "\0" and _possible_marks(others):
        return found
    are_grades = re.search("\0[-+/]+\0", others)  # -, +, ++
    return found & (missing | (MISSING - DASHES if are_grades else MISSING))


def decimal_mark(column: Words, decimal: str | None, evident: str | None) -> str:
    """The mark with which to read the column as numbers, or "" if there is no safe one."""
    possible, used = column.possible_marks, column.used_marks
    if decimal or not used:
        return (decimal or ".") if (decimal or ".") in possible else ""
    if possible == ".," and column.numerals.count(used) == len(column.words):
        return used if used == ("." if evident is None else evident) else ""
    if possible == ".,":  # beside 980, both 1,125 and 2.500 are doubtful in any file
        return used if used == evident == "." and not re.search(r"\.\d\d0", column.numerals) else ""
    is_clear = used == possible or ("," in used and re.search(r"[.,]\d{3}[.,]", column.numerals))
    return possible if is_clear else ""


def whole_if_possible(values: Any) -> Any:
    """Floats as integers, if that loses nothing."""
    is_whole = all(map(float.is_integer, values)) and (abs(values) < LARGEST_EXACT).all()
    return values.astype(np.int64) if is_whole else values


def _dates(column: Words) -> Any:
    """None unless every word is a day that exists."""
    if not re.fullmatch(ISO_DATES, column.numerals):
        return None
    dates = pd.to_datetime(column.words, format="ISO8601", errors="coerce", cache=False)
    return None if dates.hasnans else dates.array


def _why_text(column: Words) -> str:
    """Why a column that looks like numbers is text. Doubt about the decimal mark is an error."""
    if strays := column.strays[:3]:
        return (
            f"since among its numbers it has {'; '.join(map(column.where, strays))}. Correct the "
            f"cell or, if it means 'no value', pass missing=[{quoted(column.words[strays[0]])}]."
        )
    used, numerals = column.used_marks, column.numerals.split("\0")[1:-1]
    if "%" in column.numerals or not all(map(ANY_NUMBER.fullmatch, numerals)):
        example = column.first_with(f"(?!\0(?:{ANY_NUMBER.pattern})\0){NUMBER_LIKE}")
        advice = "Write numbers without units, and dates like 2024-01-31."
        return f"but has {example or column.example}. {advice}"
    examples = " and ".join(dict.fromkeys(column.first_with(f"[{mark}]") for mark in used))
    raise DataError(
        f"{column.name!r} has {examples}, where '{used}' could mark decimals or thousands. "
        f"Pass decimal='{used}' for decimals, or decimal='{OTHER_MARK[used]}' for thousands."
        if column.possible_marks == ".,"
        else f"{column.name!r} has {examples}, which leaves the decimal mark in doubt. Write every "
        f"number with the same one, and name it with decimal=; or pass text=[{column.name!r}]."
    )
