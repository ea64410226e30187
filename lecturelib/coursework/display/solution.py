"""A worked solution: as HTML, whose code is run here, and as cells for a notebook to run."""

import ast
import json
import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numpy as np
from markupsafe import escape
from nbformat import NotebookNode, from_dict, v4

from lecturelib.coursework.display.cells import bracketed
from lecturelib.coursework.display.markup import block
from lecturelib.coursework.display.prose import filled, shown, with_minus_signs
from lecturelib.coursework.display.statement import joined, paragraphs
from lecturelib.coursework.exercises.answers import Answer
from lecturelib.coursework.exercises.exercise import Exercise
from lecturelib.coursework.exercises.running import run_as_cell
from lecturelib.coursework.keys.key import Key

NOT_RUN = "*(This figure or check is only on the book's page of solutions.)*"
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
SHORT_NUMBERS = """\
%precision %.6g
np.set_printoptions(precision=4, suppress=True)
if not np.__version__.startswith("1."):
    np.set_printoptions(legacy="1.25")  # 2.5 in place of np.float64(2.5)"""


def solution(key: Key) -> str:
    """The answers, for a student who has no Python, and then the working."""
    exercise = key.exercise
    computed = [each for each in exercise.question.answers if each.is_typed]
    stated = [f"- `{each.name}`: {rounded(each, key.right[each.name])}" for each in computed]
    opening = ["\n".join(stated), *(_right_choice(exercise, n) for n in exercise.right_letters)]
    closing = [full_answer(exercise, name) for name in exercise.rubrics]
    return "".join([*map(block, opening), *working(key), *map(block, closing)])


def rounded(answer: Answer, value: Any) -> str:
    """A number, vector, matrix or word as Markdown, rounded as the answer is asked for."""
    style = {"decimals": f"z.{answer.digits}f", "significant": f"#.{answer.digits}g"}
    text = shown(np.asarray(value) if np.ndim(value) else value, style.get(answer.kind))
    return f"${text}$" if np.ndim(value) == 2 else with_minus_signs(text)


def working(key: Key, as_html: Callable[[str], str] = block) -> Iterator[str]:
    """The solution's prose, and its code with the results."""
    variables = key.problem.variables
    for step in key.exercise.solution:
        if step.role == "prose":
            yield as_html(filled(step.text, key.variables))
        elif step.role == "extra":
            yield as_html(NOT_RUN) if key.exercise.chapter else ""
        else:
            variables, value = run_as_cell(_labelled(step.text), variables)
            yield f"<pre>{escape(step.text)}</pre>"
            if value is not None:
                yield f'<pre class="result">{escape(_printed(value))}</pre>'


def _printed(value: Any) -> str:
    if isinstance(value, dict):
        return "\n".join(f"{name}: {_below(_printed(each))}" for name, each in value.items())
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_printed, value))}]"
    if isinstance(value, float):
        return f"{value:.6g}"
    with np.printoptions(precision=4, suppress=True):
        return str(value)


def _below(text: str) -> str:
    """A table starts on a line of its own."""
    return f"\n{text}" if "\n" in text else text


def notebook_of(cells: list[NotebookNode]) -> NotebookNode:
    """A notebook that runs these cells in Python."""
    return v4.new_notebook(cells=cells, metadata=from_dict({"kernelspec": KERNEL}))


def worked_cells(key: Key) -> list[NotebookNode]:
    """The right options, the solution's prose and code, then what to look out for."""
    exercise = key.exercise
    steps = [
        v4.new_markdown_cell(filled(block.text, key.variables))
        if block.role == "prose"
        else _code_cell(block.text)
        for block in exercise.solution
    ]
    opening = [_right_choice(exercise, name) for name in exercise.right_letters]
    closing = [full_answer(exercise, name) for name in exercise.rubrics]
    return [*map(v4.new_markdown_cell, opening), *steps, *map(v4.new_markdown_cell, closing)]


def _code_cell(code: str) -> NotebookNode:
    """A first line `# Figure: ...` describes the plot, for readers who cannot see it."""
    described = re.match(r"# Figure: (.+)", code)
    metadata = {"mystnb": {"image": {"alt": described[1]}}} if described else {}
    return v4.new_code_cell(_labelled(code), metadata=metadata)


@cache
def _labelled(code: str) -> str:
    """Code that ends in several bare values shows each with its name.

    >>> _labelled("t = b / se\\nt, 2 * se")
    't = b / se\\n{"t": t, "2 * se": 2 * se}'
    >>> _labelled("%time t, se")
    '%time t, se'
    """
    try:
        last = ast.parse(code).body[-1]
    except (SyntaxError, IndexError):  # an extra block may hold Jupyter's magics, or only comments
        return code
    if not (isinstance(last, ast.Expr) and isinstance(last.value, ast.Tuple)) or last.col_offset:
        return code
    values = [ast.unparse(each).removeprefix("*") for each in last.value.elts]
    pairs = [f"{json.dumps(value, ensure_ascii=False)}: {value}" for value in values]
    return "\n".join([*code.split("\n")[: last.lineno - 1], bracketed("{", pairs, "}")])


def _right_choice(exercise: Exercise, name: str) -> str:
    """The right options, and why the others are wrong."""
    right = exercise.right_letters[name]
    reasons = exercise.reasons[name].items()
    others = [f"- Not {letter}. {reason}" for letter, reason in reasons if letter not in right]
    return paragraphs(f"**The answer{_to(exercise, name)} is {joined(right)}.**", "\n".join(others))


def full_answer(exercise: Exercise, name: str) -> str:
    """What a written answer should contain."""
    return paragraphs(f"A full answer{_to(exercise, name)}:", exercise.rubrics[name])


def _to(exercise: Exercise, name: str) -> str:
    return f" to `{name}`" if len(exercise.question.answers) > 1 else ""
