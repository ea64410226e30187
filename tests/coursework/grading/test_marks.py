"""The automatic marks, and notebooks that cannot be given any."""

import json
from copy import deepcopy
from shutil import rmtree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lecturelib.coursework.homework.assignment import read_assignment
from lecturelib.coursework.homework.dealer import POOL, Dealer
from lecturelib.coursework.keys.key import book_key
from lecturelib.coursework.keys.verdict import judge
from tests.coursework.classroom import Classroom, answer_cell, record_in


def test_marks_feedback_and_summary(desk, quiz):
    desk.hand_in("a.ipynb", quiz.notebook("a", text=""))
    for student in "bc":
        desk.hand_in(f"{student}.ipynb", quiz.notebook(student, {"spread-of-pulses": 0}, text=""))
    changes = {"reading-a-line": {"fitted": ...}, "outcome-and-predictor": {"outcome": "B"}}
    desk.hand_in("d.ipynb", quiz.notebook("d", {"sse-function": 1}, changes, text=""))
    rows = desk.grade()
    exercises = ["outcome-and-predictor", "reading-a-line", "sse-function", "spread-of-pulses"]
    assert list(rows[0]) == ["student_id", "status", *exercises, "auto_total", "total", "max_total"]
    assert [",".join(row.values()) for row in rows] == [
        "a,graded,1,2,3,2,8,8,10",
        "b,graded,1,2,3,0,6,6,10",
        "c,graded,1,2,3,0,6,6,10",
        "d,graded,0,1,0,2,3,3,10",
    ]
    last = desk.sheet("gradebook")[-1]
    assert list(last.values()) == ["d", 3, 10, "graded", 3, 0, 1, 0, 2]
    assert (last["Total"], last["4. The spread of five pulses (of 4)"]) == (3, 2)
    assert "divided by n" in desk.page("feedback/b") and "divided" not in desk.page("feedback/a")
    summary = desk.page("summary").partition("Hardest")[2]
    assert summary.index("five pulses") < summary.index("What a line says")
    assert summary.index("divided by n") < summary.index("need not be a cause")


def test_a_students_code_is_never_run(desk, quiz):
    notebook, trace = quiz.notebook("a"), desk.root / "trace"
    for cell in notebook["cells"][2:]:
        cell["source"] = f"open({str(trace)!r}, 'w')"
    desk.hand_in("a.ipynb", notebook)
    assert desk.grade()[0]["auto_total"] == "8" and not trace.exists()


def test_the_last_of_a_duplicated_cell_counts(desk, quiz):
    notebook = quiz.notebook("a", {"reading-a-line": 0})
    notebook["cells"].append(answer_cell(quiz.notebook("a"), "reading-a-line"))
    desk.hand_in("a.ipynb", notebook)
    (row,) = desk.grade()
    assert row["reading-a-line"] == "2" and "the last answer counts" in row["status"]


def with_records(notebook, **changes):
    notebook = deepcopy(notebook)
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            next(iter(output["data"].values())).update(changes)
    return notebook


def test_a_bad_file_gets_an_empty_mark_and_its_reason(desk, quiz):
    good = quiz.notebook("b")
    cleared = good | {"cells": [cell | {"outputs": []} for cell in good["cells"]]}
    desk.hand_in("b.ipynb", good)
    whole = (desk.inbox / "b.ipynb").read_bytes()
    desk.hand_in("a.ipynb", quiz.notebook("a"))
    for content, student, reason in [
        (whole[:3000], "b", "corrupt"),
        (whole + b" " * 20_000_000, "b", "larger than 20 MB"),
        (b"", "", "corrupt"),
        (b"\xff\xfe\x00", "", "corrupt"),
        (b"[" * 100_000, "", "corrupt"),
        ({"cells": [{"cell_type": "code", "outputs": [3]}]}, "", "corrupt"),
        ({"cells": []}, "", "not a homework"),
        (cleared, "b", "outputs were cleared"),
        (with_records(good, assignment="week9"), "b", "wrong assignment: 'week9'"),
        (with_records(good, term="2026"), "b", "term '2026'"),
        (with_records(good, format=2), "b", "not in format 1"),
        (with_records(good, answers=[1]), "b", "damaged"),
        (with_records(good, answers={"a": json.loads("[" * 30 + "]" * 30)}), "b", "damaged"),
        (with_records(good, student="a"), "b", "data differ"),
        (quiz.notebook(""), "", "id is missing"),
    ]:
        desk.hand_in("b.ipynb", content)
        rmtree(desk.out, ignore_errors=True)
        fine, bad = desk.grade()
        assert fine["auto_total"] == "8"
        assert bad["status"].startswith("not graded") and reason in bad["status"]
        assert bad["student_id"] == (student or "no id") and set(list(bad.values())[2:-1]) == {""}


def test_a_classmates_notebook_with_the_id_replaced_has_the_wrong_data(desk, quiz):
    notebook = with_records(quiz.notebook("a"), student="b")
    notebook["cells"][1]["source"] = 'STUDENT_ID = "b"'
    desk.hand_in("b.ipynb", notebook)
    (row,) = desk.grade()
    assert (row["reading-a-line"], row["auto_total"], row["total"]) == ("", "1", "")
    assert "reading-a-line: the data differ" in row["status"]


def test_an_exercise_with_no_record_is_left_to_the_teacher(desk, quiz):
    notebook = quiz.notebook("a", text="")
    answer_cell(notebook, "sse-function")["outputs"] = []
    desk.hand_in("a.ipynb", notebook)
    (row,) = desk.grade()
    assert (row["sse-function"], row["auto_total"], row["total"]) == ("", "5", "")
    desk.type_in(J2=0)
    assert desk.grade()[0]["total"] == "5"


def test_an_error_is_named_for_its_own_cell_and_for_those_that_it_stopped(desk, quiz):
    notebook = quiz.notebook("a")
    answer_cell(notebook, "reading-a-line")["outputs"] = [{"ename": "SyntaxError"}]
    answer_cell(notebook, "sse-function")["outputs"] = []
    desk.hand_in("a.ipynb", notebook)
    status = desk.grade()[0]["status"]
    assert "reading-a-line: no answer is recorded: its cell stopped with SyntaxError" in status
    stopped = "its cell did not run, since an earlier cell stopped with SyntaxError"
    assert f"sse-function: no answer is recorded: {stopped}" in status
    assert stopped in desk.page("feedback/a")


def test_an_error_above_every_answer_is_named(desk, quiz):
    notebook = deepcopy(quiz.blank)
    notebook["cells"][2]["outputs"] = [{"ename": "ModuleNotFoundError"}]
    desk.hand_in("a.ipynb", notebook)
    assert "an earlier cell stopped with ModuleNotFoundError" in desk.grade()[0]["status"]


def test_a_revised_exercise_is_marked_only_when_the_teacher_says_so(desk, quiz):
    desk.hand_in("a.ipynb", quiz.notebook("a", text=""))
    desk.edit(desk.pulses, "squares.sum() / 4", "pulses.var(ddof=1)")
    (row,) = desk.grade()
    assert row["spread-of-pulses"] == "" and "revised" in row["status"]
    assert "--accept-revised spread-of-pulses" in desk.attempt().output
    assert desk.grade("--accept-revised=spread-of-pulses")[0]["total"] == "8"
    assert desk.grade()[0]["total"] == "8"
    desk.edit(desk.pulses, "ddof=1", "ddof=2")
    assert "revised" in desk.grade()[0]["status"]


def test_an_accepted_revision_marks_data_that_no_longer_suit(desk, quiz):
    for student in "abcdef":
        desk.hand_in(f"{student}.ipynb", quiz.notebook(student))
    desk.edit(desk.pulses, "np.sqrt(variance)", "variance + (50 if variance < 150 else 0.2)")
    exercise, dealer = read_assignment(str(desk.quiz)).items[-1].exercise, Dealer("quiz", "")
    dealt = record_in(quiz.notebook("a"), exercise.id)["data"]
    assert dealer.key(exercise, "a", POOL).problem.fingerprint != dealt
    assert {row["auto_total"] for row in desk.grade("--accept-revised=spread-of-pulses")} == {"8"}


@pytest.mark.parametrize(
    ("old", "new", "without", "reason"),
    [
        ("1 decimal", "3 decimals", "", "other answers"),
        ("variance", "spread", "", "other answers"),
        ("variance", "spread", "asked", "other answers"),
        ("55, 90", "155, 190", "", "other data"),
    ],
)
def test_a_revision_that_asks_something_else_is_left_to_the_teacher(
    desk, quiz, old, new, without, reason
):
    notebook = quiz.notebook("a", text="Squared beats.")
    record_in(notebook, "spread-of-pulses").pop(without, None)
    desk.hand_in("a.ipynb", notebook)
    desk.edit(desk.pulses, old, new)
    (row,) = desk.grade("--accept-revised=spread-of-pulses")
    assert (row["spread-of-pulses"], row["auto_total"]) == ("", "6") and reason in row["status"]
    assert "Squared beats." in desk.sheet()[0]["text"]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.just("fault") | st.text(), inner),
)


@pytest.fixture(scope="module")
def keys(quiz):
    return [book_key(item.exercise) for item in quiz.assignment.items]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(value=JSON)
def test_whatever_a_record_holds_gets_a_verdict(keys, value):
    for key in keys:
        names = [answer.name for answer in key.problem.question.answers]
        assert [each.answer.name for each in judge(key, dict.fromkeys(names, value))] == names


def test_text_that_no_file_can_hold_stops_nothing(desk, quiz):
    notebook = quiz.notebook("a")
    record_in(notebook, "spread-of-pulses")["answers"] = {"unit": "\ud800\x00x", "variance": 1e999}
    desk.hand_in("a.ipynb", notebook)
    assert desk.grade()[0]["auto_total"] == "6"
    assert desk.sheet()[0]["text"].endswith("x")


def test_a_notebook_with_nothing_filled_in_is_no_silent_zero(desk, quiz):
    questions = [item.exercise.question for item in quiz.assignment.items]
    blanks = {q.id: dict.fromkeys(answer.name for answer in q.answers) for q in questions}
    desk.hand_in("a.ipynb", quiz.notebook("a", changes=blanks))
    (row,) = desk.grade()
    assert (row["total"], row["status"]) == ("0", "graded: every answer is blank; file a.ipynb")


def test_a_mark_given_from_the_notebook_belongs_to_that_notebook(desk, quiz):
    notebook = quiz.notebook("a", text="")
    cell = answer_cell(notebook, "sse-function")
    cell["outputs"] = []
    desk.hand_in("a.ipynb", notebook)
    assert "file a.ipynb" in desk.grade()[0]["status"]
    desk.type_in(J2=1)
    assert desk.grade()[0]["total"] == "6"
    cell["source"] += "  # a second try"
    desk.hand_in("a.ipynb", notebook)
    (row,) = desk.grade()
    assert row["total"] == "" and "changed since it was given 1" in row["status"]


def test_data_are_personal_however_draw_is_used(desk):
    desk.edit(desk.pulses, "pulses = draw.", "pulses = (draw).")
    own = Classroom(read_assignment(str(desk.quiz)))
    for student in "ab":
        desk.hand_in(f"{student}.ipynb", own.notebook(student))
    assert [row["auto_total"] for row in desk.grade()] == ["8", "8"]


def test_a_mistakes_code_runs_only_for_a_wrong_answer(desk, quiz):
    desk.hand_in("a.ipynb", quiz.notebook("a"))
    desk.hand_in("b.ipynb", quiz.notebook("b", mistakes={"spread-of-pulses": 0}))
    desk.edit(desk.pulses, "squares.sum() / 5", "1 / 0")
    right, wrong = desk.grade("--accept-revised=spread-of-pulses")
    assert right["auto_total"] == "8"
    assert wrong["spread-of-pulses"] == "" and "division by zero" in wrong["status"]


def test_text_that_looks_like_a_workbooks_own_xml_stays_text(desk, quiz):
    desk.hand_in("a.ipynb", quiz.notebook("a", text="<r>a < b</r>"))
    desk.grade()
    assert desk.sheet()[0]["text"] == "<r>a < b</r>"
