"""An entry's marks and status: the automatic points, and the tasks that await the teacher."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from lecturelib.coursework.display.prose import shown
from lecturelib.coursework.exercises.answers import MOST_CHARACTERS, Answer
from lecturelib.coursework.exercises.exercise import digest
from lecturelib.coursework.files import printable
from lecturelib.coursework.grading.inbox.identity import Entry
from lecturelib.coursework.homework.assignment import Item
from lecturelib.coursework.homework.dealer import standard_id
from lecturelib.coursework.homework.record import Record
from lecturelib.coursework.keys.key import Key
from lecturelib.coursework.keys.verdict import Verdict


@dataclass
class Task:
    """One thing to mark, worth `points`. `HandMarks` fills in the last four fields."""

    student_id: str
    name: str
    exercise: str
    answer: str
    text: str
    points: float
    rubric: str = ""
    basis: str = ""  # a fingerprint of what the mark is given for, where the text does not tell
    key: Key | None = None
    verdicts: list[Verdict] = field(default_factory=list)  # on all the exercise's answers
    automatic: float | None = None  # the mark that stands unless the teacher gives another
    earned: float | None = None
    comment: str = ""
    note: str = ""  # why a mark that the teacher gave does not count
    workbook: str = ""  # in which its row stands

    @property
    def out_of(self) -> float:
        """The full mark, as the sheet shows it."""
        return max(round(self.points, 2), 0.01)

    @property
    def is_waiting(self) -> bool:
        """Whether it has no mark yet. An override that does not count must be mended first."""
        return self.earned is None and (self.automatic is None or bool(self.note))

    @cached_property
    def place(self) -> str:
        """The first half of its code."""
        return place_code(self.student_id, self.exercise, self.answer)

    @cached_property
    def code(self) -> str:
        """Ties a mark to the very text that it was given for: `place-text`."""
        return f"{self.place}-t{digest(ascii([self.text, self.out_of, self.basis]))}"


def place_code(student: str, exercise: str, answer: str) -> str:
    """The first half of a task's code, which stays when the student changes their text."""
    return f"p{digest(ascii([standard_id(student), exercise, answer]))}"


def judged_tasks(entry: Entry, item: Item, key: Key, verdicts: list[Verdict]) -> list[Task]:
    """A task for each written answer, and one for all the automatic marks together."""

    def task(answer: str, text: str, points: float) -> Task:
        who = entry.student_id, entry.name, item.exercise.id
        return Task(*who, answer, printable(text), points, key=key, verdicts=verdicts)

    tasks = [task(v.answer.name, v.value, item.share) for v in verdicts if v.outcome == "written"]
    for each in tasks:
        each.rubric = item.exercise.rubrics[each.answer]
    if judged := [each for each in verdicts if each.answer.kind != "text"]:
        given = "\n".join(f"{v.answer.name}: {cell_text(v.answer, v.value)}" for v in judged)
        override = task("(automatic)", given, item.share * len(judged))
        override.automatic = item.share * sum(each.outcome == "right" for each in judged)
        override.basis = digest(ascii([each.value for each in judged]))
        tasks.append(override)
    return tasks


def cell_text(answer: Answer, value: Any) -> str:
    """An answer's value, for a cell of a workbook."""
    if value is None:
        return "none"
    if answer.kind == "function":
        return "a function"
    if np.ndim(value) == 2:
        return "".join(f"\n  [{shown(row)}]" for row in value)
    return shown(value)


def whole_task(entry: Entry, item: Item, records: list[Record], reason: str, basis: str) -> Task:
    """An exercise that could not be marked, with whatever was recorded for it."""
    recorded = json.dumps(records[-1].answers, ensure_ascii=False) if records else ""
    text = printable(recorded[:MOST_CHARACTERS])
    rubric = f"Mark this exercise from the notebook, because {reason}."
    who = entry.student_id, entry.name, item.exercise.id
    return Task(*who, "(all)", text, item.points, rubric, basis)


@dataclass(frozen=True)
class Part:
    """One exercise of one notebook: its verdicts, or the `reason` why it has none."""

    item: Item
    verdicts: list[Verdict]
    tasks: list[Task]
    reason: str = ""
    remark: str = ""  # anything unusual that did not stop the marking

    @property
    def override(self) -> Task | None:
        """The task by which the teacher may replace the automatic points."""
        return next((task for task in self.tasks if task.automatic is not None), None)

    @property
    def automatic(self) -> float:
        """The points for the answers that are marked automatically, after any override."""
        if (task := self.override) is None:
            return 0
        return (task.automatic or 0) if task.earned is None else task.earned

    @cached_property
    def points(self) -> float | None:
        """The exercise's mark, or None while any of it is pending. Ask only after `HandMarks`."""
        if any(task.is_waiting for task in self.tasks):
            return None
        by_hand = [task.earned or 0 for task in self.tasks if task.automatic is None]
        return round(self.automatic + sum(by_hand), 2)


@dataclass(frozen=True)
class Outcome:
    """All that is known of one entry. It has either a `reason` or `parts`."""

    entry: Entry
    reason: str = ""
    parts: list[Part] = field(default_factory=list)
    revised: list[str] = field(default_factory=list)  # exercises changed since it was made

    @property
    def tasks(self) -> list[Task]:
        """What the teacher marks by hand, or may override."""
        return [task for part in self.parts for task in part.tasks]

    @property
    def auto_total(self) -> float | None:
        """The points for the answers that are marked automatically."""
        return None if self.reason else round(sum(part.automatic for part in self.parts), 2)

    @cached_property
    def total(self) -> float | None:
        """All the points, once nothing is pending."""
        points = [part.points for part in self.parts if part.points is not None]
        return None if self.reason or len(points) < len(self.parts) else round(sum(points), 2)

    @property
    def state(self) -> str:
        """The first words of the status."""
        if self.reason:
            return "not graded"
        return "pending" if self.total is None else "graded"

    @cached_property
    def concerns(self) -> list[str]:
        """What the teacher should know, beyond that written answers await marks."""
        concerns = [self.reason] if self.reason else []
        for part in self.parts:
            notes = [part.reason, part.remark, *(task.note for task in part.tasks)]
            concerns += [f"{part.item.exercise.id}: {note}" for note in notes if note]
        if self.is_blank:
            concerns.append("every answer is blank")
        if self.file_to_open:
            concerns.append(f"file {self.file_to_open}")
        return concerns + self.entry.flags

    @property
    def file_to_open(self) -> str:
        """The label of the student's file, if the teacher has cause to look at it."""
        is_to_open = self.reason or self.is_blank or any(part.reason for part in self.parts)
        file = self.entry.submission
        return file.label if file and (is_to_open or self.entry.disputed) else ""

    @property
    def is_blank(self) -> bool:
        """It may be the copy that was handed out, sent by mistake."""
        return {each.outcome for part in self.parts for each in part.verdicts} == {"blank"}

    @property
    def status(self) -> str:
        """The gradebook's account of this entry."""
        waiting = sum(task.is_waiting for task in self.tasks)
        details = [f"{waiting} to mark by hand", *self.concerns] if waiting else self.concerns
        return f"{self.state}: {'; '.join(details)}" if details else self.state


def waiting(outcomes: Iterable[Outcome]) -> dict[str, int]:
    """How many marks are missing in each workbook."""
    counts = Counter(task.workbook for each in outcomes for task in each.tasks if task.is_waiting)
    return dict(sorted(counts.items()))
