"""What a notebook tells the student of the answers that it has recorded."""

from typing import Any

import numpy as np

from lecturelib.coursework.display.statement import paragraphs
from lecturelib.coursework.exercises.answers import Answer
from lecturelib.coursework.exercises.exercise import Question
from lecturelib.coursework.homework.record import Record
from lecturelib.coursework.keys.key import Key
from lecturelib.coursework.keys.rules import as_vector, shape_remark
from lecturelib.foundations.markdown import literal

Shapes = dict[str, list[list[int]]]  # of each answer, or of each result of a function
MOST_SHOWN = 80  # characters


def shapes_of(key: Key) -> Shapes:
    """The shapes of the right answers."""
    return {
        each.name: [list(np.shape(part)) for part in _parts(each, key.right[each.name])]
        for each in key.problem.question.judged
    }


def receipt(record: Record, question: Question, shapes: Shapes) -> str:
    """The id and each value as they were kept. It never says whether a value is right."""
    lines = [
        f"- `{each.name}`: {_kept(each, record.answers[each.name], shapes.get(each.name, []))}"
        for each in question.answers
    ]
    owner = f"For the id **{literal(record.student)}**:" if record.student else ""
    return paragraphs(owner, "\n".join(lines))


def _kept(answer: Answer, value: Any, shapes: list[list[int]]) -> str:
    if value is None:
        return "**blank.**"
    if isinstance(value, dict):
        return f"**cannot be marked.** {literal(value['fault'])}"
    shown = literal(_shown(value))
    if fault := _form_fault(answer, value, shapes):
        return f"**cannot be marked.** {fault}" + ("" if answer.calls else f" You gave {shown}.")
    return "recorded." if answer.calls else f"recorded as {shown}"


def _form_fault(answer: Answer, value: Any, shapes: list[list[int]]) -> str:
    if answer.kind == "choice" and len(value) > 1 and not answer.several:
        return "Choose one option only."
    for part, shape in zip(_parts(answer, value), shapes, strict=False):
        wanted = np.zeros(shape)
        if remark := shape_remark(as_vector(answer, part, wanted), wanted):
            if answer.calls:
                return f"Its result has the wrong shape. {remark}"
            is_comma = not shape and np.shape(part) == (2,)
            return f"{remark} Write decimals with a point, not a comma." if is_comma else remark
    return ""


def _parts(answer: Answer, value: Any) -> list[Any]:
    return list(value) if answer.calls else [value]


def _shown(value: Any) -> str:
    text = " ".join(value.split()) if isinstance(value, str) else _numbers(value)
    return text if len(text) <= MOST_SHOWN else f"{text[:MOST_SHOWN]}…"


def _numbers(value: Any) -> str:
    return f"[{', '.join(map(_numbers, value))}]" if isinstance(value, list) else f"{value:.10g}"
