"""What an exercise asks for, and when two values count as the same answer."""

import re
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from lecturelib.coursework.exercises.running import is_hidden, used_names

Kind = Literal["decimals", "significant", "exact", "function", "word", "choice", "text"]
LETTERS = "ABCDEFGHIJ"
MOST_NUMBERS = 400
MOST_CHARACTERS = 20_000
ROUNDING_NOISE = 1e-9
FUNCTION_TOLERANCE = 1e-6


class Unusable(ValueError):
    """A value that is not the sort of thing asked for. The message says what it is instead."""


@dataclass(frozen=True)
class Answer:
    """One named thing to hand in."""

    name: str
    kind: Kind
    digits: int = 0
    options: tuple[str, ...] = ()  # of a choice
    several: bool = False  # whether a choice has more than one right option
    parameters: str = ""  # of a function
    calls: tuple[str, ...] = ()  # that try a function

    @property
    def is_computed(self) -> bool:
        """Whether the solution's code finds it."""
        return self.kind not in ("choice", "text")

    @property
    def is_typed(self) -> bool:
        """Whether it is a computed value, which can be typed into boxes."""
        return self.is_computed and self.kind != "function"

    @property
    def request(self) -> str:
        """What is wanted, in a student's words."""
        places = "1 decimal" if self.digits == 1 else f"{self.digits} decimals"
        return {
            "decimals": f"to {places}" if self.digits else "to the nearest whole number",
            "significant": f"to {self.digits} significant digits",
            "exact": "exactly",
            "function": "as a function",
            "word": "as a word in quotes",
            "choice": f"as {'the letters of all that apply' if self.several else 'one letter'}",
            "text": "in your own words",
        }[self.kind]

    def trial(self, call: str) -> str:
        """How to name one of a function's trial calls to a student, who lacks its hidden data.

        >>> Answer("f", "function").trial("f(x, 2)"), Answer("f", "function").trial("f(_x, 2)")
        ('f(x, 2)', 'On other data than yours, f')
        """
        if any(map(is_hidden, used_names(call) - {self.name})):
            return f"On other data than yours, {self.name}"
        return call

    def plain(self, value: Any) -> Any:
        """The value as numbers, lists or text that JSON can hold. A blank is None."""
        if is_blank(value):
            return None
        if self.kind == "choice":
            return _letters(value, LETTERS[: len(self.options)])
        if self.kind == "word":
            return " ".join(_text(value).split()).casefold()
        if self.kind == "text":
            return _text(value)
        if self.kind == "function":
            return _results(value, len(self.calls))
        return numbers(value).tolist()

    def distance(self, value: Any, key: Any) -> float:
        """How far a plain value lies from the key, in tolerances: up to 1 is a match."""
        return 0.0 if value == key else in_margins(value, key, self.margin(key))

    def margin(self, key: Any) -> Any:
        """How far each of the key's numbers may be missed. A word must be met exactly."""
        if self.kind == "function":
            return tuple(self._tolerance(np.asarray(result)) for result in key)
        return None if isinstance(key, str) else self._tolerance(np.asarray(key))

    def _tolerance(self, key: NDArray[np.float64]) -> Any:
        """One unit in the last digit asked for, so that rounding either way passes."""
        size = np.abs(key)
        if self.kind == "decimals":
            return 10.0**-self.digits + ROUNDING_NOISE * size
        if self.kind == "significant":
            leading = np.floor(np.log10(np.where(size > 0, size, ROUNDING_NOISE)))
            return 10.0 ** (leading - self.digits + 1) + ROUNDING_NOISE * size
        relative = FUNCTION_TOLERANCE if self.kind == "function" else ROUNDING_NOISE
        return relative * size + ROUNDING_NOISE


def in_margins(value: Any, centre: Any, margin: Any) -> float:
    """How many margins the value lies from the centre, at its worst place."""
    if isinstance(margin, tuple):
        return float(np.max(list(map(in_margins, value, centre, margin))))
    if margin is None or np.shape(value) != np.shape(centre):
        return 0.0 if value == centre else np.inf
    with np.errstate(all="ignore"):
        gaps = np.abs(np.subtract(value, centre))
        return float(np.max(gaps / margin, where=gaps != 0, initial=0))


def is_blank(value: object) -> bool:
    """Whether nothing has been filled in."""
    return value is None or value is ... or (isinstance(value, str) and not value.strip())


def numbers(value: Any) -> NDArray[np.float64]:
    """Finite numbers of any type as an array. A lone number loses its wrapping.

    >>> numbers([Decimal("2.5")]).tolist()
    2.5
    """
    try:
        cells = np.asarray(value, dtype=object)
        if not 0 < cells.size <= MOST_NUMBERS:
            raise Unusable(f"It holds {cells.size} values.")
        array = np.array([_number(cell) for cell in cells.flat]).reshape(cells.shape)
    except Unusable:
        raise
    except (TypeError, ValueError, OverflowError, RuntimeError) as error:
        raise Unusable("It cannot be read as numbers.") from error
    if not np.isfinite(array).all():
        raise Unusable("It holds NaN or infinity.")
    return array.squeeze() if array.size == 1 else array


def _number(cell: object) -> float:
    if isinstance(cell, float):
        return cell
    if isinstance(cell, str):
        raise Unusable("It is text. Write numbers without quotes.")
    if np.ndim(cell := np.squeeze(np.asarray(cell, dtype=object))[()]):
        raise Unusable("Its parts differ in length.")
    if isinstance(cell, bool) or not isinstance(cell, Real | Decimal):
        raise Unusable(f"It holds a {type(cell).__name__} where a number should be.")
    return float(cell)


def _results(value: object, calls: int) -> list[Any]:
    if not isinstance(value, list) or len(value) != calls:
        raise Unusable("It is not a function.")
    if any(result is None for result in value):
        raise Unusable("It returns nothing. End it with return, since print only shows a value.")
    return [numbers(result).tolist() for result in value]


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise Unusable("It is not text. Put it in quotes.")
    if len(value) > MOST_CHARACTERS:
        raise Unusable(f"It is longer than {MOST_CHARACTERS:,} characters.")
    return value.strip().encode(errors="replace").decode()


def _letters(value: object, offered: str) -> str:
    """Chosen letters in order.

    >>> _letters("c and (a)", "ABCD"), _letters(["b"], "ABCD")
    ('AC', 'B')
    """
    parts = value if isinstance(value, list | tuple | set) else [value]
    chosen = set(re.sub(r"\bAND\b|[\s,;.()]", "", " ".join(map(_text, parts)).upper()))
    if not chosen or not chosen <= set(offered):
        raise Unusable(f'Choose from the letters A to {offered[-1]}, in quotes: "A".')
    return "".join(sorted(chosen))
