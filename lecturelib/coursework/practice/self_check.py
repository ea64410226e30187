"""The three calls that show an exercise, give its data and check its answers."""

from typing import Any

from lecturelib.coursework.display.cells import answer_cell
from lecturelib.coursework.display.statement import Markdown, heading, paragraphs, statement
from lecturelib.coursework.exercises.catalogue import find
from lecturelib.coursework.keys.key import Key, numbered_draw
from lecturelib.coursework.keys.verdict import Verdict, judge


def exercise(name: str, draw: int = 0) -> Markdown:
    """Show an exercise with its data and its hint.

    `draw`, from 1 to 20, picks fresh data: those that have this number on the website. The
    exercise then ends with the code to copy for answering it.
    """
    found = find(name)
    shown = statement(numbered_draw(found, draw).problem, heading(found))
    if not draw:
        return shown
    return Markdown.joined(shown, f"```python\n{answer_cell(found.question, draw)}\n```")


def given(name: str, draw: int = 0) -> Any:
    """An exercise's data: one value, or a tuple of several. Give `check` the same `draw`.

    >>> women = given("vitamin-d-line")
    >>> len(women)
    41
    """
    return numbered_draw(find(name), draw).problem.given()


def check(name: str, /, draw: int = 0, **answers: Any) -> Markdown:
    """Say whether each answer is right, and which usual mistake a wrong one looks like.

    >>> check("vitamin-d-line", intercept=111.1)
    - `intercept`: **right.**
    - `slope`: not answered yet.
    """
    key = numbered_draw(find(name), draw)
    verdicts = judge(key, key.problem.recorded(answers))
    if all(verdict.outcome == "blank" for verdict in verdicts):
        return Markdown("Not answered yet.")
    return Markdown("\n".join(f"- `{each.answer.name}`: {_said(key, each)}" for each in verdicts))


def _said(key: Key, verdict: Verdict) -> str:
    if verdict.outcome == "written":
        rubric = key.exercise.rubrics[verdict.answer.name]
        return paragraphs("judge it yourself. A full answer:", rubric).replace("\n", "\n  ")
    if verdict.outcome == "blank":
        return "not answered yet."
    opening = "**right.**" if verdict.outcome == "right" else "**not yet.**"
    return " ".join([opening, *verdict.sentences])
