"""Building the site and the notebooks from nothing: side by side, and one page at a time."""

import os
import subprocess
import sys
from tempfile import TemporaryDirectory
from time import monotonic

from lecturelib.publishing.chapters import BOOK
from lecturelib.publishing.export import kernels_at_once
from tests.benchmarks.markdown import duration, judged, print_head, print_row

TARGET = 1.7  # on two cores
PROGRAM = """from lecturelib.publishing import export
export.MOST_KERNELS = {kernels}
from {package}.cli.main import main
main()"""
COMMANDS = {
    "make book": ("jupyter_book", "build", BOOK.parent, "--warningiserror", "--path-output"),
    "lecturelib notebooks": ("lecturelib", "notebooks"),
}


def waited(kernels, package, *arguments):
    program = PROGRAM.format(kernels=kernels, package=package)
    with TemporaryDirectory() as folder:
        start = monotonic()
        command = [sys.executable, "-c", program, *arguments, folder]
        subprocess.run(command, check=True, capture_output=True)
        return monotonic() - start


def main():
    figures = ["Side by side", "One at a time", "Speed-up", "Target"]
    print_head(f"Time waited for a build, on {os.cpu_count()} cores", ["Command"], figures)
    for name, command in COMMANDS.items():
        together, in_turn = (waited(kernels, *command) for kernels in (kernels_at_once(), 1))
        ratio = in_turn / together
        goal = judged(TARGET, ratio < TARGET)
        print_row(f"`{name}`", duration(together), duration(in_turn), f"{ratio:.2f}", goal)
