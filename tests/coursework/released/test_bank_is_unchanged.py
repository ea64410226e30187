"""A notebook handed out with one release is graded with the next, so the bank must hold still.

`bank.txt` has a line for each exercise: its id, chapter, revision and a fingerprint of some
students' data. `ready_made.txt` has each ready-made assignment's exercises and points.
"""

from pathlib import Path

import pytest

from lecturelib.coursework.exercises.catalogue import BANK, find
from lecturelib.coursework.exercises.exercise import digest
from lecturelib.coursework.homework.assignment import read_assignment, ready_made_names
from lecturelib.coursework.homework.dealer import Dealer

STUDENTS = ["1", "ab12", "20270042", "x9", "123456"]


def lines_of(name):
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return {line.split()[0]: line for line in lines}


def exercise_line(name):
    exercise, dealer = find(name), Dealer("week", "term")
    data = [dealer.key(exercise, student).problem.fingerprint for student in STUDENTS]
    return f"{name} {exercise.chapter} {exercise.revision} {digest(''.join(data))}"


def assignment_line(name):
    items = read_assignment(name).items
    return " ".join([name, *(f"{item.exercise.id}:{item.points:g}" for item in items)])


EXERCISES, ASSIGNMENTS = lines_of("bank.txt"), lines_of("ready_made.txt")


@pytest.mark.parametrize("name", sorted({*EXERCISES, *(p.stem for p in BANK.glob("*/*.md"))}))
def test_an_exercise_keeps_its_chapter_revision_and_data(name):
    line = exercise_line(name)
    assert name in EXERCISES, f"Add this line to bank.txt: {line}"
    assert line == EXERCISES[name], (
        "Notebooks already handed out could no longer be marked. Undo the change, and give the "
        "new version a new id. Change bank.txt only if the exercise has never been released."
    )


@pytest.mark.parametrize("name", sorted({*ASSIGNMENTS, *ready_made_names()}))
def test_a_ready_made_assignment_keeps_its_exercises_and_points(name):
    assert assignment_line(name) == ASSIGNMENTS.get(name)
