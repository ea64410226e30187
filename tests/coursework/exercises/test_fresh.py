"""Practice draws, their worked solutions and their data. The site's build makes all of them."""

from collections import Counter
from contextlib import suppress

import numpy as np
import pytest

import lecturelib as ll
from lecturelib.coursework.display.solution import solution
from lecturelib.coursework.display.statement import data_tables
from lecturelib.coursework.exercises.catalogue import BANK, chapter_exercises, find
from lecturelib.coursework.exercises.reader import read_exercise
from lecturelib.coursework.keys.draw import Redraw
from lecturelib.coursework.keys.key import all_draws, book_key, numbered_draw
from lecturelib.coursework.keys.problem import Problem
from lecturelib.publishing.answering import has_draws

SHOWN = [exercise for chapter in range(1, 100) for exercise in chapter_exercises(chapter)]
MANY_VALUES = 12  # data with more never repeat


def each_of(exercises):
    return pytest.mark.parametrize("exercise", exercises, ids=lambda e: f"ch{e.place[0]:02}-{e.id}")


def students_data(exercise):
    """How often each set of data comes up in 300 draws."""
    counts = Counter()
    for student in range(300):
        with suppress(Redraw):
            counts[Problem.drawn(exercise.question, f"student {student}").fingerprint] += 1
    return counts


@each_of(list(filter(has_draws, SHOWN)))
def test_practice_does_not_show_a_students_homework(exercise):
    variables = book_key(exercise).problem.variables
    if exercise.practice_code:
        practised = {key.problem.fingerprint for key in list(all_draws(exercise))[1:]}
        assert len(practised) == 20 and not practised & set(students_data(exercise))
    elif sum(np.size(variables[name]) for name in exercise.question.given_names) <= MANY_VALUES:
        counts = students_data(exercise)
        assert counts.total() - len(counts) <= 5, "Draw from wider ranges, or add ## Practice."


@each_of([exercise for exercise in SHOWN if exercise.reasons])
def test_a_right_option_says_why(exercise):
    assert all(all(each.values()) for each in exercise.reasons.values())


def test_no_answer_takes_the_name_of_the_option_draw():
    assert "draw" not in {answer.name for each in SHOWN for answer in each.question.answers}


def test_a_notebook_gets_fresh_data_and_checks_against_them():
    cases = [ll.given("correlation-on-paper", draw=number) for number in (0, 1, 20)]
    assert len({each.to_csv() for each in cases}) == 3
    r = np.corrcoef(cases[2].T)[0, 1]
    assert "`r`: **right.**" in ll.check("correlation-on-paper", draw=20, r=r).text
    assert "`r`: **not yet.**" in ll.check("correlation-on-paper", r=r).text
    assert ll.exercise("correlation-on-paper", draw=20).text.count("draw=20") == 2


@pytest.mark.parametrize("draw", [-1, 21, 1.5, "3"])
def test_another_number_is_refused(draw):
    with pytest.raises(ll.DataError, match="from 0 to 20"):
        ll.given("reading-a-line", draw=draw)


def test_fixed_data_have_no_other_draw():
    with pytest.raises(ll.DataError, match="only one set of data"):
        ll.given("vitamin-d-line", draw=1)


def test_a_worked_solution_is_that_of_its_draw():
    b0, b1, seedlings = ll.given("residuals-of-a-line", draw=2)
    sse = ((seedlings["height"] - b0 - b1 * seedlings["weeks"]) ** 2).sum()
    worked = solution(numbered_draw(find("residuals-of-a-line"), 2))
    assert f"sse</code>: {sse}</li>" in worked and f'<pre class="result">{sse}</pre>' in worked


def test_a_matrix_and_its_vector_make_one_table():
    X, y = ll.given("standard-errors-function")
    (table,) = data_tables(book_key(find("standard-errors-function")).problem).values()
    assert list(table) == ["X1", "X2", "X3", "y"]
    assert np.array_equal(table, np.column_stack([X, y]))


def edited(tmp_path, name, old, new):
    (source,) = BANK.glob(f"*/{name}.md")
    (path := tmp_path / source.name).write_text(
        source.read_text("utf-8").replace(old, new), "utf-8"
    )
    return read_exercise(path)


def test_only_a_reason_after_two_signs_leaves_the_revision_alone(tmp_path):
    exercise = find("slope-by-eye")
    assert edited(tmp_path, exercise.id, ">> The", ">> This").revision == exercise.revision
    assert edited(tmp_path, exercise.id, ">> The", "> The").revision != exercise.revision


def test_a_practice_line_must_replace_a_line_of_data(tmp_path):
    with pytest.raises(ll.DataError, match="No line of Data sets the same names as: m ="):
        edited(tmp_path, "lopsided-interval", "n = draw.integers(55", "m = draw.integers(55")
