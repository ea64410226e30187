"""Which data a student gets.

Notebook and grader try the same seeds in the same order, and take the first whose data suit the
exercise. Telling that takes the key, which a private exercise keeps from the notebook. So it takes
the first seed that meets `draw.require`. Where that would not do, its seeds come from a fixed pool,
and `assign` tells the notebook beforehand which of those suit.
"""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from lecturelib.coursework.exercises.exercise import Exercise, Question, digest
from lecturelib.coursework.keys.draw import Redraw
from lecturelib.coursework.keys.key import Key, any_key, first_key, key_of, seeds
from lecturelib.coursework.keys.problem import Problem
from lecturelib.foundations.errors import DataError

NO_POOL = 0
POOL = 10_000
OLD_POOL = 1000  # of every private exercise that was set with 0.1.0 or 0.2.0
MOST_RETRACED = 50  # seeds; nearly every student gets one of their first few


@dataclass(frozen=True)
class Dealer:
    """Deals out the data of one assignment and term."""

    assignment: str
    term: str

    def key(self, exercise: Exercise, student: str, pool: int = NO_POOL, had: str = "") -> Key:
        """A student's data, with their key. `had` is the fingerprint in their notebook."""
        if exercise.chapter is not None or pool:
            return first_key(exercise, self._seeds(exercise.id, student, pool), had)
        try:
            return key_of(exercise, self._first_drawn(exercise.question, student))
        except Redraw as redraw:
            raise DataError(f"the key fails on these data: {redraw}") from redraw

    def keys(self, exercise: Exercise, student: str, had: str) -> Iterator[Key]:
        """The student's key for each way in which the exercise may have been set."""
        fault = None
        for pool in _pools(exercise):
            try:
                yield self.key(exercise, student, pool, had)
            except DataError as error:  # which matters only if no other way gives their data
                fault = fault or error
        if fault:
            raise fault

    def key_for_data(self, exercise: Exercise, student: str, fingerprint: str) -> Key | None:
        """The key for data dealt before a revision, which may have changed what suits."""
        tries = MOST_RETRACED if exercise.question.is_personal else 1
        for pool in _pools(exercise):
            for seed in islice(self._seeds(exercise.id, student, pool), tries):
                with suppress(Redraw):
                    if (key := any_key(exercise, seed)).problem.fingerprint == fingerprint:
                        return key
        return None

    def private_problem(
        self, question: Question, student: str, pool: int, suitable: int
    ) -> Problem:
        """The same data as `key` gives, found from a bit for each of the pool's seeds."""
        if not pool:
            return self._first_drawn(question, student)
        place = next(at for at in self._places(question.id, student, pool) if suitable >> at & 1)
        return Problem.drawn(question, self.pool_seed(question.id, place))

    def pool_seed(self, name: str, place: int) -> str:
        """The seed at one place in an exercise's pool."""
        return f"{name}/{self.assignment}/{self.term}/pool {place}"

    def _first_drawn(self, question: Question, student: str) -> Problem:
        for seed in self._seeds(question.id, student):
            with suppress(DataError, ArithmeticError):
                return Problem.drawn(question, seed)
        raise DataError(f"No data meet draw.require in the exercise '{question.id}'.")

    def _seeds(self, name: str, student: str, pool: int = NO_POOL) -> Iterator[str]:
        if pool:
            return (self.pool_seed(name, place) for place in self._places(name, student, pool))
        return seeds(name, f"{self.assignment}/{self.term}/{standard_id(student)}")

    def _places(self, name: str, student: str, pool: int) -> Iterator[int]:
        return (int(digest(seed), 16) % pool for seed in self._seeds(name, student))


def _pools(exercise: Exercise) -> list[int]:
    return [NO_POOL, POOL, OLD_POOL] if exercise.chapter is None else [NO_POOL]


def standard_id(typed: object) -> str:
    """An id without what typing and spreadsheets change: case, spaces and leading zeros.

    >>> standard_id(" 00ab 12 "), standard_id("AB12"), standard_id(7), standard_id("000")
    ('ab12', 'ab12', '7', '0')
    """
    text = unicodedata.normalize("NFKC", str(typed)).casefold()
    visible = "".join(each for each in text if unicodedata.category(each)[0] not in "CZ")
    return visible.lstrip("0") or visible[:1]
