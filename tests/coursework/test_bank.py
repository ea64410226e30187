"""Every exercise of the bank. For one chapter: pytest tests/coursework/test_bank.py -k ch03"""

import inspect
import re
import runpy
from functools import cache
from itertools import combinations
from pathlib import Path

import jupytext
import numpy as np
import pytest

import lecturelib as ll
from lecturelib.coursework.display.cells import answer_cell
from lecturelib.coursework.display.prose import filled
from lecturelib.coursework.exercises.catalogue import BANK, chapter_exercises, find, moved_from
from lecturelib.coursework.exercises.exercise import KINDS
from lecturelib.coursework.exercises.running import assigned_names, evaluate, is_hidden, run
from lecturelib.coursework.keys.key import book_key, first_key, seeds
from lecturelib.coursework.keys.verdict import judge

STUDENTS = 25
# These ask about the design or the hypothesis, as a multiple-choice question would.
SAME_BY_DESIGN = {"father-against-mother.c", "pairing-ignored.df", "pups-in-litters.df"}
KEYS = Path(__file__).with_name("keys")
CHAPTERS = Path(__file__).parents[2] / "book" / "chapters"
PATHS = sorted(BANK.glob("*/*.md"))

each_exercise = pytest.mark.parametrize(
    "name", [pytest.param(path.stem, id=f"ch{path.parent.name}-{path.stem}") for path in PATHS]
)
each_chapter = pytest.mark.parametrize(
    "chapter", sorted({find(path.stem).place[0] for path in PATHS}), ids="ch{:02}".format
)


@cache
def keys_of(name):
    exercise = find(name)
    students = range(STUDENTS if exercise.question.is_personal else 0)
    return [book_key(exercise), *(first_key(exercise, seeds(name, f"s{i}")) for i in students)]


@cache
def replaced():
    return {find(path.stem).replaces for path in PATHS}


def computed(key):
    return [each for each in key.problem.question.answers if each.kind not in ("choice", "text")]


def verdicts_on(key, variables):
    values = {each.name: variables[each.name] for each in computed(key)}
    return judge(key, key.problem.recorded(values | key.exercise.right_letters))


def as_a_student_rounds(answer, value):
    if answer.kind == "decimals":
        return np.round(value, answer.digits).tolist()
    if answer.kind == "significant":
        return np.vectorize(lambda v: float(f"{v:.{answer.digits}g}"))(value).tolist()
    return value


@each_exercise
def test_the_solution_passes_and_a_blank_does_not(name):
    for key in keys_of(name):
        answers = [each for each in key.problem.question.answers if each.kind != "text"]
        rounded = {each.name: as_a_student_rounds(each, key.right[each.name]) for each in answers}
        for verdicts in [verdicts_on(key, key.variables), judge(key, rounded)]:
            assert [each.answer for each in verdicts if each.outcome == "right"] == answers
        assert {each.outcome for each in judge(key, key.problem.recorded({}))} == {"blank"}


@each_exercise
def test_each_mistake_fails_with_its_own_message(name):
    exercise = find(name)
    for key in keys_of(name):
        for mistake in exercise.mistakes:
            verdicts = verdicts_on(key, run(mistake.code, key.variables))
            assert {v.comment for v in verdicts if v.outcome == "wrong"} == {mistake.message}
    for answer, reasons in exercise.reasons.items():
        for letter, reason in reasons.items():
            if letter not in exercise.right_letters[answer]:
                assert f"**not yet.** {letter}: {reason}" in ll.check(name, **{answer: letter}).text


@each_exercise
def test_an_independent_key_agrees(name):
    for key in keys_of(name)[:6]:
        for answer in computed(key):
            theirs = key.problem.plain(answer, independent_answers(key)[answer.name])
            assert answer.distance(theirs, key.right[answer.name]) < 0.1, (answer.name, theirs)


def independent_answers(key):
    path, name = KEYS / f"chapter_{key.exercise.chapter:02}.py", key.exercise.id.replace("-", "_")
    assert path.exists() and name in functions_in(path), f"Define {name}() in {path}"
    function = functions_in(path)[name]
    data = inspect.signature(function).parameters
    return function(*(evaluate(each, key.problem.variables) for each in data))


@cache
def functions_in(path):
    assert not re.search(r"(import|from) lecturelib", path.read_text(encoding="utf-8"))
    return runpy.run_path(str(path))


@each_exercise
def test_a_classmates_answers_seldom_pass(name):
    keys = keys_of(name)
    if len(keys) > 1:
        assert computed(keys[0]), "Drawn data need a computed answer; otherwise fix the data."
        passes = [
            all(each.distance(a.right[each.name], b.right[each.name]) <= 1 for each in computed(a))
            for a, b in combinations(keys, 2)
        ]
        assert np.mean(passes) < 0.2, "Draw from wider ranges, or ask for more digits."


@each_exercise
def test_no_single_answer_is_much_the_same_for_everybody(name):
    keys = keys_of(name)
    if len(keys) > 1 and name not in replaced():
        for each in computed(keys[0]):
            values = [key.right[each.name] for key in keys]
            passes = np.mean([each.distance(a, b) <= 1 for a, b in combinations(values, 2)])
            assert passes < 0.45 or f"{name}.{each.name}" in SAME_BY_DESIGN, each.name


def test_the_cluster_exercise_tells_g_from_the_number_of_classes():
    for key in keys_of("rows-a-cluster-is-worth"):
        size, classes, rho = key.problem.given()
        _, verdict = judge(key, {"worth": classes * size / (1 + size * rho)})
        assert "g − 1 classmates" in verdict.comment


@each_exercise
def test_the_text_is_complete(name):
    key = keys_of(name)[0]
    exercise = key.exercise
    assert "<<" not in ll.exercise(name).text
    for block in exercise.solution:
        assert block.role != "prose" or "<<" not in filled(block.text, key.variables)
    reasons = [reason for each in exercise.reasons.values() for reason in each.values()]
    for text in [
        *(each.message for each in exercise.mistakes),
        *reasons,
        *exercise.rubrics.values(),
    ]:
        assert not re.search(r"\$|<<", text), f"Spreadsheets show this, so keep it plain: {text}"
    assert "statsmodels" not in re.findall(r"(?:import|from) (\w+)", exercise.key_code)


@each_exercise
def test_the_answer_cell_runs_while_blank(name):
    *setup, call = re.split(r"\n(?=ll\.check)", answer_cell(find(name).question))
    assert evaluate(call, run("\n".join(setup), {})).text == "Not answered yet."


def test_the_bank_is_large_and_varied():
    questions = [find(path.stem).question for path in PATHS]
    assert len(questions) >= 130 and {question.kind for question in questions} == set(KINDS)
    assert sum(any(each.kind != "text" for each in q.answers) for q in questions) >= 90
    assert sum(question.is_personal for question in questions) >= 60


@each_exercise
def test_feedback_names_nothing_hidden(name):
    key = keys_of(name)[0]
    texts = [ll.exercise(name).unfolded, *key.mistaken]
    for answer in key.problem.question.answers:
        for place in range(len(answer.calls)):
            results = list(key.right[answer.name])
            results[place] = (np.add(results[place], 1) * 7).tolist()
            texts += [each.comment for each in judge(key, {answer.name: results})]
    hidden = set(filter(is_hidden, assigned_names(key.problem.question.data_code)))
    prose = re.sub(r"\$.+?\$", "", " ".join(texts), flags=re.DOTALL)
    assert not hidden & set(re.findall(r"\w+", prose))


@each_exercise
def test_a_successor_takes_the_place_of_the_exercise_that_it_replaces(name):
    exercise = find(name)
    if exercise.replaces:
        assert exercise.place == find(exercise.replaces).place


@each_chapter
def test_exercises_are_numbered_in_order(chapter):
    """One that has moved to another chapter leaves its number unused."""
    numbers = [exercise.place[1] for exercise in chapter_exercises(chapter)]
    numbers += [exercise.number for exercise in moved_from(chapter)]
    assert sorted(numbers) == list(range(1, len(numbers) + 1))


@each_chapter
def test_the_chapter_ends_with_its_exercises_and_holds_no_answer(chapter):
    """A cell for answers would overwrite the chapter's variables."""
    (page,) = CHAPTERS.glob(f"{chapter:02}-*.md")
    *others, last = (cell for cell in jupytext.read(page).cells if cell.cell_type == "code")
    assert (last.metadata.get("tags"), last.source) == (["exercises"], f"ll.exercises({chapter})")
    assert not [cell for cell in others if re.search(r"ll\.(given|check)\(", cell.source)]
