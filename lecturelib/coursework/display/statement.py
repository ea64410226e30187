"""A problem as Markdown that reads the same in any Jupyter, and its data as tables to copy."""

import re
from base64 import b64encode
from collections.abc import Sequence
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd

from lecturelib.coursework.display.prose import filled, shown, with_minus_signs
from lecturelib.coursework.exercises.answers import LETTERS, Answer
from lecturelib.coursework.exercises.exercise import KINDS, Exercise, Question
from lecturelib.coursework.exercises.running import run
from lecturelib.coursework.keys.problem import Problem
from lecturelib.foundations.markdown import folded

FEWEST_ROWS = 5  # of a table to copy; shorter data are quicker to type from the statement
MOST_SHOWN = 12  # rows or values; the student looks at longer data in the notebook


class Markdown:
    """Text that Jupyter shows as Markdown. `unfolded` is for a terminal, which cannot fold."""

    def __init__(self, text: str, unfolded: str | None = None) -> None:
        self.text, self.unfolded = text, text if unfolded is None else unfolded

    @classmethod
    def joined(cls, *parts: "str | Markdown") -> "Markdown":
        """The parts, one below another."""
        each = [cls(part) if isinstance(part, str) else part for part in parts]
        return cls(paragraphs(*(m.text for m in each)), paragraphs(*(m.unfolded for m in each)))

    def __repr__(self) -> str:
        """For a terminal, where a figure's description stands in for it."""
        return re.sub(r"!\[(.*)\]\(data:.*\)", r"Figure: \1", self.unfolded)

    def _repr_markdown_(self) -> str:
        return self.text


def paragraphs(*parts: str) -> str:
    """The parts that are not empty, with blank lines between them."""
    return "\n\n".join(filter(None, parts))


def statement(problem: Problem, lead: str, hinted: bool = True) -> Markdown:
    """The whole question: its lead, task, data, options, what to hand in and the folded hint."""
    nudge = hint(problem)
    fold = Markdown(folded("Hint", nudge), paragraphs("Hint:", nudge)) if hinted else ""
    return Markdown.joined(lead, task(problem), choices(problem), requests(problem.question), fold)


def heading(exercise: Exercise) -> str:
    """The line that begins an exercise in the book."""
    return f"**{exercise.label}. {exercise.question.title}** ({character(exercise.question)})"


def hint(problem: Problem) -> str:
    """The hint, with its values filled in."""
    return filled(problem.question.hint, problem.variables)


def character(question: Question) -> str:
    """The kind and difficulty."""
    return f"{KINDS[question.kind]}, {question.difficulty}"


def task(problem: Problem) -> str:
    """The statement, its figure, and any data that the statement does not mention."""
    text = problem.question.statement
    unmentioned = [
        _described(name, problem.variables[name])
        for name in problem.question.given_names
        if f"<<{name}>>" not in text and f"<<{name}:" not in text
    ]
    return paragraphs(filled(text, problem.variables), _figure(problem), *unmentioned)


def choices(problem: Problem) -> str:
    """The lettered options of each multiple-choice answer."""
    return paragraphs(*(_choice(problem, a) for a in problem.question.answers if a.options))


def options(problem: Problem, answer: Answer) -> dict[str, str]:
    """A choice's options by their letters, with their values filled in."""
    texts = (filled(text, problem.variables) for text in answer.options)
    return dict(zip(LETTERS, texts, strict=False))


def requests(question: Question) -> str:
    """What to hand in, and how precisely."""
    wanted: dict[str, list[str]] = {}
    for answer in question.answers:
        wanted.setdefault(answer.request, []).append(f"`{answer.name}`")
    return f"Give {'; '.join(_request(names, how) for how, names in wanted.items())}."


def counted(points: float, unit: str = "point") -> str:
    """Points or marks, with their unit."""
    return f"{round(points, 2):g} {unit}{'' if round(points, 2) == 1 else 's'}"


def _request(names: list[str], how: str) -> str:
    each = ", each" if len(names) > 1 and how.startswith("as ") else ""
    return f"{joined(names)}{each} {how}"


def joined(names: Sequence[str], word: str = "and") -> str:
    """The names with commas between them, and the word before the last."""
    return f" {word} ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _choice(problem: Problem, answer: Answer) -> str:
    """A line that says what to choose, and the list of options."""
    lines = [f"- **{letter}.** {text}" for letter, text in options(problem, answer).items()]
    lead = f"Choose `{answer.name}` from:" if len(problem.question.answers) > 1 else "Choose one:"
    if answer.several:
        lead = f"For `{answer.name}`, choose all that apply:"
    return paragraphs(lead, "\n".join(lines))


def _described(name: str, value: Any) -> str:
    if isinstance(value, pd.DataFrame):
        if len(value) <= MOST_SHOWN:
            return paragraphs(f"The table `{name}`:", with_minus_signs(shown(value)))
        return f"The table `{name}` has {len(value)} rows."
    if np.ndim(value) == 2:
        if len(value) <= MOST_SHOWN:
            return f"`{name}` is ${shown(np.asarray(value))}$"
        return f"The matrix `{name}` has {len(value)} rows."
    if np.size(value) > MOST_SHOWN:
        return f"`{name}` holds {len(value)} values."
    return f"`{name}`: {with_minus_signs(shown(value))}"


def _figure(problem: Problem) -> str:
    if not problem.question.figure_code:
        return ""
    from matplotlib import figure, style  # slow to import

    from lecturelib.reporting.plots.style import STYLE

    with style.context(STYLE):
        canvas, png = figure.Figure(figsize=(6.4, 3.4), layout="constrained"), BytesIO()
        run(problem.question.figure_code, {**problem.variables, "figure": canvas})
        canvas.savefig(png, format="png", dpi=110, facecolor="white")
    description = problem.question.figure_text.replace("[", "(").replace("]", ")")
    return f"![{description}](data:image/png;base64,{b64encode(png.getvalue()).decode()})"


def data_tables(problem: Problem) -> dict[str, pd.DataFrame]:
    """Each table by its name. Vectors and matrices of one length stand side by side in one."""
    tables: dict[str, pd.DataFrame] = {}
    by_length: dict[int, dict[str, pd.DataFrame]] = {}
    for name in problem.question.given_names:
        value = problem.variables[name]
        if isinstance(value, pd.DataFrame):
            has_labels = not pd.api.types.is_integer_dtype(value.index)
            tables[name] = value.reset_index(drop=not has_labels, allow_duplicates=True)
        elif np.ndim(value) in (1, 2):
            by_length.setdefault(len(value), {})[name] = _columns(name, np.asarray(value))
    for parts in by_length.values():
        tables["-".join(parts)] = pd.concat(parts.values(), axis="columns")
    return {name: table for name, table in tables.items() if len(table) >= FEWEST_ROWS}


def _columns(name: str, values: np.ndarray) -> pd.DataFrame:
    if values.ndim == 1:
        return pd.DataFrame({name: values})
    return pd.DataFrame({f"{name}{place}": column for place, column in enumerate(values.T, 1)})
