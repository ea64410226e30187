"""The error that bad input raises, and the phrases its messages share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import wraps
from numbers import Integral
from typing import Any, ParamSpec, TypeVar

import numpy as np

MOST_LISTED = 12
Arguments = ParamSpec("Arguments")
Fitted = TypeVar("Fitted")


class DataError(ValueError):
    """The data or the request cannot give an answer. The message says why and what to do."""


def listing(items: Iterable[object]) -> str:
    """Items quoted for a message; a long list is cut short.

    >>> listing(["a", "b", "c"])
    "'a', 'b' and 'c'"
    """
    return _joined([f"'{item}'" for item in items])


def row_listing(labels: Iterable[object], noun: str = "row") -> str:
    """Rows named for a message, with quotes only around labels that are text.

    >>> row_listing([4, 12]), row_listing(["Oslo"])
    ('rows 4 and 12', "row 'Oslo'")
    """
    words = [f"'{label}'" if isinstance(label, str) else str(label) for label in labels]
    return f"{noun if len(words) == 1 else noun + 's'} {_joined(words)}"


def _joined(words: list[str]) -> str:
    if len(words) > MOST_LISTED:
        words[MOST_LISTED - 1 :] = [f"{len(words) - MOST_LISTED + 1} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def recoding(name: str, codes: Mapping[Any, int]) -> str:
    """A line of code that gives labels these numbers, and keeps missing values missing.

    >>> print(recoding("pain", {"mild": 1, "severe": 2}))
    data['coded'] = data['pain'].map({'mild': 1, 'severe': 2}).astype(float)
    """
    pairs = [f"{label!r}: {code}" for label, code in codes.items()]
    if len(pairs) > MOST_LISTED:
        pairs[MOST_LISTED:] = ["..."]
    return f"data['coded'] = data[{name!r}].map({{{', '.join(pairs)}}}).astype(float)"


def unknown(kind: str, name: object, known: Iterable[object]) -> DataError:
    """The error for a name that is not among the known ones, with the nearest match.

    >>> print(unknown("column", "bim", ["vitd", "bmi"]))
    There is no column 'bim'. Did you mean 'bmi'? Choose from 'vitd' and 'bmi'.
    """
    names = [str(each) for each in known]
    if getattr(name, "ndim", 0):
        name = f"<a whole {type(name).__name__}>"
    folded = {_folded(each): each for each in names}
    nearest = get_close_matches(_folded(str(name)), folded, n=1)
    guess = f" Did you mean '{folded[nearest[0]]}'?" if nearest else ""
    choices = f" Choose from {listing(names)}." if names else ""
    return DataError(f"There is no {kind} '{name}'.{guess}{choices}")


def _folded(name: str) -> str:
    """A name without its case, and an interaction without the order of its parts."""
    return ":".join(sorted(name.casefold().replace("*", ":").split(":")))


def require_choice(kind: str, value: object, choices: Sequence[object]) -> None:
    """Refuse an option that is not one of the choices."""
    if isinstance(value, str | Integral) and value in choices:
        return
    if choices and all(isinstance(each, Integral) for each in choices):
        numbers = _joined([str(each) for each in choices])
        raise DataError(f"There is no {kind} {value!r}. Choose from {numbers}, without quotes.")
    raise unknown(kind, value, choices)


def require_flag(name: str, value: object, advice: str = "") -> None:
    """Refuse anything but True or False: Python would take the text "no" for True."""
    if not isinstance(value, bool | np.bool_):
        raise DataError(f"{name} is True or False, not {type(value).__name__}.{advice}")


def require_level(level: float) -> None:
    """Refuse a confidence level that is not a proportion."""
    if not isinstance(level, float) or not 0 < level < 1:
        raise DataError(f"A confidence level lies between 0 and 1, such as 0.95; got {level!r}.")


def instead_of(
    **advice: str,
) -> Callable[[Callable[Arguments, Fitted]], Callable[Arguments, Fitted]]:
    """Make a function refuse each of these options with its advice, and not with a TypeError."""

    def decorate(fitter: Callable[Arguments, Fitted]) -> Callable[Arguments, Fitted]:
        @wraps(fitter)
        def checked(*values: Arguments.args, **options: Arguments.kwargs) -> Fitted:
            for name in options:
                if name in advice:
                    raise DataError(f"ll.{fitter.__name__} has no {name}=. {advice[name]}")
            return fitter(*values, **options)

        return checked

    return decorate
