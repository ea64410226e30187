"""The commands that have no table of their own, from start-up to its last file."""

import os
from tempfile import TemporaryDirectory
from time import monotonic

from tests.benchmarks.grading import PROGRAM, timed
from tests.benchmarks.markdown import duration, print_head, print_row

COMMANDS = {
    "assign": ["week1", "-o"],
    "exam": ["midterm", "-o"],
}


def main():
    title = f"Commands, on {os.cpu_count()} cores"
    print_head(title, ["Command"], ["Processor time", "Time waited"])
    for name, arguments in COMMANDS.items():
        with TemporaryDirectory() as folder:
            start = monotonic()
            seconds = timed(PROGRAM, name, *arguments, folder)
            waited = monotonic() - start
        print_row(f"`{' '.join([name, *arguments])} DIR`", duration(seconds), duration(waited))
