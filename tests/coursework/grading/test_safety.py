"""Students' text stays text, zips stay within bounds, and earlier results stay whole."""

import os
import subprocess
import sys
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook

from lecturelib.coursework.grading import grade
from lecturelib.coursework.grading.inbox import sources
from lecturelib.coursework.staging import staged


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_students_text_stays_text(desk, quiz):
    ids = ["=1+1", "<i>x</i>", "../../up", "CON", "a:b", "a?b", "王伟"]
    for number, student in enumerate(ids):
        desk.hand_in(f"{number}.ipynb", quiz.notebook(student, text="=SUM(1)<i>"))
    desk.hand_in("empty.ipynb", b"")
    assert "'=1+1" in [row["student_id"] for row in desk.grade()]
    for name in ["gradebook", "marking", "overrides"]:
        rows = list(load_workbook(desk.out / f"{name}.xlsx").active.iter_rows())
        assert {cell.data_type for row in rows for cell in row} <= {"s", "n"}
        assert set(ids) <= {row[0].value for row in rows}
    pages = list(desk.root.rglob("*.html"))
    assert not any("<i>" in page.read_text(encoding="utf-8") for page in pages)
    names = {page.stem for page in pages if page.parent == desk.out / "feedback"}
    assert names == {"_1_1", "_i_x_i_", "_up", "CON_", "a_b", "a_b (2)", "王伟", "no-id"}


def test_a_zip_writes_nothing_outside_the_results(desk, quiz):
    names = ["../up.ipynb", str(desk.root / "absolute.ipynb")]
    archive = desk.zip({name: quiz.notebook(str(n + 1)) for n, name in enumerate(names)})
    before = files_in(desk.root)
    assert [row["auto_total"] for row in desk.grade(archive)] == ["8", "8"]
    assert all(desk.out in path.parents for path in files_in(desk.root).keys() - before)


def test_one_damaged_entry_spares_the_rest_of_a_zip(desk, quiz):
    archive = desk.zip({"a.ipynb": quiz.notebook("a"), "b.ipynb": quiz.notebook("b")})
    with ZipFile(archive) as opened:
        start = opened.getinfo("b.ipynb").header_offset + 60
    content = archive.read_bytes()
    archive.write_bytes(content[:start] + bytes(50) + content[start + 50 :])
    good, bad = desk.grade(archive)
    assert good["auto_total"] == "8" and "corrupt" in bad["status"]


@pytest.mark.parametrize(("limit", "value"), [("MOST_FILES", 1), ("MOST_UNPACKED_GB", 1e-6)])
def test_a_zip_past_a_limit_is_refused(desk, monkeypatch, limit, value):
    monkeypatch.setattr(sources, limit, value)
    result = desk.attempt(desk.zip({"a.ipynb": bytes(999), "b.ipynb": bytes(999)}))
    assert result.exit_code == 1 and "the limit" in result.output


def test_what_is_no_homework_is_refused(desk):
    assert "There is no homework" in desk.attempt().output
    assert "sound zip" in desk.attempt(desk.quiz).output


def test_an_interrupted_run_leaves_earlier_results_whole(desk, quiz, monkeypatch):
    desk.hand_in("a.ipynb", quiz.notebook("a"))
    desk.grade()
    before = files_in(desk.out)

    def interrupt(*arguments):
        raise KeyboardInterrupt

    desk.hand_in("b.ipynb", quiz.notebook("b"))
    monkeypatch.setattr(grade, "write_pages", interrupt)
    assert desk.attempt().exit_code == 1 and files_in(desk.out) == before


def test_a_killed_runs_scratch_folder_is_cleared(desk, quiz):
    (desk.out / ".unfinished-abc/feedback").mkdir(parents=True)
    desk.hand_in("a.ipynb", quiz.notebook("a"))
    desk.grade()
    assert not list(desk.out.glob(".unfinished*"))


def test_the_scratch_folder_is_as_open_as_any_other(tmp_path):
    """On Windows, a file keeps the permissions of the folder in which it was made."""
    (tmp_path / "plain").mkdir()
    with staged(tmp_path) as stage:
        assert stage.stat().st_mode == (tmp_path / "plain").stat().st_mode


@pytest.mark.parametrize(
    "name", ["gradebook.csv", "gradebook.xlsx", "summary.html", "feedback/a.html"]
)
@pytest.mark.parametrize("is_graded", [False, True])
def test_a_file_that_a_person_made_or_changed_is_kept(desk, quiz, name, is_graded):
    desk.hand_in("a.ipynb", quiz.notebook("a"))
    if is_graded:
        desk.grade()
    (desk.out / "feedback").mkdir(parents=True, exist_ok=True)
    (desk.out / name).write_text("mine")
    assert f"{desk.out / name}'. Rename or delete" in desk.refusal()
    (desk.out / name).rename(mine := desk.out / "feedback/mine.html")
    assert desk.grade()[0]["auto_total"] == "8" and mine.read_text() == "mine"


def test_assign_replaces_only_the_notebooks_that_it_wrote(desk):
    desk.quiz.write_text("title: A quiz\nexercises:\n  reading-a-line: 2")
    for term in ["spring", "autumn"]:
        assert desk.run("assign", desk.quiz, "-o", desk.out, "--term", term).exit_code == 0
    desk.edit(desk.out / "student/quiz.ipynb", "autumn, 2 points", "Due on Friday")
    before, result = desk.files(), desk.run("assign", desk.quiz, "-o", desk.out)
    assert "quiz.ipynb'. Rename or delete" in result.output and desk.files() == before


def test_a_pipe_that_lacks_a_letter_stops_nothing():
    command = [sys.executable, "-c", "import lecturelib; print('\\u03b7\\xb2')"]
    output = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert output.decode("cp1252").strip() == "\\u03b7²"
