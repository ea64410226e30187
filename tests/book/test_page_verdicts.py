"""Every exercise says on its page, in Chromium, what `ll.check` says."""

import json
from functools import cache
from itertools import combinations

import numpy as np
import pytest

import lecturelib as ll
from lecturelib.coursework.display.markup import inline
from lecturelib.coursework.exercises.answers import LETTERS
from lecturelib.coursework.exercises.catalogue import chapter_exercises, find
from lecturelib.coursework.keys.key import numbered_draw
from lecturelib.coursework.keys.rules import rules
from lecturelib.coursework.practice import self_check
from lecturelib.publishing.answering import has_draws

CHAPTERS = [number for number in range(1, 100) if chapter_exercises(number)]

# Types each set of answers, presses Check, and returns the cases in which the verdicts differ.
DISAGREEMENTS = """(box, cases) => {
    const textOf = innerHTML => Object.assign(document.createElement('p'), {innerHTML}).textContent;
    return JSON.parse(cases).flatMap(([typed, expected]) => {
        for (const [name, texts] of Object.entries(typed)) {
            box.querySelectorAll(`input[name=${name}]`).forEach((input, at) => {
                if (input.type == 'text') input.value = texts[at] ?? '';
                else input.checked = texts.includes(input.value);
            });
        }
        box.querySelector('.check').click();
        return Object.entries(expected).flatMap(([name, html]) => {
            const said = box.querySelector(`[data-answer=${name}] .verdict`).textContent.trim();
            const wanted = textOf(html).replace(/^./, first => first.toUpperCase());
            return said == wanted ? [] : [{id: box.id, name, typed, said, wanted}];
        });
    });
}"""


@pytest.fixture
def draw_of(monkeypatch):
    """`ll.check` would read the exercise and solve it again for each of many thousand cases."""
    drawn = cache(lambda name, number: numbered_draw(find(name), number))
    monkeypatch.setattr(self_check, "find", lambda name: name)
    monkeypatch.setattr(self_check, "numbered_draw", drawn)
    return drawn


def values_to_try(key, answer, random):
    right = key.right[answer.name]
    if answer.kind == "choice":
        letters = LETTERS[: len(answer.options)]
        sizes = range(1, len(letters) + 1) if answer.several else [1]
        return ["".join(each) for size in sizes for each in combinations(letters, size)]
    if answer.kind == "word":
        return [
            f"  {right.upper()} ",
            f"{right}x",
            *(m[answer.name] for m in key.mistaken.values()),
        ]
    edges = []
    for rule in rules(key, answer):
        if np.shape(rule.centre) == np.shape(right):
            for share in (-1.001, -1, 0.999, 1, 1.001):
                moved = random.permutation(np.size(right)).reshape(np.shape(right)) == 0
                edges.append(rule.centre + share * rule.margin * moved)
    scattered = [right * random.normal(1, sd, np.shape(right)) for sd in np.geomspace(1e-4, 9, 8)]
    return [np.asarray(each).tolist() for each in [*edges, *scattered]]


def answers_to_try(key, answers, random):
    """The key and each mistake; then each answer varied, beside blank, right or mistaken others."""
    whole = [
        {
            a.name: each[a.name]
            for a in answers
            if np.shape(each[a.name]) == np.shape(key.right[a.name])
        }
        for each in [key.right, *key.mistaken.values()]
    ]
    yield from whole
    for answer in answers:
        for value in values_to_try(key, answer, random):
            yield [{}, *whole][random.integers(len(whole) + 1)] | {answer.name: value}


def case(key, number, answers, values):
    typed = {}
    for answer in answers:
        value = values.get(answer.name, [])
        typed[answer.name] = list(value) if answer.options else list(map(str, np.ravel(value)))
    lines = ll.check(key.exercise.id, draw=number, **values).text.split("\n")
    said = dict(line.removeprefix("- `").split("`: ", 1) for line in lines)
    return typed, {name: inline(said[name]) for name in typed}


@pytest.mark.parametrize("chapter", CHAPTERS, ids="ch{:02}".format)
def test_the_page_and_the_self_check_agree(chapter, site, site_url, tab, draw_of):
    (page,) = site.glob(f"book/chapters/{chapter:02}-*.html")
    tab.goto(f"{site_url}book/chapters/{page.name}")
    random, checked = np.random.default_rng(chapter), 0
    for exercise in chapter_exercises(chapter):
        answers = [
            each for each in exercise.question.answers if each.kind not in ("text", "function")
        ]
        box = tab.locator(f"#{exercise.id}")
        numbers = [0, int(random.integers(1, 21))] if has_draws(exercise) else [0]
        for number in numbers if answers else []:
            if number:
                assert box.locator("option").count() == 21
                box.locator("select").select_option(str(number))
                box.get_by_text(f"Worked solution for draw {number}").wait_for()
            key = draw_of(exercise.id, number)
            cases = [
                case(key, number, answers, v) for v in answers_to_try(key, answers, random) if v
            ]
            assert box.evaluate(DISAGREEMENTS, json.dumps(cases)) == []
            checked += len(cases)
    tab.evaluate("MathJax.startup.promise")
    assert tab.locator(".exercise :is(mjx-merror, .math:not(:has(mjx-container)))").count() == 0
    assert checked and not tab.faults
