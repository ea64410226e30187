"""Every public function's time and memory, and how they grow with ten times the rows."""

from contextlib import chdir, redirect_stdout
from functools import partial
from io import StringIO
from tempfile import TemporaryDirectory

import matplotlib.pyplot as plt
from IPython.core.formatters import DisplayFormatter

from tests.benchmarks.calls import OF_FIXED_SIZE, OF_ROWS, workbench
from tests.benchmarks.harness import peak_bytes, timed
from tests.benchmarks.markdown import duration, judged, print_head, print_row, rounded

USUAL = 10_000  # rows
MOST_TIME, MOST_MEMORY = 20, 12  # times as much; sorting and the processor's cache take over 10


def show(call):
    """Make the result, and all that a notebook would show of it, since some work waits for that."""
    with redirect_stdout(StringIO()):
        DisplayFormatter().format(call())
    for number in plt.get_fignums():
        plt.figure(number).canvas.draw()
    plt.close("all")


def costs(n):
    """Each call's seconds and bytes at n rows."""
    bench = workbench(n)
    for call in OF_ROWS.values():
        work = partial(show, partial(call, bench))
        yield timed(work)[0], peak_bytes(work)


def label(name):
    function, comma, rest = name.partition(",")
    return f"`{function}`{comma}{rest}"


def main():
    plt.switch_backend("Agg")
    with TemporaryDirectory() as folder, chdir(folder):
        title = f"Every function of data, at {USUAL:,} rows and at ten times as many"
        print_head(title, ["Function"], ["Time", "Grows by", "Memory", "Grows by", "Target"])
        for name, usual, larger in zip(OF_ROWS, list(costs(USUAL)), costs(10 * USUAL), strict=True):
            time, memory = larger[0] / usual[0], larger[1] / usual[1]
            missed = time > MOST_TIME or memory > MOST_MEMORY
            goal = judged(f"at most {MOST_TIME} and {MOST_MEMORY}", missed)
            figures = duration(usual[0]), rounded(time), f"{rounded(usual[1] / 1e6)} MB"
            print_row(label(name), *figures, rounded(memory), goal)
        print_head("The functions that take no data", ["Function"], ["Time"])
        for name, call in OF_FIXED_SIZE.items():
            print_row(label(name), duration(timed(partial(show, call))[0]))
