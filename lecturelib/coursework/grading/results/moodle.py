"""The two files that a Moodle assignment takes back: its worksheet, and a zip of feedback pages.

Moodle skips in silence a row or a page that it cannot place, so such marks are reported here.
"""

from collections import Counter
from collections.abc import Mapping
from math import inf
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from lecturelib.coursework.grading.inbox.identity import Entry
from lecturelib.coursework.grading.inbox.roster import PARTICIPANT, Roster
from lecturelib.coursework.grading.marks.outcome import Outcome
from lecturelib.coursework.grading.spreadsheets import Row, write_csv
from lecturelib.foundations.errors import listing

WORKSHEET, FEEDBACK = UPLOADS = "moodle-worksheet.csv", "moodle-feedback.zip"
# Without a column of feedback comments, those typed in Moodle stay.
COLUMNS = ["Identifier", "Full name", "Grade", "Last modified (grade)"]


def write_uploads(
    folder: Path, rows: list[dict[str, str]], points: float, pages: Mapping[str, Outcome]
) -> list[str]:
    """Write both if the roster's rows are a grading worksheet. Gives what to tell the teacher."""
    roster = Roster(rows)
    if not roster.participants:
        return []
    if not (maximum := _maximum(rows)):
        return [
            "There are no files for Moodle, because the roster has no single Maximum Grade. Set "
            "the assignment's grade type to Point, and download its worksheet again."
        ]
    numbers = {page: _number(each.entry, roster) for page, each in pages.items() if each.parts}
    claims = Counter(numbers.values())
    totals = {page: total for page, each in pages.items() if (total := each.total) is not None}
    ready = {page: numbers[page] for page in totals if numbers[page] and claims[numbers[page]] == 1}
    marks = [_row(ready[p], pages[p].entry, totals[p] / points * maximum) for p in ready]
    write_csv(folder / WORKSHEET, COLUMNS, marks)
    _write_feedback(folder, ready)
    unplaced = [pages[page].entry for page, number in numbers.items() if not number]
    rivals = [pages[page].entry for page, n in numbers.items() if n and claims[n] > 1]
    return [*_omissions(unplaced, rivals), _summary(len(ready), len(roster.participants), maximum)]


def _maximum(rows: list[dict[str, str]]) -> float:
    """The assignment's maximum, or 0 if the worksheet does not tell."""
    cells = [row.get("maximumgrade", "") for row in rows if PARTICIPANT.search(row["identifier"])]
    try:
        (maximum,) = {float(cell.replace(",", ".")) for cell in cells if cell.strip()}
    except ValueError:  # there is none, or several, or one is no number
        return 0
    return maximum if 0 < maximum < inf else 0


def _number(entry: Entry, roster: Roster) -> str:
    """The entry's participant. A sender who is not in the worksheet gets nobody else's row."""
    number, sender = roster.participants.get(entry.key, ""), entry.sender
    return "" if sender and sender.platform == "Moodle" and sender.number != number else number


def _row(number: str, entry: Entry, grade: float) -> Row:
    cells = f"Participant {number}", entry.name, round(grade, 5), "never"
    return dict(zip(COLUMNS, cells, strict=True))


def _write_feedback(folder: Path, numbers: Mapping[str, str]) -> None:
    """Moodle reads only the number in a folder's name."""
    with ZipFile(folder / FEEDBACK, "w") as archive:
        for page, number in numbers.items():
            name = ZipInfo(f"Participant_{number}_assignsubmission_file/feedback.html")
            archive.writestr(name, (folder / "feedback" / page).read_bytes(), ZIP_DEFLATED)


def _omissions(unplaced: list[Entry], rivals: list[Entry]) -> list[str]:
    causes = {
        "The worksheet has no such sender. Download this assignment's worksheet again, and give "
        "it as --roster.": [entry for entry in unplaced if entry.sender],
        "Nothing shows whose row it is. Rename the file like Name_12_assignsubmission_file.ipynb, "
        "with the student's name and participant number from the worksheet, and grade it again.": [
            entry for entry in unplaced if not entry.sender
        ],
        "One student has several marks. Choose one with --leave-out.": rivals,
    }
    return [
        f"Left out of the files for Moodle: {listing([entry.origin for entry in entries])}. {cause}"
        for cause, entries in causes.items()
        if entries
    ]


def _summary(marks: int, students: int, maximum: float) -> str:
    if not marks:
        return "No mark is ready for Moodle yet."
    return (
        f"For Moodle, upload {WORKSHEET} and then {FEEDBACK}. They hold the marks of {marks} of "
        f"the {students} students, out of {maximum:g}."
    )
