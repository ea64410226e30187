"""The `homework` object inside a student's notebook. It records answers and never marks them."""

import sys
from dataclasses import asdict, replace
from datetime import UTC, datetime
from typing import Any, NamedTuple

from lecturelib.coursework.display.statement import Markdown, paragraphs, statement
from lecturelib.coursework.exercises.answers import Answer
from lecturelib.coursework.exercises.catalogue import find
from lecturelib.coursework.exercises.exercise import Question
from lecturelib.coursework.homework.assignment import Assignment
from lecturelib.coursework.homework.dealer import OLD_POOL, Dealer, standard_id
from lecturelib.coursework.homework.receipt import Shapes, receipt, shapes_of
from lecturelib.coursework.homework.record import Record
from lecturelib.coursework.keys.problem import Problem
from lecturelib.foundations.errors import DataError, require_choice

FORMAT = 2  # of the briefing. Format 1 had no number, no pool and no shapes.
NO_ID = (
    "**STUDENT_ID is empty, so these are not your data and nothing can be marked.** "
    "Fill it in at the top, then run every cell again."
)
CHANGED_ID = (
    "**STUDENT_ID has changed, but these are still the data of the old id and cannot be marked.** "
    "Run every cell again."
)
OTHER_VERSION = (
    "**Your lecturelib has another version of this exercise than the one that was set.** "
    "Install the version that your teacher uses, then run every cell again."
)


def briefing(assignment: Assignment) -> dict[str, Any]:
    """What a notebook must carry for `Homework`. It holds no key."""
    exercises = {}
    for exercise in (item.exercise for item in assignment.items):
        entry: dict[str, Any] = {"revision": exercise.revision}
        if trial := assignment.trials.get(exercise.id):
            entry |= {"pool": trial.pool, "suitable": hex(trial.suitable), "shapes": trial.shapes}
            question = exercise.question
            entry |= asdict(question if assignment.hints else replace(question, hint=""))
        exercises[exercise.id] = entry
    names = {"assignment": assignment.name, "term": assignment.term}
    return {"format": FORMAT, **names, "hints": assignment.hints, "exercises": exercises}


class Dealt(NamedTuple):
    """A student's problem, the revision that it comes from, and the shapes of its answers."""

    problem: Problem
    revision: str
    shapes: Shapes


class Homework:
    """One student's homework. The notebook that `lecturelib assign` writes makes it."""

    def __init__(self, student: object, briefing: dict[str, Any]) -> None:
        if briefing.get("format", 1) > FORMAT:
            raise DataError(
                "This homework needs a newer lecturelib. Install your teacher's version."
            )
        self._student = str(student).strip()
        self._dealer = Dealer(briefing["assignment"], briefing["term"])
        self._set, self._hints = briefing["exercises"], briefing.get("hints", True)
        self._drawn: dict[str, Dealt] = {}

    def exercise(self, name: str) -> Markdown:
        """Show an exercise with this student's data."""
        return statement(self._dealt(name).problem, self._warning(name), self._hints)

    def given(self, name: str) -> Any:
        """This student's data for an exercise: one value, or a tuple of several."""
        return self._dealt(name).problem.given()

    def record(self, name: str, /, **answers: Any) -> None:
        """Keep the answers in the cell's output, and say what was kept."""
        from IPython.display import display  # lecturelib itself needs no Jupyter

        record, (problem, _, shapes) = self.recorded(name, answers), self._dealt(name)
        text = paragraphs(self._warning(name), receipt(record, problem.question, shapes))
        display(record.as_output(text), raw=True)  # type: ignore[no-untyped-call]

    def recorded(self, name: str, answers: dict[str, Any]) -> Record:
        """The record of these answers."""
        problem, revision, _ = self._dealt(name)
        return Record(
            assignment=self._dealer.assignment,
            term=self._dealer.term,
            student=self._student,
            exercise=name,
            revision=revision,
            data=problem.fingerprint,
            asked=problem.question.asked,
            time=datetime.now(UTC).isoformat(),
            answers=problem.recorded(answers),
        )

    def _dealt(self, name: str) -> Dealt:
        require_choice("exercise", name, list(self._set))
        if name not in self._drawn:
            draw = self._private if "suitable" in self._set[name] else self._from_bank
            self._drawn[name] = draw(name)
        return self._drawn[name]

    def _from_bank(self, name: str) -> Dealt:
        key = self._dealer.key(find(name), self._student)
        return Dealt(key.problem, key.exercise.revision, shapes_of(key))

    def _private(self, name: str) -> Dealt:
        entry = dict(self._set[name])
        revision, shapes = entry.pop("revision"), entry.pop("shapes", {})
        pool, suitable = entry.pop("pool", OLD_POOL), int(entry.pop("suitable"), 16)
        entry["answers"] = tuple(Answer(**each) for each in entry["answers"])
        problem = self._dealer.private_problem(Question(**entry), self._student, pool, suitable)
        return Dealt(problem, revision, shapes)

    def _warning(self, name: str) -> str:
        in_notebook = getattr(sys.modules["__main__"], "STUDENT_ID", self._student)
        if standard_id(in_notebook) != standard_id(self._student):
            return CHANGED_ID
        if not standard_id(self._student):
            return NO_ID
        return OTHER_VERSION if self._dealt(name).revision != self._set[name]["revision"] else ""
