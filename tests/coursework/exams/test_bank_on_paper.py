"""The bank on paper. Where a paper prints rounded output, that output must lead to the key."""

from math import sqrt

import pytest

from lecturelib.coursework.display.prose import FIELD, filled
from lecturelib.coursework.display.typeset import plain_text
from lecturelib.coursework.exams.on_paper import as_printed, obstacle
from lecturelib.coursework.exams.papers import Printed
from lecturelib.coursework.exams.versions import Sitting
from lecturelib.coursework.exercises.catalogue import find, shown_exercises
from lecturelib.coursework.homework.assignment import read_assignment
from lecturelib.coursework.keys.key import book_key

# Each student below takes the computed numbers of the paper's text, in the order of printing.


def slope_test_from_a_paper(n, slope, se, *table):
    critical = dict(zip(table[:4], table[4:], strict=True))[n - 2]
    return {"t": slope / se, "interval": [slope - critical * se, slope + critical * se]}


def dropping_both_weights(n, _p, _q, _sst, smaller, larger):
    return {"f": (smaller - larger) / 2 / (larger / (n - 4)), "df": [2, n - 4]}


def intercept_dropped_for_r_squared(_r, _sse, _uncentred, sse, sst):
    return {"fair": 1 - sse / sst}


def pressure_and_age_start_to_finish(_intercept, _se, slope, se, _critical):
    return {"decade": 10 * slope, "t": (slope - 1) / se}


def interval_for_one_penguin(b0, b1, s, mean, sxx, x, critical):
    fitted, leverage = b0 + b1 * x, 1 / 35 + (x - mean) ** 2 / sxx
    one, mean = critical * s * sqrt(1 + leverage), critical * s * sqrt(leverage)
    return {"this_bird": [fitted - one, fitted + one], "such_birds": [fitted - mean, fitted + mean]}


def what_a_vif_costs(_full, _simple, overlap):
    return {"inflation": 1 / (1 - overlap), "factor": (1 - overlap) ** -0.5}


def interval_back_to_test(_n, low, high, _df, critical):
    se = (high - low) / 2 / critical
    return {"std_error": se, "t": (low + high) / 2 / se}


STUDENTS = [
    slope_test_from_a_paper,
    dropping_both_weights,
    intercept_dropped_for_r_squared,
    pressure_and_age_start_to_finish,
    interval_for_one_penguin,
    what_a_vif_costs,
    interval_back_to_test,
]


@pytest.mark.parametrize("student", STUDENTS)
def test_the_printed_numbers_are_enough(student):
    keys = Sitting("exam", "", "a seed").keys(find(student.__name__.replace("_", "-")))
    for _, key in zip(range(3), keys, strict=False):
        problem = as_printed(key)
        fields = [each[0] for each in FIELD.finditer(problem.question.statement)]
        found = student(*(float(filled(f, problem.variables).replace("−", "-")) for f in fields))
        for answer in (each for each in problem.question.answers if each.is_computed):
            assert answer.distance(found[answer.name], key.right[answer.name]) < 0.5


def test_whatever_can_be_set_can_be_typeset_and_needs_no_computer():
    keys = [key for key in map(book_key, shown_exercises()) if not obstacle(key)]
    assert len(keys) > 90
    for printed in (Printed(key, 1) for key in keys):
        text = plain_text(printed.task)
        assert printed.working, printed.key.exercise.id
        for sign in ["scipy", "NumPy", "import ", "$", "\\"]:
            assert f" {sign}" not in text, printed.key.exercise.id


@pytest.mark.parametrize(("name", "last", "points"), [("midterm", 11, 60), ("final", 24, 100)])
def test_a_ready_made_exam_can_be_set_and_has_whole_points(name, last, points):
    exam = read_assignment(name)
    assert exam.points == points and exam.items[-1].exercise.place[0] == last
    for item in exam.items:
        key = book_key(item.exercise)
        assert not obstacle(key) and item.points % len(as_printed(key).question.answers) == 0
