"""The part of a formula that gives each group a line of its own, such as `(days | subject)`."""

import re
from typing import NamedTuple

from lecturelib.foundations.errors import DataError, listing

QUOTED = r"""`[^`]+`|'[^']*'|"[^"]*\""""
HOW = "In ll.mixed, + (1 | id) gives each id its own intercept, and + (x | id) a slope in x too."
MEASURED_ONLY = (
    "lecturelib has no mixed model for yes-or-no outcomes or counts. For those, add up each "
    "unit's events, and fit the totals with ll.logistic or ll.poisson, or use R's lme4."
)


class Grouped(NamedTuple):
    """The texts in `fixed + (varying | group)`."""

    fixed: str
    varying: str
    group: str


def refuse_grouping(text: str) -> None:
    """Send a formula with a grouping to the mixed model."""
    if _bars(_blanked(text)):
        split_grouping(text)  # if the mixed model would refuse it too, say why now
        raise DataError(f"A term with | asks for a mixed model. {mixed_call(text)} {MEASURED_ONLY}")


def split_grouping(text: str) -> Grouped:
    """Take a mixed model's formula apart.

    >>> split_grouping("y ~ x + (log(x) | id) + z")
    Grouped(fixed='y ~ x + z', varying='log(x)', group='id')
    """
    blank = _blanked(text)
    if "||" in blank:
        raise DataError("Write one bar, not ||: intercepts and slopes may always be correlated.")
    spans = _bars(blank)
    if not spans:
        raise DataError(f"The formula '{text}' names no groups. {HOW} Without groups, use ll.ols.")
    _require_one([text[bar + 1 : end].strip() for _, bar, end in spans])
    ((start, bar, end),) = spans
    before, after = text[:start].rstrip(), text[end + 1 :].strip()
    if (
        not before.endswith(("+", "~"))
        or after[:1] not in "+-"
        or not text[start + 1 : bar].strip()
    ):
        raise DataError(f"In '{text}', the brackets must be a term of their own. {HOW}")
    before = before[:-1].rstrip() if before.endswith("+") else f"{before} 1"
    varying, group = text[start + 1 : bar].strip(), text[bar + 1 : end].strip()
    return Grouped(f"{before} {after}".strip(), varying, group)


def mixed_call(formula: str) -> str:
    """The call that fits a formula as a mixed model, and what that model is for."""
    return f"For a measured outcome, use ll.mixed({formula!r}, data)."


def _blanked(text: str) -> str:
    """The text with its quoted parts hidden, and every other character in its place."""
    return re.sub(QUOTED, lambda match: "_" * len(match.group()), text)


def _bars(blank: str) -> list[tuple[int, int, int]]:
    """Where each bar stands, and the outermost brackets around it. Functions keep their bars."""
    found: list[tuple[int, int, int]] = []
    bars, depth, start = [], 0, 0
    for position, character in enumerate(blank):
        depth += (character == "(") - (character == ")")
        if character == "(" and depth == 1:
            start = position
        if character == "|" and not (depth and blank[start - 1 : start].isalnum()):
            bars.append(position)
        if bars and depth == 0:
            if character != ")":
                break
            found, bars = found + [(start, bar, position) for bar in bars], []
    if bars:
        raise DataError(f"In a formula, a bar belongs between brackets. {HOW}")
    return found


def _require_one(groups: list[str]) -> None:
    if len(groups) > 1 and len(set(groups)) == 1:
        raise DataError(f"Put all that varies in one pair of brackets, as in (x | {groups[0]}).")
    if len(groups) > 1 or re.search("[/:*+]", _blanked(groups[0])):
        raise DataError(
            f"A mixed model here has one grouping, but the formula has {listing(groups)}. If one "
            "has only a few levels, such as three clinics, make it an ordinary predictor. If one "
            "lies inside the other, average the rows of each inner group, and keep the outer one. "
            "Otherwise use R's lme4."
        )
