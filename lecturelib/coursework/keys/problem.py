"""A question with one student's data. Nothing here knows the key."""

import dis
import inspect
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import pandas as pd

from lecturelib.coursework.exercises.answers import Answer, Unusable, is_blank
from lecturelib.coursework.exercises.exercise import Question, digest
from lecturelib.coursework.exercises.running import (
    assigned_names,
    evaluate,
    run,
)
from lecturelib.coursework.keys.draw import Draw
from lecturelib.foundations.errors import require_choice

CARET = "It stopped at ^. In Python, a power is written with two stars: x**2."


@dataclass(frozen=True)
class Problem:
    """A question, and the variables that its Data section set."""

    question: Question
    variables: dict[str, Any]

    @classmethod
    def drawn(cls, question: Question, seed: str) -> "Problem":
        """The question with the data that this seed gives. May raise `Redraw`."""
        return cls(question, run(question.data_code, {"draw": Draw(seed)}))

    def given(self) -> Any:
        """Fresh copies of the data: one value, or a tuple of several."""
        values = tuple(evaluate(name, self.variables) for name in self.question.given_names)
        return values[0] if len(values) == 1 else values

    @cached_property
    def fingerprint(self) -> str:
        """Changes with the data's values, but not with how a library stores them."""
        names = assigned_names(self.question.data_code)
        return digest(ascii([_cells(self.variables[name]) for name in names]))

    def recorded(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """The values handed in, in plain form. An unusable one becomes `{"fault": why}`."""
        answers = {answer.name: answer for answer in self.question.answers}
        for name in values:
            require_choice("answer", name, list(answers))
        record = {}
        for name, answer in answers.items():
            try:
                record[name] = self.plain(answer, values.get(name))
            except Unusable as fault:
                record[name] = {"fault": str(fault)}
        return record

    def plain(self, answer: Answer, value: Any) -> Any:
        """One value in plain form. That of a function is its results on the trial calls."""
        if answer.kind != "function" or is_blank(value):
            return answer.plain(value)
        results = [self._tried(answer, call, value) for call in answer.calls]
        return None if results[0] is None and _is_unwritten(value) else answer.plain(results)

    def _tried(self, answer: Answer, call: str, function: Any) -> Any:
        if not callable(function):
            raise Unusable("It is not a function. Hand in its name, without brackets.")
        try:
            return evaluate(call, {**self.variables, answer.name: function})
        except Exception as error:
            fault = f"{answer.trial(call)} stopped with {type(error).__name__}: {error}"
            is_caret = "xor" in str(error) or "for ^" in str(error)
            raise Unusable(CARET if is_caret else fault[:300]) from error


def _is_unwritten(function: object) -> bool:
    """Whether it reads no variable, like the `...` that the student is handed."""
    reading = ("LOAD_FAST", "LOAD_GLOBAL", "LOAD_DEREF")
    return inspect.isfunction(function) and not any(
        step.opname.startswith(reading) for step in dis.get_instructions(function)
    )


def _cells(value: Any) -> list[str]:
    if isinstance(value, dict):
        return _cells(list(value.items()))
    if isinstance(value, list | tuple):
        return [cell for each in value for cell in _cells(each)]
    if isinstance(value, np.ndarray | pd.Series | pd.DataFrame):
        return list(map(_cell, np.asarray(value, dtype=object).ravel().tolist()))
    return [_cell(value)]


def _cell(value: Any) -> str:
    if isinstance(value, (int, float, np.number)) and value == value:
        return _digits(value)
    return str(value) if isinstance(value, str) else ""  # missing, or computed, such as a fit


@lru_cache(10_000, typed=True)  # students draw from the same tables
def _digits(value: float) -> str:
    """The offset keeps rounding noise around zero, and exact ties, away from the printed digits."""
    return f"{value + 0.0123456789:.6g}"
