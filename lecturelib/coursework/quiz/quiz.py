"""A whole quiz: a category of variants for each exercise, and what the teacher should know."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from lecturelib.coursework.display.statement import counted, data_tables, task
from lecturelib.coursework.exercises.exercise import Exercise, digest
from lecturelib.coursework.files import naming
from lecturelib.coursework.homework.assignment import Assignment, Item
from lecturelib.coursework.keys.key import Key, all_draws, first_key, seeds
from lecturelib.coursework.keys.problem import Problem
from lecturelib.coursework.quiz.moodle_xml import Category, documents
from lecturelib.coursework.quiz.questions import description, variant, written_part
from lecturelib.coursework.staging import staged
from lecturelib.foundations.errors import DataError
from lecturelib.foundations.progress import progress

TRIES = 3  # for each variant, since a draw may repeat another


@dataclass
class Quiz:
    """The categories in the quiz's order, and a remark on each exercise that needs one."""

    assignment: Assignment
    categories: list[Category] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @property
    def title(self) -> str:
        """The name of the category that holds the others."""
        return ", ".join(filter(None, [self.assignment.title, self.assignment.term]))

    @property
    def opening(self) -> list[Category]:
        """The due date and instructions, if any. Moodle cannot draw a description at random."""
        due = [f"Due: {self.assignment.due}"] if self.assignment.due else []
        lines = [*due, *self.assignment.instructions.splitlines()]
        return [Category([self.title], [description("Instructions", lines)])] if lines else []

    def add(self, label: str, questions: list[bytes]) -> None:
        """A further category. Its number keeps Moodle's list in order."""
        name = f"{len(self.categories) + 1:02} {label}"
        self.categories.append(Category([self.title, name], questions))


def make_quiz(assignment: Assignment, variants: int) -> Quiz:
    """The quiz, with up to this many variants of each exercise."""
    quiz = Quiz(assignment)
    with progress("Variants", variants * len(assignment.items)) as advance:
        for item in assignment.items:
            with naming(item.exercise.id):
                _add_exercise(quiz, item, variants, advance)
    if not quiz.categories:
        raise DataError(f"No exercise can be a quiz question. {' '.join(quiz.remarks)}")
    return quiz


def write_quiz(quiz: Quiz, folder: Path) -> list[Path]:
    """The files to import. Those left from a run with more variants are removed."""
    start, names = f"{quiz.assignment.name}-quiz-", []
    earlier = [path for path in folder.glob("*.xml") if path.name.startswith(start)]
    with staged(folder, earlier) as stage:
        for number, content in enumerate(documents(quiz.opening + quiz.categories), start=1):
            names.append(f"{start}{number}.xml")
            (stage / names[-1]).write_bytes(content)
    return [folder / name for name in names]


def draws(exercise: Exercise, assignment: Assignment, most: int) -> Iterator[Key]:
    """Keys for distinct data. Unless the data are fixed, the website shows none of them."""
    personal = exercise.question.is_personal
    published = all_draws(exercise) if personal and exercise.chapter else iter([])
    seen = {_appearance(key.problem) for key in published}
    for number in range(TRIES * most if personal else 1):
        owner = f"{assignment.name}/{assignment.term}/quiz {number}"  # no student's id has a space
        key = first_key(exercise, seeds(exercise.id, owner))
        if (appearance := _appearance(key.problem)) not in seen:
            seen.add(appearance)
            yield key


def _appearance(problem: Problem) -> str:
    """All that a student sees of a draw. Two that differ only in hidden values look the same."""
    if problem.question.figure_code:  # which is slow to draw, and may show hidden values
        return problem.fingerprint
    return digest(task(problem) + "".join(t.to_csv() for t in data_tables(problem).values()))


def _add_exercise(quiz: Quiz, item: Item, most: int, advance: Callable[[int], None]) -> None:
    exercise, title, questions = item.exercise, item.exercise.question.title, []
    if not exercise.question.has_function:
        for number, key in enumerate(islice(draws(exercise, quiz.assignment, most), most), start=1):
            questions.append(variant(key, f"{title}, variant {number:03}", quiz.assignment.hints))
            advance(1)
    advance(most - len(questions))
    quiz.remarks += [f"'{exercise.id}' {each}" for each in _remarks(item, len(questions), most)]
    if not questions:
        return
    written = len(exercise.rubrics) * item.share if exercise.question.judged else 0
    quiz.add(f"{title} ({counted(item.points - written, 'mark')})", questions)
    if written:
        quiz.add(f"{title}, written part ({counted(written, 'mark')})", [written_part(exercise)])


def _remarks(item: Item, found: int, wanted: int) -> Iterator[str]:
    exercise, left_out = item.exercise, f"({counted(item.points, 'mark')}) is left out"
    if exercise.question.has_function:
        yield f"{left_out}: it asks for a Python function, which Moodle cannot run."
    elif not found:
        yield f"{left_out}: the website shows all of its data, with their keys."
    elif not exercise.question.is_personal:
        shown = ", and the website has its solution" if exercise.chapter else ""
        yield f"is the same for every student{shown}."
    else:
        if found < wanted:
            yield f"has only {found} of {wanted} variants: its data allow few."
        if exercise.chapter and exercise.right_letters:
            yield "has the same right options in every variant, and the website shows them."
