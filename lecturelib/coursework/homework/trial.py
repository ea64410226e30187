"""Trying a private exercise: what must its notebook carry, and will it run for a student?"""

import os
import site
import sys
import sysconfig
from collections import Counter
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from math import comb
from pathlib import Path
from typing import Any

import lecturelib
from lecturelib.coursework.display.statement import statement
from lecturelib.coursework.exercises.exercise import Exercise, Question
from lecturelib.coursework.homework.dealer import NO_POOL, POOL, Dealer
from lecturelib.coursework.homework.receipt import Shapes, shapes_of
from lecturelib.coursework.keys.draw import Redraw
from lecturelib.coursework.keys.key import Key, any_key, first_key, require_apart
from lecturelib.coursework.keys.problem import Problem
from lecturelib.foundations.errors import DataError

DRAWS = 1000
FEWEST_SUITABLE = 0.1  # of the draws
CONFUSABLE = 1.5  # tolerances, within which a rounded answer may pass for another
MOST_CONFUSABLE = 0.02  # of the draws
Found = dict[int, tuple[str, Shapes]]  # the data's fingerprint and the shapes, by the seed's place
_opened: ContextVar[list[Any]] = ContextVar("opened")


@dataclass(frozen=True)
class Trial:
    """How to deal a private exercise, and what is true of all its data."""

    pool: int
    suitable: int  # a bit for each seed in the pool, set if its data suit
    shapes: Shapes  # of the answers whose shape never varies
    alike: float  # the chance that two given students get the same data

    def sharing(self, students: int) -> float:
        """How many in a class may be expected to have the same data as somebody else."""
        return students * (1 - (1 - self.alike) ** (students - 1))


def try_out(exercise: Exercise, dealer: Dealer) -> Trial:
    """A pool limits the variety of the data, so it is used only if too many draws are unfit."""
    seeds = [dealer.pool_seed(exercise.id, place) for place in range(POOL)]
    if not exercise.question.is_personal:
        shapes = shapes_of(first_key(exercise, seeds))
        require_portable(exercise.question, seeds[0])
        return Trial(NO_POOL, 0, shapes, 0)
    pool, found = NO_POOL, _unscreened(exercise, seeds[:DRAWS])
    if found is None:
        pool, found = POOL, _screened(exercise, seeds)
    if len(found) < FEWEST_SUITABLE * (pool or DRAWS):
        raise DataError(
            f"Only {len(found)} draws in {pool or DRAWS} suit it. "
            "Loosen draw.require, or ask for more digits."
        )
    require_portable(exercise.question, seeds[min(found)])
    return _summed_up(pool, found)


def _summed_up(pool: int, found: Found) -> Trial:
    counts = Counter(data for data, _ in found.values()).values()
    alike = sum(comb(count, 2) for count in counts) / comb(len(found), 2)
    first, *others = (shapes for _, shapes in found.values())
    fixed = {name: first[name] for name in first if all(o[name] == first[name] for o in others)}
    if not pool:
        return Trial(pool, 0, fixed, alike)
    return Trial(pool, sum(1 << place for place in found), fixed, alike + (1 - alike) / len(found))


def _unscreened(exercise: Exercise, seeds: list[str]) -> Found | None:
    """The draws that meet `draw.require`. None if the key fails, or is often like a mistake."""
    found, confusable = {}, 0
    for place, seed in enumerate(seeds):
        try:
            found[place] = _facts(key := any_key(exercise, seed))
            require_apart(key, CONFUSABLE)
        except Redraw as redraw:
            if redraw.__cause__:  # an error in the code, and not draw.require
                return None
            confusable += place in found
    return found if confusable <= MOST_CONFUSABLE * len(found) else None


def _screened(exercise: Exercise, seeds: list[str]) -> Found:
    found = {}
    for place, seed in enumerate(seeds):
        with suppress(Redraw):
            require_apart(key := any_key(exercise, seed))
            found[place] = _facts(key)
    return found


def _facts(key: Key) -> tuple[str, Shapes]:
    return key.problem.fingerprint, shapes_of(key)


def require_portable(question: Question, seed: str) -> None:
    """Refuse a question that opens a file which is no part of an installed package."""
    _show(question, seed)  # libraries read their settings and fonts when they are first used
    _listen()
    token = _opened.set(opened := list[Any]())
    try:
        _show(question, seed)
    finally:
        _opened.reset(token)
    for name in opened:
        if isinstance(name, str | bytes | os.PathLike) and _is_private(Path(os.fsdecode(name))):
            raise DataError(
                f"It reads {os.fsdecode(name)}, which students will not have. Type the values "
                "into its Data section, or use a data set of ll.load."
            )


def _show(question: Question, seed: str) -> None:
    """Run all of the question's code that a student's notebook runs."""
    problem = Problem.drawn(question, seed)
    statement(problem, "")
    problem.recorded({each.name: lambda *_, **__: 0 for each in question.answers if each.calls})


@cache
def _listen() -> None:
    """Python tells an audit hook of each file that is opened. A hook cannot be removed."""

    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("open", "sqlite3.connect"):
            _opened.get([]).append(arguments[0])

    sys.addaudithook(note)


def _is_private(path: Path) -> bool:
    shared = [*site.getsitepackages(), site.getusersitepackages(), sysconfig.get_path("stdlib")]
    folders = [Path(each).resolve() for each in [*shared, *lecturelib.__path__]]
    return path.is_file() and not any(map(path.resolve().is_relative_to, folders))
