import re
from collections import Counter
from itertools import pairwise

import nbformat
import numpy as np
import pandas as pd
import pytest
from markdown_it import MarkdownIt

import lecturelib as ll
from lecturelib.coursework.exercises.catalogue import find
from lecturelib.coursework.homework.assignment import read_assignment, ready_made_names
from lecturelib.coursework.homework.dealer import NO_POOL, POOL
from lecturelib.coursework.homework.trial import require_portable
from tests.coursework.classroom import Classroom


def test_a_private_exercise_reaches_the_student_without_its_key(desk):
    assert desk.run("assign", desk.quiz, "-o", desk.out).exit_code == 0
    student, teacher = (
        (desk.out / reader / "quiz.ipynb").read_text(encoding="utf-8")
        for reader in ["student", "teacher"]
    )
    nbformat.validate(nbformat.reads(student, as_version=4))
    assert "draw.integers(55, 90" in student
    for secret in ["squares.sum()", "squared beats per minute", "squares their unit"]:
        assert secret in teacher and secret not in student
    assert "divided by n" not in student


def test_the_notebook_gives_the_instructions_and_the_due_date_as_text(desk):
    settings = "due: Friday, 17:00\ninstructions: |\n  Pay $2 or <b>$3.\n  Work *alone*."
    desk.edit(desk.quiz, "format: 1", settings)
    opening = Classroom(read_assignment(str(desk.quiz))).blank["cells"][0]["source"]
    html = MarkdownIt().render(opening)
    assert "Friday, 17:00" in html and "Pay $2 or &lt;b&gt;$3.<br />\nWork *alone*." in html


def test_without_hints_the_notebook_has_none_and_the_marks_are_the_same(desk, quiz):
    desk.edit(desk.quiz, "format: 1", "hints: False")
    strict = Classroom(read_assignment(str(desk.quiz)))
    for name in ["reading-a-line", "spread-of-pulses"]:
        assert "Hint" in ll.Homework("7", quiz.briefing).exercise(name).text
        assert "Hint" not in ll.Homework("7", strict.briefing).exercise(name).text
    assert "deviations from" in str(quiz.briefing) and "deviations from" not in str(strict.briefing)
    desk.hand_in("before.ipynb", quiz.notebook("1"))
    desk.hand_in("after.ipynb", strict.notebook("2"))
    assert [row["auto_total"] for row in desk.grade()] == ["8", "8"]


def test_where_many_draws_are_unfit_notebook_and_grader_skip_them(desk):
    desk.edit(desk.pulses, "55, 90", "60, 65")  # now many draws put the mistakes too close
    own = Classroom(read_assignment(str(desk.quiz)))
    assert own.assignment.trials["spread-of-pulses"].pool == POOL
    for student in map(str, range(20)):
        pulses = ll.Homework(student, own.briefing).given("spread-of-pulses")
        assert np.var(pulses, ddof=1) - np.var(pulses) >= 0.4 - 1e-9
        desk.hand_in(f"{student}.ipynb", own.notebook(student))
    assert {row["auto_total"] for row in desk.grade()} == {"8"}


def sharing(carried):
    data = Counter(str(ll.Homework(n, carried).given("spread-of-pulses")) for n in range(300))
    return sum(count for count in data.values() if count > 1)


def test_in_a_class_of_300_nobody_shares_private_data(quiz):
    assert quiz.assignment.trials["spread-of-pulses"].pool == NO_POOL
    assert sharing(quiz.briefing) == 0


def test_assign_says_how_many_would_share_data_of_little_variety(desk):
    desk.edit(
        desk.pulses, "draw.integers(55, 90, size=5)", "np.r_[40, 95, 60, draw.integers(55, 90, 2)]"
    )
    output = desk.run("assign", desk.quiz, "-o", desk.out).output
    said = int(re.search(r"about (\d+) students would share", output)[1])
    assert said == pytest.approx(300 * (1 - (1 - 36**-2) ** 299), rel=0.15)


@pytest.mark.parametrize(
    "reading",
    [
        "pd.read_csv('own.csv').pulse",
        "ll.read_table(FOLDER + '/own.csv').pulse",
        "ll.read_table('own.xlsx').pulse",
        "np.loadtxt(f'{FOLDER}/own.csv', skiprows=1)",
    ],
)
def test_an_exercise_that_reads_the_teachers_file_is_refused(desk, monkeypatch, reading):
    monkeypatch.chdir(desk.root)
    own = pd.DataFrame({"pulse": [60, 72, 90, 55, 81]})
    own.to_csv("own.csv", index=False)
    own.to_excel("own.xlsx", index=False)
    code = f"FOLDER = {str(desk.root)!r}\npulses = np.array({reading})"
    desk.edit(desk.pulses, "pulses = draw.integers(55, 90, size=5)", code)
    result = desk.run("assign", desk.quiz, "-o", desk.out)
    assert "which students will not have" in result.output and not desk.out.exists()


def test_the_courses_data_and_figures_are_not_the_teachers_files():
    for name in ["slope-by-eye", "pups-in-litters", "sse-function"]:
        exercise = find(name)
        assert require_portable(exercise.question, f"{name}/book/0") is None


@pytest.mark.parametrize("name", ["reading-a-line", "spread-of-pulses"])
def test_data_follow_the_id_the_assignment_and_the_term(quiz, name):
    def data(student, **changes):
        return list(ll.Homework(student, quiz.briefing | changes).given(name))

    assert data("ab12") == data(" 00AB 12") != data("ab13")
    assert data("ab12", term="2028") != data("ab12") != data("ab12", assignment="test")


def test_data_never_change_between_releases(quiz):
    homework = ll.Homework("ab12", quiz.briefing)
    assert homework.given("reading-a-line") == (99, 0.65, 47, 12)
    assert homework.given("spread-of-pulses").tolist() == [83, 89, 80, 82, 67]
    entry = quiz.briefing["exercises"]["spread-of-pulses"] | {"suitable": hex(2**1000 - 1)}
    del entry["pool"], entry["shapes"]  # as 0.1.0 and 0.2.0 set it
    homework = ll.Homework("ab12", quiz.briefing | {"exercises": {"spread-of-pulses": entry}})
    assert homework.given("spread-of-pulses").tolist() == [90, 77, 74, 75, 60]
    assert homework.recorded("spread-of-pulses", {}).data == "7e3cb26af099"


def test_the_student_is_warned_of_an_empty_id_or_another_problem(quiz):
    assert "STUDENT_ID is empty" in ll.Homework(" ", quiz.briefing).exercise("sse-function").text
    older = quiz.briefing | {"exercises": {"sse-function": {"revision": "older"}}}
    assert "another version" in ll.Homework("7", older).exercise("sse-function").text


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("format: 1", "format: 2", "only format 1"),
        ("title: A quiz\n", "", "'title' is missing"),
        ("private:", "privat:", "Did you mean 'private'"),
        ("private: mine", "private: yours", "no folder"),
        ("sse-function", "sse-functoin", "Did you mean 'sse-function'"),
        ("sse-function", "reading-a-line", "listed twice"),
        ("format: 1", "hints: never", "value of 'hints'"),
        ("format: 1", "instructions:\n  - No phones.", "below 'instructions: |'"),
        (": 3", ": 0", "points above zero"),
        (": 3", ": three", "points above zero"),
        ("\n  ", "\n  - ", "indent a line for each"),
    ],
)
def test_a_faulty_assignment_says_what_to_mend(desk, old, new, complaint):
    desk.edit(desk.quiz, old, new)
    result = desk.run("assign", desk.quiz, "-o", desk.out)
    assert result.exit_code == 1 and complaint in result.output and not desk.out.exists()


def test_the_ready_made_weeks_cover_their_chapters():
    firsts = [1, 4, 6, 9, 12, 15, 19, 20, 21, 22, 23, 24, 25]
    for week, (first, after) in enumerate(pairwise(firsts), start=1):
        chapters = {item.exercise.chapter for item in read_assignment(f"week{week}").items}
        assert chapters == set(range(first, after))


def test_the_mock_exams_repeat_no_homework():
    names = set(ready_made_names()) - {"midterm", "final"}  # which come with new numbers
    ids = [item.exercise.id for name in names for item in read_assignment(name).items]
    assert {"mock-exam-a", "mock-exam-b"} < names and len(set(ids)) == len(ids)


def test_a_private_exercise_may_not_take_the_id_of_one_in_the_bank(desk):
    desk.pulses.rename(desk.pulses.with_name("sse-function.md"))
    assert "the same id" in desk.run("assign", desk.quiz, "-o", desk.out).output
