import pytest

import lecturelib as ll
from lecturelib.coursework.exercises.catalogue import find
from lecturelib.coursework.keys.key import book_key
from lecturelib.coursework.keys.rules import rules


def rules_of(name, place):
    key = book_key(find(name))
    return list(rules(key, key.problem.question.answers[place]))


def test_the_key_comes_first_then_the_mistakes_then_the_remarks():
    found = rules_of("vitamin-d-line", 1)
    assert [each.kind for each in found] == ["right"] + 2 * ["mistake"] + 6 * ["remark"]
    assert (found[0].centre, found[0].margin) == pytest.approx((-2.3924, 0.01), rel=1e-4)
    assert "missing square." not in found[-1].message  # a negative slope has no root


@pytest.mark.parametrize("side", [-1, 1])
def test_the_self_check_changes_its_verdict_at_the_ends_of_each_range(side):
    for rule in rules_of("vitamin-d-line", 1):
        inside, outside = (
            ll.check("vitamin-d-line", slope=rule.centre + side * share * rule.margin).text
            for share in (0.999, 1.001)
        )
        said = rule.message or "**right.**"
        assert said in inside and said not in outside


def test_every_value_of_a_vector_must_lie_in_its_range():
    right = rules_of("residuals-of-a-line", 0)[0]
    assert right.holds(right.centre) and not right.holds([*right.centre[:-1], 99])
