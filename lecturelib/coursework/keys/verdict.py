"""Judging recorded answers against a key. The self-check and the grader both do it here."""

from dataclasses import dataclass
from typing import Any, Literal

from lecturelib.coursework.exercises.answers import Answer, Unusable
from lecturelib.coursework.keys.key import Key
from lecturelib.coursework.keys.rules import as_vector, last_remark, mistake_rule, rules


@dataclass(frozen=True)
class Verdict:
    """What became of one answer. `mistakes` holds the messages of those recognised."""

    answer: Answer
    outcome: Literal["right", "wrong", "blank", "written"]
    value: Any = None
    mistakes: tuple[str, ...] = ()
    remark: str = ""
    reasons: tuple[str, ...] = ()  # why a right choice is right

    @property
    def sentences(self) -> list[str]:
        """All that the self-check says after "right" or "not yet"."""
        return list(filter(None, [*self.reasons, *self.mistakes, self.remark]))

    @property
    def comment(self) -> str:
        """What to tell the student, without giving the answer away."""
        return " ".join(filter(None, [*self.mistakes, self.remark]))


def judge(key: Key, record: dict[str, Any]) -> list[Verdict]:
    """A verdict on each answer. The record may hold anything that JSON can."""
    answers = key.problem.question.answers
    values, faults = {}, {}
    for answer in answers:
        try:
            value = _usable(answer, record.get(answer.name))
            values[answer] = as_vector(answer, value, key.right.get(answer.name))
        except Unusable as fault:
            faults[answer] = Verdict(answer, "wrong", remark=str(fault))
    return [faults.get(answer) or _verdict(key, answer, values) for answer in answers]


def _usable(answer: Answer, recorded: Any) -> Any:
    if isinstance(recorded, dict):
        raise Unusable(Answer("fault", "text").plain(recorded.get("fault")) or "It is unusable.")
    return answer.plain(recorded)


def _verdict(key: Key, answer: Answer, values: dict[Answer, Any]) -> Verdict:
    value = values[answer]
    if value is None:
        return Verdict(answer, "blank")
    if answer.kind == "text":
        return Verdict(answer, "written", value)
    if answer.kind == "choice":
        return _choice(key, answer, value)
    rule = next((each for each in rules(key, answer) if each.holds(value)), None)
    if rule is None:
        remark = last_remark(answer, value, key.right[answer.name])
        return Verdict(answer, "wrong", value, remark=remark)
    if rule.kind == "mistake":
        return Verdict(answer, "wrong", value, (_likeliest_mistake(key, answer, values),))
    return Verdict(answer, "right" if rule.kind == "right" else "wrong", value, (), rule.message)


def _likeliest_mistake(key: Key, answer: Answer, values: dict[Answer, Any]) -> str:
    """Of the mistakes that give this answer, the one that explains most of the others."""

    def explains(message: str, each: Answer) -> bool:
        return each.is_computed and mistake_rule(key, each, message).holds(values[each])

    candidates = [message for message in key.mistaken if explains(message, answer)]
    return max(candidates, key=lambda message: sum(explains(message, each) for each in values))


def _choice(key: Key, answer: Answer, chosen: str) -> Verdict:
    if len(chosen) > 1 and not answer.several:
        return Verdict(answer, "wrong", chosen, remark="Choose one option only.")
    reasons = key.exercise.reasons[answer.name]
    said = {letter: f"{letter}: {reasons[letter]}" for letter in chosen if reasons[letter]}
    if chosen == key.right[answer.name]:
        return Verdict(answer, "right", chosen, reasons=tuple(said.values()))
    mistakes = tuple(said[letter] for letter in chosen if letter not in key.right[answer.name])
    return Verdict(answer, "wrong", chosen, mistakes, "" if mistakes else "More options apply.")
