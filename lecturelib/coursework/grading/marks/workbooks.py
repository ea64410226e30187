"""The two sorts of workbook in which marks are given: their names, columns and rows."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from lecturelib.coursework.display import statement
from lecturelib.coursework.display.prose import filled
from lecturelib.coursework.display.statement import paragraphs
from lecturelib.coursework.display.typeset import plain_text
from lecturelib.coursework.exercises.exercise import prose_of
from lecturelib.coursework.grading.marks.outcome import Task, cell_text
from lecturelib.coursework.grading.spreadsheets import Row, write_xlsx
from lecturelib.coursework.keys.key import Key
from lecturelib.coursework.keys.verdict import Verdict
from lecturelib.foundations.errors import DataError

WHO = {"student_id": 14, "name": 16, "exercise": 16, "answer": 13}
LAST = {"note": 28, "code": 34}


@dataclass(frozen=True)
class Layout:
    """A sort of workbook. `says` is the column whose words go on the student's page."""

    stem: str
    widths: dict[str, int]
    says: str

    def free_name(self, taken: Sequence[Path], marker: str) -> str:
        """The first name of this marker's workbooks that is not in use."""
        stem, used = self.stem_of(marker), {path.name.lower() for path in taken}
        names = (f"{stem}.xlsx" if number == 1 else f"{stem}-{number}.xlsx" for number in count(1))
        return next(name for name in names if name not in used)

    def stem_of(self, marker: str) -> str:
        """How the names of this marker's workbooks begin."""
        return f"{self.stem}-{marker}" if marker else self.stem

    def write(self, path: Path, marks: Sequence[tuple[Task, float | str]]) -> None:
        """A row for each task, with any mark that it once had."""
        rows = {task.code: self._row(task, mark) for task, mark in marks}  # twin files share a row
        write_xlsx(path, self.widths, list(rows.values()), ("mark", self.says), ["solution"])

    def _row(self, task: Task, mark: float | str) -> Row:
        row = {column: getattr(task, column, "") for column in self.widths} | {"key": ""}
        if task.key:
            row["key"] = _key_text(task.key, task.verdicts)
        if task.automatic is not None:
            row["automatic"] = round(task.automatic, 2)
            comments = dict.fromkeys(each.comment for each in task.verdicts)
            row["feedback"] = " ".join(comments).strip()
        elif task.key:
            row |= {"question": _question_text(task.key), "solution": _solution_text(task.key)}
        return row | {"mark": mark, self.says: task.comment}


MARKING = Layout(
    "marking",
    {**WHO, "question": 52, "key": 26, "text": 46, "rubric": 40, "out_of": 10, "mark": 9}
    | {"comment": 30, **LAST, "solution": 110},
    says="comment",
)
OVERRIDES = Layout(
    "overrides",
    {**WHO, "exercise": 30, "text": 30, "key": 40, "feedback": 44, "automatic": 13, "out_of": 10}
    | {"mark": 9, "reason": 36, **LAST},
    says="reason",
)


def marker_names(typed: str) -> list[str]:
    """The names between commas, as they stand in the names of files.

    >>> marker_names("Eva, Jan Novák")
    ['eva', 'jan-novák']
    """
    names = ["-".join(name.lower().split()) for name in typed.split(",") if name.strip()]
    for name in names:
        if not re.fullmatch(r"[^\W\d_][\w-]{0,29}", name) or names.count(name) > 1:
            raise DataError(
                f"'{name}' cannot name a marker. Give different names, each of up to 30 letters, "
                'such as --markers "Eva, Jan".'
            )
    return names


def allot(tasks: Sequence[Task], markers: Sequence[str], shares: dict[str, str]) -> None:
    """Note in `shares` who marks each task that has no marker yet.

    Each marker takes an equal run of the tasks, and so as few questions as possible. A late answer
    goes to one of those who already mark its question.
    """
    loads: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for task in tasks:
        if task.place in shares:
            loads[task.exercise, task.answer][shares[task.place]] += 1
    new = [task for task in tasks if task.place not in shares]
    for number, task in enumerate(new):
        marker = markers[number * len(markers) // len(new)]
        if load := loads[task.exercise, task.answer]:
            marker = min(load, key=load.__getitem__)
            load[marker] += 1
        shares[task.place] = marker


def _question_text(key: Key) -> str:
    """The question with this student's numbers. Its figure is described, and not drawn."""
    question = key.problem.question
    problem = replace(key.problem, question=replace(question, figure_code=""))
    figure = f"Figure: {question.figure_text}" if question.figure_code else ""
    return _shown_if_possible(
        lambda: paragraphs(statement.task(problem), figure, statement.choices(problem))
    )


def _solution_text(key: Key) -> str:
    """The prose of the solution, with this student's numbers."""
    return _shown_if_possible(lambda: filled(prose_of(key.exercise.solution), key.variables))


def _key_text(key: Key, verdicts: Sequence[Verdict]) -> str:
    """A line for each right value, with the verdict on the student's."""
    said = {each.answer: f" (theirs is {each.outcome})" for each in verdicts}
    answers = key.problem.question.judged
    return "\n".join(
        f"{a.name}{said.get(a, '')}: {cell_text(a, key.right[a.name])}" for a in answers
    )


def _shown_if_possible(markdown: Callable[[], str]) -> str:
    """Prose may be edited after the homework is set, and a slip in it must not stop the marks."""
    try:
        return plain_text(markdown())
    except Exception as error:  # its fields are the teacher's own Python
        return f"This cannot be shown, because of a fault in the exercise's file: {error}"
