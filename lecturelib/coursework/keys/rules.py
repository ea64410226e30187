"""Which values of a computed answer get which verdict, for one draw of an exercise.

`ll.check` and the grader judge by these rules. Where Python does not run, as on the website, the
rules are written out and looked up in the same way.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from lecturelib.coursework.exercises.answers import Answer, in_margins
from lecturelib.coursework.keys.key import Key
from lecturelib.foundations.columns import Array

CLOSE = 6  # tolerances: about what rounding to one digit too few would cost
CLOSE_SHARE = 0.2  # where few digits are asked for, six tolerances can be far off
SAME_SHARE = 0.005
NEARLY_ZERO = 1e-8
UNITS = "Check its units, and whether a proportion or a percentage is asked for."

SLIPS: list[tuple[str, Callable[[Array], Array]]] = [
    ("Check its sign.", np.negative),
    (UNITS, lambda right: right * 100),
    (UNITS, lambda right: right / 100),
    ("Check which way up the ratio goes.", np.reciprocal),
    ("Check for a missing square root.", np.square),
    ("Check for a missing square.", np.sqrt),
]


@dataclass(frozen=True)
class Rule:
    """What is said of the values that lie within `margin` of `centre`, both ends included.

    A vector or matrix has a margin for each of its values, and all must hold. A word has none.
    A function has a centre and a margin for each trial call.
    """

    kind: Literal["right", "mistake", "remark"]
    centre: Any
    margin: Any
    message: str = ""

    def holds(self, value: Any) -> bool:
        """Whether a plain value lies in this range.

        >>> Rule("right", [1, 2], 0.5).holds([1.5, 2]), Rule("right", [1, 2], 0.5).holds(1.5)
        (True, False)
        """
        return value is not None and in_margins(value, self.centre, self.margin) <= 1


def rules(key: Key, answer: Answer) -> Iterator[Rule]:
    """An answer's rules. The first that holds decides, and if none does the answer is wrong.

    Where several mistakes give the same value, the one that explains most of the student's other
    answers is named. That is why a mistake has a rule even for an answer that it leaves right.
    """
    right = key.right[answer.name]
    yield Rule("right", right, answer.margin(right))
    for message in key.mistaken:
        yield mistake_rule(key, answer, message)
    yield from near_misses(answer, right)


def usual_mistakes(found: Sequence[Rule]) -> list[Rule]:
    """Of an answer's rules, those of the mistakes that make it wrong."""
    return [rule for rule in found if rule.kind == "mistake" and not found[0].holds(rule.centre)]


def mistake_rule(key: Key, answer: Answer, message: str) -> Rule:
    """The values that this mistake gives for this answer."""
    centre = key.mistaken[message][answer.name]
    return Rule("mistake", centre, answer.margin(centre), message)


def near_misses(answer: Answer, right: Any) -> Iterator[Rule]:
    """What can be said of a value that is none of the usual mistakes. None gives the key away."""
    if answer.kind in ("word", "function"):
        return
    margin = np.minimum(CLOSE * answer.margin(right), NEARLY_ZERO + CLOSE_SHARE * np.abs(right))
    advice = f"It is close. Check your method, round only at the end, and give it {answer.request}."
    yield Rule("remark", right, margin, advice)
    if np.ndim(right) == 1:
        yield Rule(
            "remark", right[::-1], answer.margin(right[::-1]), "Check the order of its values."
        )
    if answer.kind == "exact":  # a small count can be the square of another by chance
        return
    for advice, slip in SLIPS:
        with np.errstate(all="ignore"):
            slipped = slip(np.asarray(right))
        if np.isfinite(slipped).all():
            yield Rule("remark", slipped.tolist(), SAME_SHARE * np.abs(slipped), advice)


def last_remark(answer: Answer, value: Any, right: Any) -> str:
    """What is left to say of a value that lies in no range, or "" if nothing is."""
    if answer.kind != "function":
        return shape_remark(value, right)
    trials = zip(answer.calls, value, right, strict=True)
    call, got, wanted = max(trials, key=lambda t: answer.distance([t[1]], [t[2]]) > 1)
    return shape_remark(got, wanted) or f"{answer.trial(call)} gives a wrong result."


def as_vector(answer: Answer, value: Any, right: Any) -> Any:
    """The book writes a vector as a column, and a table has it as a row. So may a student."""
    if answer.calls or np.ndim(right) != 1:
        return value
    is_flat = np.shape(value) in [(len(right), 1), (1, len(right))]
    return np.ravel(value).tolist() if is_flat else value


def shape_remark(value: Any, right: Any) -> str:
    """Says what shape is wanted, if the value has another."""
    if np.shape(value) == np.shape(right):
        return ""
    return f"It should be {_shape(right)}, not {_shape(value)}."


def _shape(value: Any) -> str:
    shape = np.shape(value)
    if len(shape) > 1:
        return f"a {' × '.join(map(str, shape))} table"
    return f"a list of {shape[0]} numbers" if shape else "one number"
