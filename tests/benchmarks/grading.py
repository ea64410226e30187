"""`lecturelib grade` on week1, beside `nbgrader autograde` on the same exercises.

nbgrader is no dependency. Install it in an environment of its own and set NBGRADER to its program.
It runs the notebooks one after another, so it is timed on a few and scaled up to the class.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbformat import v4

from lecturelib.coursework.display.cells import handing_in, taking
from lecturelib.coursework.exercises.running import IMPORTS
from lecturelib.coursework.homework.assignment import read_assignment
from tests.benchmarks.harness import clock
from tests.benchmarks.markdown import duration, judged, print_head, print_row
from tests.coursework.classroom import Classroom

NAME, CLASS, FEW = "week1", 120, 5
PROGRAM = Path(sys.executable).with_name("lecturelib")


def timed(*command, **options):
    start = clock()
    subprocess.run(command, check=True, capture_output=True, **options)
    return clock() - start


def ours(folder, students):
    """The whole command, from start-up to the last feedback page."""
    classroom, inbox = Classroom(read_assignment(NAME)), folder / "inbox"
    inbox.mkdir(exist_ok=True)
    for student in range(len(list(inbox.iterdir())), students):
        (inbox / f"{student}.ipynb").write_text(json.dumps(classroom.notebook(f"s{student}")))
    results = folder / f"results-{students}"
    seconds = timed(PROGRAM, "grade", NAME, inbox, "-o", results)
    assert (results / "gradebook.csv").read_text().count("pending: 1 to mark") == students
    return seconds


def nbgrader_cells(item):
    exercise, question = item.exercise, item.exercise.question
    words = exercise.right_letters | dict.fromkeys(exercise.rubrics, "Text.")
    work = [taking(question, "ll"), exercise.key_code, *(f"{k} = {v!r}" for k, v in words.items())]
    test = f'assert "not yet" not in {handing_in(question, "ll.check")}.text'
    for role, code in [("solution", "\n".join(work)), ("grade", test)]:
        flags = {"solution": False, "grade": False, "locked": False, role: True}
        flags |= {"schema_version": 3, "grade_id": f"{role}-{exercise.id}"}
        flags |= {"points": item.points} if role == "grade" else {}
        yield v4.new_code_cell(code, metadata={"nbgrader": flags})


def theirs(folder):
    """nbgrader's time for the class, or None if it is not installed."""
    if not (program := os.environ.get("NBGRADER") or shutil.which("nbgrader")):
        return None
    assignment = read_assignment(NAME)
    kernel = {"argv": [sys.executable, "-m", "ipykernel", "-f", "{connection_file}"]}
    (folder / "kernels/course").mkdir(parents=True)
    names = {"name": "course", "display_name": "course", "language": "python"}
    (folder / "kernels/course/kernel.json").write_text(json.dumps(kernel | names))
    cells = [v4.new_code_cell(IMPORTS), *(c for i in assignment.items for c in nbgrader_cells(i))]
    for place in ["source", *(f"submitted/s{student}" for student in range(FEW))]:
        (folder / place / NAME).mkdir(parents=True)
        notebook = v4.new_notebook(cells=cells, metadata={"kernelspec": names})
        nbformat.write(notebook, folder / place / NAME / "work.ipynb")
    path = f"{Path(program).parent}{os.pathsep}{os.environ['PATH']}"  # it calls its own alembic
    options = {"cwd": folder, "env": os.environ | {"JUPYTER_PATH": str(folder), "PATH": path}}
    timed(program, "generate_assignment", NAME, **options)
    one = timed(program, "autograde", NAME, "--student=s0", **options)
    few = timed(program, "autograde", NAME, "--force", **options)
    graded = [each.read_text(encoding="utf-8") for each in folder.glob("autograded/*/*/*.ipynb")]
    assert len(graded) == FEW and not any('"traceback"' in text for text in graded)
    return one + (few - one) / (FEW - 1) * (CLASS - 1)


def main():
    print_head("Grading", ["Program"], ["Notebooks", "Time", "Ratio", "Target"])
    with TemporaryDirectory() as name:
        small, large = (ours(Path(name), size) for size in (CLASS, 10 * CLASS))
        print_row("`lecturelib grade`", f"{CLASS}", duration(small), "1", "")
        goal = judged("at most 10", large > 10 * small)
        print_row("", f"{10 * CLASS:,}", duration(large), f"{large / small:.1f}", goal)
        if peer := theirs(Path(name)):
            goal = judged("at least 100", peer < 100 * small)
            print_row(
                "`nbgrader autograde`", f"{CLASS}", duration(peer), f"{peer / small:.0f}", goal
            )
        else:
            print("\nnbgrader was not found: set NBGRADER to its program to compare.")
