"""The values that a chapter's prose quotes with {eval} roles, and how to ask a kernel for them."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence

from nbformat import NotebookNode

from lecturelib.coursework.display.prose import with_minus_signs
from lecturelib.foundations.markdown import literal

ROLE = re.compile(r"\{eval\}(`+)(.+?)\1", re.DOTALL)


class NoValue(Exception):
    """An expression in the prose could not be evaluated."""


def expressions(text: str) -> list[str]:
    """The expressions that the text quotes, in order.

    >>> expressions("From {eval}`low` to {eval}`low + 1`.")
    ['low', 'low + 1']
    """
    return [_expression(role) for role in ROLE.finditer(text)]


def _expression(role: re.Match[str]) -> str:
    return role[2].replace("\n", " ")


def probe(expression: str) -> str:
    """Code that makes a kernel print the value of the expression."""
    return f"print(({expression}), end='')"


def probed_value(expression: str, outputs: Sequence[NotebookNode]) -> str:
    """The value that a probe printed, with true minus signs. An error or a warning is no value.

    >>> probed_value("text", [NotebookNode(name="stdout", text="-2.4")])
    '−2.4'
    """
    for output in outputs:
        if output.get("name") != "stdout":
            cause = output.get("text") or f"{output.get('ename')}: {output.get('evalue')}"
            raise NoValue(f"{{eval}}`{expression}` failed. {cause}")
    return with_minus_signs("".join(output.text for output in outputs))


class Values:
    """A chapter's (expression, value) pairs in reading order. An expression's value may change."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self._waiting: defaultdict[str, deque[str]] = defaultdict(deque)
        for expression, value in pairs:
            self._waiting["".join(expression.split())].append(value)

    def fill(self, text: str) -> str:
        """The text with each role replaced by its next value, escaped for Markdown.

        >>> print(Values([("n", "41"), ("n", "a*b")]).fill("{eval}`n`, then {eval}`n`"))
        41, then a\\*b
        """
        return ROLE.sub(self._next, text)

    def _next(self, role: re.Match[str]) -> str:
        waiting = self._waiting["".join(role[2].split())]
        if not waiting:
            raise NoValue(f"{role[0]} was not evaluated. It cannot stand inside maths or code.")
        return literal(waiting.popleft())
