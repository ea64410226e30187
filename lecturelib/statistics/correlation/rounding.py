"""Ties that rounding error has split: 5.4 - 5.1 and 6.5 - 6.2 differ in their last digits.

No single tolerance finds them, since two real times a millisecond apart can be closer, for their
size, than two such differences. So the gaps between neighbouring values must look like rounding
error, and must also be far smaller than every other gap in the column.
"""

import numpy as np

from lecturelib.foundations.columns import Array, Mask

LARGEST_ERROR = 1e-4  # of arithmetic on float32 numbers in the hundreds
LAST_DIGITS = 1e-10  # as a share of a value
FAR_SMALLER = 100  # times


def restore_ties(values: Array, distinct: Array) -> Array:
    """The values, made equal where the sorted distinct ones differ only by rounding error.

    >>> values = np.array([5.4 - 5.1, 6.5 - 6.2, 1e-3])
    >>> len(set(restore_ties(values, np.unique(values))))
    2
    """
    gaps = np.diff(distinct)
    if not gaps.size or gaps.min() >= LARGEST_ERROR:
        return values
    smallest = np.flatnonzero(gaps < FAR_SMALLER * max(gaps.min(), LAST_DIGITS))
    for some in (smallest, slice(None)):  # the smallest gaps are mostly enough to rule it out
        split = like_rounding(distinct[:-1][some], distinct[1:][some])
        real = gaps[some][~split].min(initial=max(-distinct[0], distinct[-1]))
        if not split.any() or FAR_SMALLER * gaps[some][split].max() > real:
            return values
    kept = distinct[np.append(True, ~split)]
    return np.where(np.isnan(values), np.nan, kept[np.searchsorted(kept, values, "right") - 1])


def like_rounding(low: Array, high: Array) -> Mask:
    """Whether rounding could explain the gap from each low value to the high one.

    A difference keeps only the binary digits that its two terms had, so rounding moves it by a few
    units of the last of those. Once it is multiplied or divided, only the gap's size is evidence.
    """
    gap = high - low
    unit = np.exp2(np.ceil(np.log2(gap) - 1.6).clip(min=-1000))  # the gap is at most 3 of these
    few_units = (np.round(gap / unit) == gap / unit) & (gap < LARGEST_ERROR)
    last_digits = gap <= LAST_DIGITS * abs(high).clip(max=10)  # long clock times keep their gaps
    either: Mask = few_units | last_digits
    return either
