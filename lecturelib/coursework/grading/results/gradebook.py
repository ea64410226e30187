"""The gradebook, as CSV for programs and as xlsx for people."""

from collections.abc import Sequence
from pathlib import Path

from lecturelib.coursework.grading.marks.outcome import Outcome
from lecturelib.coursework.grading.spreadsheets import Row, write_csv, write_xlsx
from lecturelib.coursework.homework.assignment import Assignment

WIDTHS = {"student_id": 16, "student_name": 24, "status": 44}
HEADINGS = {
    "student_id": "Student id",
    "student_name": "Name",
    "total": "Total",
    "max_total": "Out of",
    "status": "Status",
    "auto_total": "Automatic points",
}


def write_gradebook(folder: Path, assignment: Assignment, outcomes: Sequence[Outcome]) -> None:
    """A row for each entry. A mark that is not known is empty, never 0."""
    rows = [_row(outcome, assignment) for outcome in outcomes]
    titles = {
        item.exercise.id: f"{number}. {item.exercise.question.title} (of {item.points:g})"
        for number, item in enumerate(assignment.items, start=1)
    }
    columns = ["student_id", "status", *titles, "auto_total", "total", "max_total", "student_name"]
    headings = HEADINGS | titles
    if not any(outcome.entry.name for outcome in outcomes):
        columns.remove("student_name")
        del headings["student_name"]
    write_csv(folder / "gradebook.csv", columns, rows)
    widths = {heading: WIDTHS.get(column, 17) for column, heading in headings.items()}
    readable = [{heading: row.get(column) for column, heading in headings.items()} for row in rows]
    write_xlsx(folder / "gradebook.xlsx", widths, readable)


def _row(outcome: Outcome, assignment: Assignment) -> Row:
    return {
        "student_id": outcome.entry.label,
        "student_name": outcome.entry.name,
        "status": outcome.status,
        **{part.item.exercise.id: part.points for part in outcome.parts},
        "auto_total": outcome.auto_total,
        "total": outcome.total,
        "max_total": assignment.points,
    }
