"""The papers and their marking keys. Each is one HTML file that needs nothing else."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from string import ascii_uppercase

import numpy as np

from lecturelib.coursework.display.markup import templates
from lecturelib.coursework.display.solution import rounded, working
from lecturelib.coursework.display.statement import counted, options, task
from lecturelib.coursework.display.typeset import typeset
from lecturelib.coursework.exams.on_paper import as_printed, obstacle
from lecturelib.coursework.exams.versions import Sitting
from lecturelib.coursework.exercises.answers import Answer
from lecturelib.coursework.exercises.exercise import digest
from lecturelib.coursework.files import naming
from lecturelib.coursework.homework.assignment import Assignment
from lecturelib.coursework.keys.key import Key, book_key
from lecturelib.coursework.keys.problem import Problem
from lecturelib.coursework.keys.rules import Rule, rules, usual_mistakes
from lecturelib.coursework.staging import staged
from lecturelib.foundations.errors import DataError

FOLDERS = {"paper": "papers", "key": "keys"}

_TEMPLATES = templates(Path(__file__).with_name("templates"))
_TEMPLATES.filters.update(typeset=typeset, points=counted)
_TEMPLATES.globals.update(options=options, rounded=rounded)


@dataclass(frozen=True)
class Printed:
    """One question of one version. Its texts are Markdown."""

    key: Key
    points: float

    @cached_property
    def problem(self) -> Problem:
        """What is asked."""
        return as_printed(self.key)

    @property
    def task(self) -> str:
        """The statement, with its figure and data."""
        return task(self.problem)

    @property
    def working(self) -> str:
        """The worked solution, as HTML."""
        return "".join(working(self.key, typeset))

    def shape(self, answer: Answer) -> str:
        """Which sort of box a computed answer needs."""
        return ("number", "vector", "matrix")[min(np.ndim(self.key.right[answer.name]), 2)]

    def usual_mistakes(self, answer: Answer) -> list[Rule]:
        """The wrong values that the exercise knows, each with its cause."""
        return usual_mistakes(list(rules(self.key, answer)))


def write_exam(folder: Path, assignment: Assignment, versions: int) -> list[int]:
    """Write a paper and a key for each version. Gives the questions that some versions share."""
    _require_on_paper(assignment)
    sitting = Sitting.of(folder, assignment)
    keys = [(sitting.keys(item.exercise), item.points) for item in assignment.items]
    papers = {
        letter: [Printed(next(each), points) for each, points in keys]
        for letter in ascii_uppercase[:versions]
    }
    outdated = [path for name in FOLDERS.values() for path in folder.glob(f"{name}/*.html")]
    pages = dict(page for each in papers.items() for page in _pages(assignment, *each))
    with staged(folder, outdated) as stage:
        sitting.write(stage)
        for name, page in pages.items():
            (stage / name).parent.mkdir(exist_ok=True)
            (stage / name).write_text(page, encoding="utf-8")
    data = [set(map(_data, questions)) for questions in zip(*papers.values(), strict=True)]
    return [number for number, each in enumerate(data, start=1) if len(each) < versions]


def _require_on_paper(assignment: Assignment) -> None:
    reasons = {item.exercise.id: obstacle(book_key(item.exercise)) for item in assignment.items}
    if refused := [f"  {name}: {reason}" for name, reason in reasons.items() if reason]:
        raise DataError(
            "Nothing was written, because these cannot be done with a calculator:\n"
            + "\n".join(refused)
            + "\nTake them out, or give each a section '## On paper' that prints what it needs. "
            "`lecturelib exam --list` names the exercises that can be set."
        )


def _pages(
    assignment: Assignment, letter: str, questions: Sequence[Printed]
) -> Iterator[tuple[str, str]]:
    code = digest(ascii([(each.key.exercise.id, _data(each)) for each in questions]))[:4]

    def each_question(template: str) -> Iterator[str]:
        for number, printed in enumerate(questions, start=1):
            with naming(printed.key.exercise.id):
                yield _render(template, number=number, printed=printed)

    values = {"assignment": assignment, "letter": letter, "code": code, "each": each_question}
    for sort, folder in FOLDERS.items():
        yield f"{folder}/{assignment.name}-{sort}-{letter}.html", _render(f"{sort}.html", **values)


def _render(template: str, **values: object) -> str:
    try:
        return _TEMPLATES.get_template(template).render(values)
    except DataError:
        raise
    except Exception as error:  # the fields and blocks of an exercise are its author's own Python
        raise DataError(f"Its code stopped with {error!r}.") from error


def _data(printed: Printed) -> str:
    return printed.key.problem.fingerprint
