"""The boxes of a cloze question, such as `{1:NUMERICAL:=2.31:0.01~-2.31:0.01#Check its sign.}`.

Moodle takes the first alternative that fits, as `ll.check` takes the first rule. But it judges
each box alone, so it gives part marks for a vector, and cannot use one answer to explain another.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import ceil, lcm, log10

import numpy as np

from lecturelib.coursework.display.markup import inline
from lecturelib.coursework.display.statement import options
from lecturelib.coursework.exercises.answers import Answer
from lecturelib.coursework.keys.key import Key
from lecturelib.coursework.keys.rules import Rule, rules, usual_mistakes
from lecturelib.coursework.quiz.moodle_xml import as_entities, inert

# Moodle makes a box as wide as its longest alternative, which would tell 0 from 8.25. So each has
# one long number, and a frame that cuts it to size.
LONGEST = "%0%-1.234567890123e+300:0"
FRAME = '<span style="display:inline-block;width:7em;margin-right:2em;white-space:nowrap">{}</span>'


def answer_boxes(key: Key, answers: Sequence[Answer]) -> str:
    """HTML with the boxes of these answers, which all weigh the same."""
    weight = lcm(*(np.size(key.right[each.name]) for each in answers))
    return "".join(_labelled(key, answer, weight) for answer in answers)


def _labelled(key: Key, answer: Answer, weight: int) -> str:
    name = f"<code>{answer.name}</code>"
    if answer.kind == "choice":
        how = "all that apply" if answer.several else "one"
        return f"<p>For {name}, choose {how}:</p><div>{_choice(key, answer, weight)}</div><br>"
    if answer.kind == "word":
        return f"<p>{name}, without quotes: {_word(list(rules(key, answer)), weight)}</p>"
    shape = np.shape(key.right[answer.name])
    cells = list(_cells(rules(key, answer), shape))
    boxes = [_number(each, weight // len(cells)) for each in cells]
    if len(shape) < 2:
        return f"<p>{name}, {answer.request}:{'<br>' if shape else ' '}{''.join(boxes)}</p>"
    rows = (boxes[start : start + shape[-1]] for start in range(0, len(boxes), shape[-1]))
    grid = "<br>".join(map("".join, rows))
    return f'<p class="text-nowrap table-responsive">{name}, {answer.request}:<br>{grid}</p>'


def _choice(key: Key, answer: Answer, weight: int) -> str:
    """A wrong option takes away all that the right ones earn."""
    right, reasons = key.right[answer.name], key.exercise.reasons[answer.name]
    wrong = "%-100%" if answer.several else "%0%"
    offered = [
        ("=" if letter in right else wrong)
        + _quoted(f"**{letter}.** {text}")
        + _feedback(reasons[letter])
        for letter, text in options(key.problem, answer).items()
    ]
    return _box(weight, "MULTIRESPONSE" if answer.several else "MULTICHOICE_V", offered)


def _word(found: list[Rule], weight: int) -> str:
    messages: dict[str, list[str]] = {}
    for rule in usual_mistakes(found):
        messages.setdefault(rule.centre, []).append(rule.message)
    wrong = [f"%0%{_literal(word)}{_feedback(*said)}" for word, said in messages.items()]
    return _box(weight, "SHORTANSWER", [f"={_literal(found[0].centre)}", *wrong, LONGEST])


def _cells(found: Iterable[Rule], shape: tuple[int, ...]) -> Iterator[list[Rule]]:
    """The rules for each of an answer's numbers. A mistake of another shape cannot be typed."""
    fitting = [rule for rule in found if np.shape(rule.centre) == shape]
    ranges = [np.broadcast_arrays(rule.centre, rule.margin) for rule in fitting]
    for place in np.ndindex(shape):
        yield [
            replace(rule, centre=float(centres[place]), margin=float(margins[place]))
            for rule, (centres, margins) in zip(fitting, ranges, strict=True)
        ]


def _number(found: list[Rule], weight: int) -> str:
    right, *others = found
    rounded = round(right.centre, ceil(-log10(right.margin)))  # shown as "the correct answer"
    alternatives = [f"={rounded:z.12g}:0", f"={_range(right)}"]
    mistakes = usual_mistakes(found)
    for rule in mistakes:
        alike = [m for m in mistakes if abs(m.centre - rule.centre) <= m.margin + rule.margin]
        alternatives.append(f"%0%{_range(rule)}{_feedback(*(each.message for each in alike))}")
    for rule in others:
        if rule.kind == "remark" and abs(rule.centre - right.centre) + rule.margin > right.margin:
            alternatives.append(f"%0%{_range(rule)}{_feedback(rule.message)}")
    return FRAME.format(_box(weight, "NUMERICAL", [*alternatives, LONGEST]))


def _range(rule: Rule) -> str:
    return f"{rule.centre:z.13g}:{rule.margin:.13g}"


def _box(weight: int, kind: str, alternatives: Iterable[str]) -> str:
    return f"{{{weight}:{kind}:{'~'.join(dict.fromkeys(alternatives))}}}"


def _feedback(*messages: str) -> str:
    return f"#{_quoted(' Or: '.join(messages))}" if any(messages) else ""


def _quoted(markdown: str) -> str:
    """Moodle turns a box's entities back into characters once, after it has found its parts."""
    return as_entities(r"[&#~\\]", inert(inline(markdown)))


def _literal(word: str) -> str:
    """To Moodle, a bare * stands for any text."""
    return as_entities(r"[&#~\\{}<]", re.sub(r"\*", r"\\*", word))
