"""The numbers of each version.

They come from a random seed that only the teacher's folder holds. Were they to follow from the
exam's name and term, a student could write the same papers and keys at home.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from secrets import token_hex

from lecturelib.coursework.exercises.exercise import Exercise
from lecturelib.coursework.files import read_stored, write_stored
from lecturelib.coursework.homework.assignment import Assignment, term_phrase
from lecturelib.coursework.keys.key import Key, book_key, first_key, seeds
from lecturelib.foundations.errors import DataError

STORED = "seed.json"
FORMAT = 1
TRIES = 8  # draws for a version, of which the one with the most answers of its own is taken


@dataclass(frozen=True)
class Sitting:
    """What a folder keeps, so that it gives the same papers again. This is the stored format."""

    assignment: str
    term: str
    seed: str

    @classmethod
    def of(cls, folder: Path, assignment: Assignment) -> "Sitting":
        """The folder's own, or a new one."""
        new = {"assignment": assignment.name, "term": assignment.term, "seed": token_hex(16)}
        stored = read_stored(folder / STORED, FORMAT)
        found = cls(**{name: stored.get(name, value) for name, value in new.items()})
        if (found.assignment, found.term) != (assignment.name, assignment.term):
            raise DataError(
                f"{folder} holds the exam '{found.assignment}' with {term_phrase(found.term)}. "
                "Choose another folder with -o, or give that exam and term."
            )
        return found

    def write(self, folder: Path) -> None:
        """Keep it in the folder."""
        write_stored(folder / STORED, FORMAT, vars(self))

    def keys(self, exercise: Exercise) -> Iterator[Key]:
        """A key for each version in turn, unlike the book's and the earlier ones if it can be."""
        seen = [book_key(exercise)]
        for version in count():
            if exercise.question.is_personal:
                seen.append(self._freshest(exercise, version, seen))
            yield seen[-1]

    def _freshest(self, exercise: Exercise, version: int, seen: list[Key]) -> Key:
        tried = []
        for attempt in range(TRIES):
            key = first_key(exercise, seeds(exercise.id, f"{self.seed}/{version}/{attempt}"))
            tried.append((max(_shared(key, other) for other in seen), key))
            if not tried[-1][0]:
                break
        return min(tried, key=lambda each: each[0])[1]


def _shared(key: Key, other: Key) -> int:
    """How many answers could be copied from the other."""
    answers = [each for each in key.problem.question.answers if each.is_computed]
    return sum(a.distance(other.right[a.name], key.right[a.name]) <= 1 for a in answers)
