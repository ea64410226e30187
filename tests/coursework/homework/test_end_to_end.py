"""Assignments from `assign` to `grade`, run by a real kernel."""

import json

import nbformat
import pytest
from nbclient import NotebookClient

from lecturelib.coursework.homework.assignment import read_assignment, ready_made_names
from lecturelib.coursework.homework.record import MIME_TYPE
from lecturelib.publishing.export import EncryptedKernelManager


def run_notebooks(desk, ids):
    """Run each reader's notebook under an id. They share one kernel, which is slow to start."""
    notebooks, together = {}, nbformat.v4.new_notebook()
    for student, reader in ids.items():
        (path,) = (desk.root / "set" / reader).glob("*.ipynb")
        notebooks[student] = nbformat.read(path, as_version=4)
        notebooks[student].cells[1].source = f'STUDENT_ID = "{student}"'
        together.cells += [nbformat.v4.new_code_cell("%reset -f"), *notebooks[student].cells]
    NotebookClient(together, kernel_manager_class=EncryptedKernelManager).execute(cwd=desk.inbox)
    return notebooks


def records(notebook):
    outputs = [out.get("data", {}) for cell in notebook.cells for out in cell.get("outputs", [])]
    return [each[MIME_TYPE] for each in outputs if MIME_TYPE in each]


def automatic_points(item):
    return item.share * sum(each.kind != "text" for each in item.exercise.question.answers)


@pytest.mark.parametrize("name", sorted(set(ready_made_names()) - {"midterm", "final"}))
def test_a_ready_made_assignment(desk, name):
    desk.quiz, items = name, read_assignment(name).items
    desk.run("assign", name, "-o", desk.root / "set")
    notebooks = run_notebooks(desk, {"able": "teacher", "blank": "student", "copier": "student"})
    for theirs, mine in zip(records(notebooks["able"]), records(notebooks["copier"]), strict=True):
        mine["answers"] = theirs["answers"]
    for student, notebook in notebooks.items():
        desk.hand_in(f"{student}.ipynb", notebook)

    able, blank, copier = desk.grade()
    assert float(able["auto_total"]) == pytest.approx(sum(map(automatic_points, items)), abs=0.01)
    assert blank["total"] == "0" and blank["status"].startswith("graded: every answer is blank")
    assert float(copier["auto_total"]) < float(able["auto_total"]) / 2
    sections = zip(items, desk.page("feedback/copier").split("<h2>")[1:], strict=True)
    failed = {item.exercise.id for item, section in sections if "Wrong." in section}
    personal = {item.exercise.id for item in items if item.exercise.question.is_personal}
    assert failed <= personal and len(personal - failed) <= 1  # two keys may agree by chance

    handed_out = json.dumps(notebooks["blank"])
    solutions = [block.text for item in items for block in item.exercise.solution]
    assert not any(json.dumps(text)[1:-1] in handed_out for text in solutions if len(text) > 60)


def test_a_private_exercise_works_without_its_folder(desk):
    desk.run("assign", desk.quiz, "-o", desk.root / "set", "--term", "spring")
    hidden = desk.pulses.parent.rename(desk.root / "elsewhere")
    path = desk.root / "set/student/quiz.ipynb"
    desk.edit(path, "variance = ...", "variance = round(pd.Series(pulses).var(), 1)")
    desk.edit(path, "fitted = ...", "fitted = 1 +")  # Run All goes on to the later answers
    notebooks = run_notebooks(desk, {"0042": "student", "": "student"})
    hidden.rename(desk.pulses.parent)
    for student, notebook in notebooks.items():
        desk.hand_in(f"from {student}.ipynb", notebook)

    named, nameless = desk.grade("--term=spring")
    assert (named["student_id"], named["spread-of-pulses"], named["total"]) == ("0042", "2", "")
    assert "reading-a-line: no answer is recorded: its cell stopped with Syntax" in named["status"]
    assert "id is missing" in nameless["status"]
