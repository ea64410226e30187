"""`lecturelib quiz`: the files that it writes, read as Moodle reads them."""

import re
import statistics
from dataclasses import replace
from html import unescape
from io import BytesIO
from random import Random
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from lecturelib.coursework.exercises.catalogue import find
from lecturelib.coursework.homework.assignment import read_assignment, ready_made_names
from lecturelib.coursework.keys.key import all_draws, book_key
from lecturelib.coursework.keys.verdict import judge
from lecturelib.coursework.quiz import moodle_xml
from lecturelib.coursework.quiz import quiz as quizzes
from lecturelib.coursework.quiz.questions import variant
from tests.coursework.quiz.cloze import Question, questions

AWKWARD = "a<b & {1:NUMERICAL:=1} ~ #2 } (y) ]]>"


def make(desk, *options, exercises="spread-of-pulses: 4", settings=""):
    desk.quiz.write_text(f"title: A quiz\nprivate: mine\n{settings}exercises:\n  {exercises}\n")
    result = desk.run("quiz", desk.quiz, "--variants=3", *options, "-o", desk.out)
    assert result.exit_code == 0, result.output
    return result.output, questions(desk.out)


def as_question(key):
    return Question(ElementTree.fromstring(variant(key, "name", hinted=True)), "top")


def test_each_variant_is_marked_by_the_numbers_that_it_shows(desk):
    _, (*variants, essay) = make(desk)
    assert len({each.text for each in variants}) == 3
    for each in variants:
        pulses = [int(n) for n in re.search(r"pulses are (.*) beats", each.text)[1].split(",")]
        (box,), variance = each.boxes, statistics.variance(pulses)
        assert [box.mark(variance + gap)[0] for gap in (-0.11, -0.1, 0.1, 0.11)] == [0, 100, 100, 0]
        assert "divided by n" in box.mark(round(statistics.pvariance(pulses), 1))[1]
        assert box.mark(-variance) == (0, "Check its sign.")
        assert float(box.alternatives[0][1].removesuffix(":0")) == round(variance, 1)
        assert f"The variance is {variance:.1f}" in each["generalfeedback"]
        assert each.category == "top/A quiz/01 The spread of five pulses (2 marks)"
    assert essay.kind == "essay" and "squares their unit" in essay["graderinfo"]
    assert "pulses are" not in essay.text  # its numbers would be another variant's


READY_MADE = {
    item.exercise.id: item.exercise
    for name in ready_made_names()
    for item in read_assignment(name).items
    if {each.kind for each in item.exercise.question.answers} & {"decimals", "significant", "exact"}
}


@pytest.mark.parametrize("name", READY_MADE)
def test_boxes_give_the_verdicts_of_the_self_check(name):
    key, random = book_key(READY_MADE[name]), Random(name)
    boxes, weights = iter(as_question(key).boxes), set()
    for answer in key.exercise.question.judged:
        right = key.right[answer.name]
        own = [next(boxes) for _ in range(np.size(right))]
        weights.add(sum(box.weight for box in own))
        if isinstance(right, str):
            continue
        near = [right + answer.margin(right) * random.uniform(-2, 2) for _ in range(10)]
        for value in [right, *(each[answer.name] for each in key.mistaken.values()), *near]:
            if np.shape(value) == np.shape(right):
                verdicts = judge(key, {answer.name: np.asarray(value).tolist()})
                verdict = next(each for each in verdicts if each.answer == answer)
                marks = [box.mark(cell) for box, cell in zip(own, np.ravel(value), strict=True)]
                assert all(percent for percent, _ in marks) == (verdict.outcome == "right")
                assert all(any(m in said for _, said in marks) for m in verdict.mistakes)
    assert len(weights) == 1 and not list(boxes)


def test_a_wrong_option_has_its_reason_and_costs_all_the_marks():
    exercise = find("reading-a-residual-plot")
    question = as_question(book_key(exercise))
    ((name, right),), (box,) = exercise.right_letters.items(), question.boxes
    assert box.kind == "MULTIRESPONSE"
    for letter, (percent, _, said) in zip("ABCDEFG", box.alternatives, strict=False):
        assert percent == (100 if letter in right else -100)
        assert unescape(said) == exercise.reasons[name][letter]
    assert question.files["figure1.png"].startswith(b"\x89PNG")
    assert '<img class="img-fluid" src="@@PLUGINFILE@@/figure1.png" alt="' in question.text


def test_the_attached_data_give_the_key():
    question = as_question(book_key(find("the-mistyped-penguin")))
    birds = pd.read_csv(BytesIO(question.files["birds.csv"]))
    assert '"@@PLUGINFILE@@/birds.csv"' in question.text
    row = birds["flipper_length_mm"].idxmin()
    birds.loc[row, "flipper_length_mm"] *= 10
    slope = np.polyfit(birds["flipper_length_mm"], birds["body_mass_g"], 1)[0]
    assert question.boxes[0].mark(row)[0] == question.boxes[1].mark(round(slope, 1))[0] == 100


def test_a_box_does_not_show_the_key_by_its_width():
    boxes = as_question(book_key(find("qr-on-paper"))).boxes
    widths = {max(len(each[1].split(":")[0]) for each in box.alternatives) for box in boxes}
    assert len(widths) == 1


def test_a_teachers_text_stays_text(desk):
    for words in ["Five resting", "It looks as if", "Start from", "Add the squared"]:
        desk.edit(desk.pulses, words, f"{AWKWARD} {words}")
    desk.edit(desk.pulses, "title: The spread", "title: A/B <i>")
    _, (opening, first, *_) = make(desk, settings=f"instructions: '{AWKWARD}'\ndue: Friday\n")
    (box,) = first.boxes
    assert first.category.count("/") == 2 and "<i>" not in first.category + first.text
    assert opening.kind == "description" and "Due: Friday" in opening.text
    assert opening.category == "top/A quiz"  # a random question can never be a description
    for html in [opening.text, first.text, first["generalfeedback"], box.alternatives[2][2]]:
        assert AWKWARD in unescape(html)
        assert "(y)" not in html and "a<b" not in html  # Moodle shows (y) as a raised thumb


def test_a_word_is_taken_literally(desk):
    desk.edit(desk.pulses, "unit: text", "unit: word")
    desk.edit(desk.pulses, "variance = squares.sum() / 4", 'variance = 4.0\nunit = "A*B}"')
    desk.edit(desk.pulses, "## Rubric: unit\n\n- Says that squaring the deviations squares", "")
    desk.edit(desk.pulses, " their unit.\n", "")
    _, (first, *_) = make(desk)
    assert first.boxes[1].alternatives[0] == (100, r"a\*b}", "")


def test_hints_can_be_left_out_and_a_term_has_its_own_data(desk):
    hinted, bare, later = (
        make(desk, *options, settings=settings)[1][0]
        for options, settings in [([], ""), ([], "hints: false\n"), (["--term=2028"], "")]
    )
    assert "Start from the deviations" in hinted.text and "Start from" not in bare.text
    assert hinted.boxes == bare.boxes != later.boxes


def test_what_is_left_out_or_given_away_is_listed(desk):
    said, found = make(desk, exercises="sse-function: 3\n  outcome-and-predictor: 1")
    assert "'sse-function' (3 marks) is left out" in said and len(found) == 1
    assert "'outcome-and-predictor' is the same for every student" in said
    desk.edit(desk.quiz, "  outcome-and-predictor: 1", "")
    result = desk.run("quiz", desk.quiz, "-o", desk.root / "empty")
    assert result.exit_code == 1 and "Python function" in result.output


def test_no_variant_repeats_another_or_one_that_the_website_shows(desk):
    few = "np.arange(5) * draw.integers(4, 60)\n_unseen = draw.uniform(0, 9)"
    desk.edit(desk.pulses, "draw.integers(55, 90, size=5)", few)
    exercise = replace(find("spread-of-pulses", desk.pulses.parent), chapter=1)
    published, dealt = (
        [key.right["variance"] for key in keys]
        for keys in (all_draws(exercise), quizzes.draws(exercise, read_assignment("week1"), 30))
    )
    assert len(dealt) > 3 and len({*dealt} - {*published}) == len(dealt)
    assert " of 60 variants" in make(desk, "--variants=60")[0]


def test_files_are_split_and_replaced_but_never_one_that_was_changed(desk, monkeypatch):
    monkeypatch.setattr(moodle_xml, "MOST_BYTES", 6000)
    _, found = make(desk, "--variants=9")
    sizes = [path.stat().st_size for path in desk.out.glob("*.xml")]
    assert len(found) == 10 and len(sizes) > 2 and max(sizes) <= 6000
    assert len(make(desk, "--variants=1")[1]) == 2
    desk.edit(desk.out / "quiz-quiz-1.xml", "Five resting", "5 resting")
    before, result = desk.files(), desk.run("quiz", desk.quiz, "--variants=2", "-o", desk.out)
    assert result.exit_code == 1 and desk.files() == before
