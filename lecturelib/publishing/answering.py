"""Exercises in the form in which the website lets a student answer them.

Further draws come as a script, because a page opened from disk may load no other kind of file.
"""

import json
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
from markupsafe import Markup

from lecturelib.coursework.display.markup import block, inline, templates
from lecturelib.coursework.display.solution import solution
from lecturelib.coursework.display.statement import data_tables, hint, options, task
from lecturelib.coursework.exercises.answers import LETTERS, Answer
from lecturelib.coursework.exercises.exercise import Exercise
from lecturelib.coursework.keys.key import Key, all_draws
from lecturelib.coursework.keys.problem import Problem
from lecturelib.coursework.keys.rules import Rule, rules
from lecturelib.coursework.keys.verdict import judge

_TEMPLATES = templates(Path(__file__).parent)


def has_draws(exercise: Exercise) -> bool:
    """Whether it has other data, and an answer to them that the page can check."""
    return exercise.question.is_personal and any(a.is_typed for a in exercise.question.answers)


def all_drawn(exercise: Exercise) -> list[dict[str, Any]]:
    """For each draw, the text to show and the verdicts to look up."""
    return [_draw(key, number) for number, key in enumerate(all_draws(exercise))]


def as_json(value: Any) -> str:
    """JSON without spaces, and safe inside a <script>."""
    return json.dumps(value, separators=(",", ":"), allow_nan=False).replace("</", r"<\/")


def _draw(key: Key, number: int) -> dict[str, Any]:
    return {
        "task": block(task(key.problem)),
        "fields": fields(key),
        "hint": block(hint(key.problem)),
        "solution": solution(key) if number else "",  # the book's has a page of its own
        "tables": tables(key.problem),
        "verdicts": verdicts(key),
    }


def fields(key: Key) -> Markup:
    """A box for each value that the exercise asks for, and the options of each choice."""
    answers = key.problem.question.answers
    offered = {each.name: options(key.problem, each) for each in answers}
    shapes = {each.name: np.shape(key.right[each.name]) for each in answers if each.is_typed}
    template = _TEMPLATES.get_template("fields.html")
    return Markup(template.render(answers=answers, options=offered, shapes=shapes, inline=inline))


def tables(problem: Problem) -> list[dict[str, Any]]:
    """Each table's name, columns and rows. A missing value is null."""
    return [
        {"name": name, "columns": list(map(str, table.columns)), "rows": json.loads(rows)}
        for name, table in data_tables(problem).items()
        if (rows := table.to_json(orient="values", double_precision=15, date_format="iso"))
    ]


class Messages(list[str]):
    """Each message once, as HTML. A verdict refers to them by their places."""

    def place(self, markdown: str) -> int:
        """Where the message stands, once it has been added."""
        if (html := inline(markdown)) not in self:
            self.append(html)
        return self.index(html)


def verdicts(key: Key) -> dict[str, Any]:
    """For each answer, its rules, the verdict on each set of letters, or its rubric."""
    messages = Messages()
    answers: dict[str, Any] = {}
    for answer in key.problem.question.answers:
        if answer.kind == "text":
            answers[answer.name] = block(key.exercise.rubrics[answer.name])
        elif answer.kind == "choice":
            answers[answer.name] = _choices(key, answer, messages)
        elif answer.kind != "function":
            answers[answer.name] = _rules(key, answer, messages)
    return {"answers": answers, "messages": messages}


def _choices(key: Key, answer: Answer, messages: Messages) -> dict[str, Any]:
    letters = LETTERS[: len(answer.options)]
    sizes = range(1, len(letters) + 1) if answer.several else [1]
    said = {}
    for chosen in ("".join(each) for size in sizes for each in combinations(letters, size)):
        verdict = next(each for each in judge(key, {answer.name: chosen}) if each.answer == answer)
        said[chosen] = [verdict.outcome, *map(messages.place, verdict.sentences)]
    return said


def _rules(key: Key, answer: Answer, messages: Messages) -> list[list[Any]]:
    """The boxes have the key's shape, so a mistake that has another cannot be typed."""
    shape = np.shape(key.right[answer.name])
    return [
        [rule.kind, messages.place(rule.message), *_range(rule)]
        for rule in rules(key, answer)
        if np.shape(rule.centre) == shape
    ]


def _range(rule: Rule) -> list[Any]:
    if rule.margin is None:
        return [rule.centre]
    return [each.ravel().tolist() for each in np.broadcast_arrays(rule.centre, rule.margin)]
