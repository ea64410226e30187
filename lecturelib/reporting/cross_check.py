"""Comparing our results with another program's, digit by digit."""

from typing import Any

import numpy as np
import pandas as pd

from lecturelib.foundations.columns import Array
from lecturelib.foundations.display import Table
from lecturelib.foundations.errors import DataError, listing
from lecturelib.statistics.arguments import one_number

ALL_DIGITS = 15


class CrossCheckError(AssertionError):
    """Two results that should be the same are not."""


def digits_in_common(ours: Array, theirs: Array) -> Array:
    """-log10 of the relative difference: 3 means that the numbers differ by one part in 1,000.

    >>> digits_in_common(np.array([1.001, 1e-12]), np.array([1.0, 1e-15])).round().tolist()
    [3.0, 0.0]
    """
    size = np.maximum(abs(ours), abs(theirs))
    relative = abs(ours - theirs) / np.where(size > 0, size, 1)
    return np.abs(np.log10(np.clip(relative, 10.0**-ALL_DIGITS, 1)))


def cross_check(*, digits: int = 8, zero: float = 0, **pairs: tuple[Any, Any]) -> Table:
    """Compare each `name=(ours, theirs)`. Show how many digits agree, or raise if too few do.

    A side may be a number, an array, a Series or a DataFrame. Two labelled sides are matched by
    label. The comparison is relative, so tiny p-values must agree as well as large ones; where the
    true value is 0, give `zero`, and numbers smaller than that on both sides count as equal.

    >>> cross_check(third=(1 / 3, 0.3333333333)).loc["third", "digits"].item()
    10
    """
    if not pairs:
        raise DataError("There is nothing to compare. Write cross_check(slope=(ours, theirs)).")
    least, zero = one_number(digits, "digits"), one_number(zero, "zero")
    if not 1 <= least <= ALL_DIGITS or not 0 <= zero < 1e-3:
        raise DataError(f"digits must be from 1 to {ALL_DIGITS}, and zero from 0 to below 0.001.")
    rows = [_worst_value(*_matched(name, pair), zero) for name, pair in pairs.items()]
    frame = pd.DataFrame(rows, list(pairs), ["ours", "theirs", "values", "digits"])
    failed = frame[frame["digits"] < digits]
    if len(failed):
        raise CrossCheckError(f"Fewer than {digits} digits agree:\n{failed.to_string()}")
    notes = []
    if frame["values"].max() > 1:
        notes.append("Where there are several values, the pair that agrees least is shown.")
    if zero > 0:
        notes.append(f"Below {zero:g} counts as 0.")
    agree = "digit agrees" if digits == 1 else "digits agree"
    return Table.of(frame, f"Cross-check passed: at least {digits} {agree}", notes)


def _worst_value(ours: Array, theirs: Array, zero: float) -> tuple[str, str, int, int]:
    negligible = np.maximum(abs(ours), abs(theirs)) < zero
    agreement = np.where(negligible, ALL_DIGITS, digits_in_common(ours, theirs))
    worst = agreement.argmin()
    whole_digits = int(agreement[worst] + 1e-6)
    return f"{ours[worst]:.10g}", f"{theirs[worst]:.10g}", len(ours), whole_digits


def _matched(name: str, pair: Any) -> tuple[Array, Array]:
    """Both sides as flat arrays in the same order."""
    if not isinstance(pair, tuple) or len(pair) != 2:
        raise DataError(f"Give {name} as a pair in round brackets: {name}=(ours, theirs).")
    ours, theirs = (_finite_numbers(name, side) for side in _aligned(name, *pair))
    if ours.shape != theirs.shape and not ours.size == theirs.size == 1:
        raise CrossCheckError(f"{name}: the shapes differ, {ours.shape} and {theirs.shape}.")
    return ours.ravel(), theirs.ravel()


def _aligned(name: str, ours: Any, theirs: Any) -> tuple[Any, Any]:
    labelled = all(isinstance(side, pd.Series | pd.DataFrame) for side in (ours, theirs))
    if not labelled or ours.ndim != theirs.ndim:
        return ours, theirs
    for axis, (a, b) in enumerate(zip(ours.axes, theirs.axes, strict=True)):
        if a.equals(b):
            continue
        if set(a) != set(b) or not (a.is_unique and b.is_unique):
            raise CrossCheckError(f"{name}: the labels differ, {listing(a)} against {listing(b)}.")
        theirs = theirs.take(b.get_indexer(a), axis=axis)
    return ours, theirs


def _finite_numbers(name: str, side: Any) -> Array:
    try:
        numbers = np.asarray(side, dtype=object if np.iscomplexobj(side) else float).astype(float)
    except (TypeError, ValueError, OverflowError):
        raise DataError(
            f"{name}: only numbers can be compared, not {type(side).__name__}."
        ) from None
    if numbers.size == 0 or not np.isfinite(numbers).all():
        raise CrossCheckError(f"{name}: one side is empty, missing (NaN) or infinite.")
    return numbers
