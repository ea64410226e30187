"""The right answers and the usual wrong ones, for data on which they can be told apart.

Practice draws are the same on the site and in a notebook. Their seeds are no student's, since a
homework's seed names an assignment, a term and an id. Where Data allows so few draws that one could
still equal a student's, a Practice section gives others.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, islice
from typing import Any

from numpy.linalg import LinAlgError

from lecturelib.coursework.exercises.answers import Answer, Unusable
from lecturelib.coursework.exercises.exercise import Exercise
from lecturelib.coursework.exercises.running import assigned_names, run
from lecturelib.coursework.keys.draw import Redraw
from lecturelib.coursework.keys.problem import Problem
from lecturelib.foundations.errors import DataError

MOST_DRAWS = 500
WELL_APART = 4  # tolerances
SAME = 0.01
Values = dict[str, Any]
FRESH_DRAWS = 20
MOST_TRIES = 3 * FRESH_DRAWS  # a draw that repeats an earlier one is skipped


@dataclass(frozen=True)
class Key:
    """Plain answers by name: the right ones, and a full set for each mistake's message."""

    exercise: Exercise
    problem: Problem
    variables: Values  # after the solution has run
    right: Values

    @cached_property
    def mistaken(self) -> dict[str, Values]:
        """Worked out when first needed, which a right answer never does. May raise `Redraw`."""
        with _running(self.exercise):
            return {
                each.message: self.right | _answers(self.problem, each.code, self.variables)[1]
                for each in self.exercise.mistakes
            }


def seeds(exercise_id: str, owner: str) -> Iterator[str]:
    """The seeds to try, in order, for one student's data."""
    return (f"{exercise_id}/{owner}/{attempt}" for attempt in range(MOST_DRAWS))


def book_key(exercise: Exercise) -> Key:
    """The key for the data that the book shows."""
    return first_key(exercise, seeds(exercise.id, "book"))


def first_key(exercise: Exercise, candidates: Iterable[str], had: str = "") -> Key:
    """The key for the first seed whose data suit the exercise.

    Data with the fingerprint `had` are known to suit: a student's notebook has tried them.
    """
    reason = ""
    for seed in islice(candidates, MOST_DRAWS if exercise.question.is_personal else 1):
        try:
            key = any_key(exercise, seed)
            if not had or key.problem.fingerprint != had:
                require_apart(key)
            return key
        except Redraw as redraw:
            reason = str(redraw)
    raise DataError(f"No data suit the exercise '{exercise.id}': {reason}")


def any_key(exercise: Exercise, seed: str) -> Key:
    """The key for one seed, however close to it the mistakes lie. May raise `Redraw`."""
    with _running(exercise):
        problem = Problem.drawn(exercise.question, seed)
    return key_of(exercise, problem)


def key_of(exercise: Exercise, problem: Problem) -> Key:
    """The key for data that are already drawn. May raise `Redraw`."""
    given = {name: problem.variables[name] for name in problem.question.given_names}
    with _running(exercise):
        variables, right = _answers(problem, exercise.key_code, given)
    return Key(exercise, problem, problem.variables | variables, right | exercise.right_letters)


@contextmanager
def _running(exercise: Exercise) -> Iterator[None]:
    """Tells an error that other data would avoid from a fault in the exercise's code."""
    try:
        yield
    except Redraw:
        raise
    except (DataError, Unusable, ArithmeticError, LinAlgError) as error:
        raise Redraw(f"its code gave no usable answer. {error}") from error
    except Exception as error:
        raise DataError(f"The code of '{exercise.id}' stopped with {error!r}.") from error


def _answers(problem: Problem, code: str, start: Values) -> tuple[Values, Values]:
    """The variables after the code has run, and the computed answers that it has set."""
    variables = run(code, start)
    answers = {
        answer.name: problem.plain(answer, variables[answer.name])
        for answer in problem.question.answers
        if answer.name in assigned_names(code) and answer.is_computed
    }
    if None in answers.values():
        raise Unusable("An answer is blank.")
    return variables, answers


def _gap(answer: Answer, one: Any, other: Any) -> float:
    """The distance between two values by the wider of their tolerances."""
    return min(answer.distance(one, other), answer.distance(other, one))


def require_apart(key: Key, tolerances: float = WELL_APART) -> None:
    """Any two sets of answers must differ clearly, and a mistake must never be nearly right."""
    answers = key.problem.question.judged
    sets = {"the solution": key.right, **key.mistaken}
    for (one, first), (other, second) in combinations(sets.items(), 2):
        gaps = [_gap(answer, first[answer.name], second[answer.name]) for answer in answers]
        nearly_right = first is key.right and any(SAME < gap < tolerances for gap in gaps)
        if max(gaps) < tolerances or nearly_right:
            raise Redraw(f"'{one}' and '{other}' give answers too close together.")


def all_draws(exercise: Exercise) -> Iterator[Key]:
    """The book's draw, which is number 0, and then the fresh ones."""
    return islice(_without_repeats(_candidates(exercise)), FRESH_DRAWS + 1)


def numbered_draw(exercise: Exercise, number: int) -> Key:
    """One of these draws."""
    last = 0
    for last, key in enumerate(all_draws(exercise)):
        if last == number:
            return key
    if not last:
        raise DataError(f"'{exercise.id}' has only one set of data. Leave out draw=.")
    raise DataError(f"draw must be a whole number from 0 to {last}, not {number!r}.")


def _candidates(exercise: Exercise) -> Iterator[Key]:
    yield book_key(exercise)
    if exercise.question.is_personal:
        code = exercise.practice_code or exercise.question.data_code
        practised = replace(exercise, question=replace(exercise.question, data_code=code))
        for attempt in range(MOST_TRIES):
            yield first_key(practised, seeds(exercise.id, f"practice {attempt}"))


def _without_repeats(keys: Iterator[Key]) -> Iterator[Key]:
    seen = set()
    for key in keys:
        if (fingerprint := key.problem.fingerprint) not in seen:
            seen.add(fingerprint)
            yield key
