"""The class list, and which of its students a Moodle or Canvas sender is."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from lecturelib.coursework.grading.inbox.senders import Sender
from lecturelib.coursework.grading.spreadsheets import heading_key
from lecturelib.coursework.homework.dealer import standard_id
from lecturelib.foundations.errors import DataError, listing
from lecturelib.foundations.files.grid import Doubt
from lecturelib.foundations.files.reader import read_table

# Our own headings, then those of Moodle's and Canvas's exports. The first one present counts.
ID_COLUMNS = ["student_id", "id_number", "sis_user_id", "id"]
NUMBER_COLUMNS = {"Moodle": ["platform_id", "identifier"], "Canvas": ["platform_id", "id"]}
NAME_COLUMNS = ["name", "full_name", "student", "first_name", "last_name", "surname"]
USED = {*map(heading_key, [*ID_COLUMNS, *NAME_COLUMNS, *NUMBER_COLUMNS["Moodle"], "maximum_grade"])}
PARTICIPANT = re.compile(r"Participant (\d+)")  # a row of Moodle's grading worksheet


class Roster:
    """Each student has a key: their standard id, or `row 7` if their row has no usable one."""

    def __init__(self, rows: list[dict[str, str]]) -> None:
        self.ids: dict[str, str] = {}  # as they are spelled, in the rows' order
        self.names: dict[str, str] = {}
        self.faults: dict[str, str] = {}  # why a student can get no mark
        self.participants: dict[str, str] = {}  # the numbers in Moodle's grading worksheet
        self.free: set[str] = set()  # those who need no id there, and may type one of their choice
        self.known_as: dict[str, set[str]] = defaultdict(set)  # the keys for a name or number
        distinct = {tuple(row.values()): row for row in rows}
        for number, row in enumerate(distinct.values(), start=1):
            self._add(row, f"row {number}")

    def candidates(self, sender: Sender) -> set[str]:
        """The students who may be this sender: none, one, or several who share a name."""
        by_number = self.known_as.get(f"{sender.platform} {standard_id(sender.number)}")
        return by_number or self.named(sender)

    def named(self, sender: Sender) -> set[str]:
        """The students who have this sender's name."""
        return self.known_as.get("".join(_words(sender.name)), set())

    def _add(self, row: dict[str, str], spare_key: str) -> None:
        column = _id_column(row)
        spelling, name = row.get(column, "").strip(), " ".join(_cells(row, NAME_COLUMNS)).strip()
        key, aliases = standard_id(spelling), [*_numbers(row, column), *_names(row)]
        participant = PARTICIPANT.fullmatch(row.get("identifier", "").strip())
        if participant and not key:  # with no id to confirm it, a name could be a namesake's
            key, spelling, aliases = spare_key, "", _numbers(row, column)
            self.free.add(key)
        elif fault := self._fault(spelling, name):
            key, spelling, self.faults[spare_key] = spare_key, "", fault
        self.ids[key], self.names[key] = spelling, name
        if participant:
            self.participants[key] = participant[1]
        for alias in aliases:
            self.known_as[alias].add(key)

    def _fault(self, spelling: str, name: str) -> str:
        key = standard_id(spelling)
        if not key:
            return f"the roster has no id for {name or 'this row'}"
        if re.fullmatch(r"\d([.,]\d+)?e\+\d+", key):
            return f"a spreadsheet has rounded the roster's id '{spelling}': export it again"
        if key in self.ids:  # which stops the earlier row too
            self.faults[key] = f"two rows of the roster have the id '{self.ids[key]}'"
        return self.faults.get(key, "")


def read_roster(path: Path) -> list[dict[str, str]]:
    """The rows for `Roster`, from a table with a row for each student."""
    try:
        table = read_table(path, text=True)
    except Doubt as doubt:  # its advice names options that the command lacks
        raise DataError(doubt.problem) from None
    headings = list(map(heading_key, table.columns))
    if not (column := _id_column(headings)) and "identifier" not in headings:
        raise DataError(
            f"{path.name}: Head the ids' column student_id, or download Moodle's grading "
            f"worksheet in English. The headings are {listing(table.columns)}."
        )
    if column and headings.count(column) > 1:
        raise DataError(f"{path.name}: Two columns are headed as the ids. Rename one.")
    if {"identifier", "group", "maximumgrade"} <= {*headings}:
        raise DataError(
            f"{path.name} is for group submissions, whose files do not show who sent them. "
            "Give a roster with a student_id column."
        )
    rows = [dict(zip(headings, row, strict=True)) for row in table.to_numpy().tolist()]
    rows = [_used_cells(row) for row in rows if not _is_canvas_extra(row)]
    if not (roster := Roster(rows)).ids.keys() - roster.faults.keys():
        reason = next(iter(roster.faults.values()), "it lists no students")
        raise DataError(f"{path.name} has no usable id: {reason}.")
    return rows


def _used_cells(row: dict[str, str]) -> dict[str, str]:
    """One empty cell is enough to make pandas save the id 123 as 123.0."""
    return {name: re.sub(r"^(\d+)[.,]0$", r"\1", row[name]) for name in row if name in USED}


def _is_canvas_extra(row: dict[str, str]) -> bool:
    """Canvas's export (lib/gradebook_exporter.rb) has rows of settings, and a test student."""
    name = set(_words(" ".join(_cells(row, NAME_COLUMNS))))
    is_nobody = not name and "sisloginid" in row and not row.get("id", "").strip()
    is_test_student = name == {"student", "test"} and bool({"sisloginid", "sisuserid"} & row.keys())
    return is_nobody or is_test_student or name == {"points", "possible"}


def _id_column(headings: Iterable[str]) -> str:
    return next((column for column in map(heading_key, ID_COLUMNS) if column in headings), "")


def _numbers(row: dict[str, str], id_column: str) -> list[str]:
    """The numbers by which the platforms know a student."""
    return [
        f"{platform} {standard_id(number)}"
        for platform, columns in NUMBER_COLUMNS.items()
        for cell in _cells(row, set(columns) - {id_column})
        for number in re.findall(r"\d+", cell)
    ]


def _names(row: dict[str, str]) -> list[str]:
    """The name with any of its words first."""
    names = _cells(row, NAME_COLUMNS)
    return [
        "".join(words[i:] + words[:i])
        for words in map(_words, [*names, " ".join(names)])
        for i in range(len(words))
    ]


def _cells(row: dict[str, str], columns: Iterable[str]) -> list[str]:
    return [row[column] for column in map(heading_key, columns) if column in row]


def _words(name: str) -> list[str]:
    """A name's words, without case or accents."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))
