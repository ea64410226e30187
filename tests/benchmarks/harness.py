"""Time a piece of work in lecturelib and in a peer, having checked that their answers agree."""

import os
import tracemalloc
from collections.abc import Callable
from time import process_time
from typing import NamedTuple

import numpy as np

from tests.benchmarks.markdown import duration, judged, print_head, print_row, rounded

SMALL, LARGE, HUGE = 100, 100_000, 1_000_000  # rows
PATIENCE = 0.3  # seconds for which a call is repeated
FEWEST_CALLS, SLOW = 3, 1.5  # a call of more seconds than this is not repeated


class Case(NamedTuple):
    """`prepare(n)` makes n rows of data and returns two functions: ours and the peer's."""

    prepare: Callable
    work: str
    peer: str
    sizes: dict  # each n, with its target for the speed-up or None
    tolerance: float


def case(work, peer, sizes=(SMALL, LARGE), tolerance=1e-7):
    """Declare a case. `sizes` lists the numbers of rows, or maps each to its target."""
    targets = sizes if isinstance(sizes, dict) else dict.fromkeys(sizes)
    return lambda prepare: Case(prepare, work, peer, targets, tolerance)


def clock():
    """Processor time, with that of finished subprocesses. Other programs disturb it little."""
    spent = os.times()
    return process_time() + spent.children_user + spent.children_system


def timed(work):
    """The shortest time of several calls, and the answer."""
    times = []
    while sum(times) < PATIENCE or (len(times) < FEWEST_CALLS and min(times) < SLOW):
        start = clock()
        answer = work()
        times.append(clock() - start)
    return min(times), answer


def peak_bytes(work):
    """The most that Python and NumPy hold at once during a call, beyond what they held before."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def race(case, n):
    """Our time and the peer's."""
    (ours, answer), (theirs, expected) = map(timed, case.prepare(n))
    answer, expected = np.asarray(answer, dtype=float), np.asarray(expected, dtype=float)
    np.testing.assert_allclose(
        answer, expected, case.tolerance, atol=1e-9, err_msg=case.work, strict=True
    )
    return ours, theirs


def print_races(title, cases):
    print_head(title, ["Work", "Peer"], ["Rows", "Ours", "Theirs", "Speed-up", "Target"])
    for case in cases:
        labels = case.work, case.peer
        for n, target in case.sizes.items():
            ours, theirs = race(case, n)
            ratio = theirs / ours
            missed = target is not None and ratio < target
            figure = f"{ratio:.3g}" if missed and ratio > 0.95 * target else rounded(ratio)
            goal = "" if target is None else judged(f"{target:g}", missed)
            print_row(*labels, f"{n:,}" if n else "", *map(duration, (ours, theirs)), figure, goal)
            labels = "", ""
