from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import lecturelib as ll
from lecturelib.coursework.exercises.answers import Answer
from lecturelib.coursework.exercises.catalogue import find
from lecturelib.coursework.keys.key import book_key
from lecturelib.coursework.keys.rules import near_misses

# The study's slope is -2.3924, and the exercise asks for two decimals.
SLOPES = [-2.39, -2.4, -2.392395, np.float32(-2.39), Decimal("-2.39"), Fraction(-239, 100)]
WRAPPED = [[-2.39], np.array([[-2.39]]), pd.Series([-2.39], ["bmi"]), pd.DataFrame([[-2.39]])]
UNUSABLE = [np.nan, np.inf, pd.NA, "-2.39", True, -2.39 + 0j, [], [-2.39] * 2, {"a": -2.39}, len]


def said(name, **answers):
    return ll.check(name, **answers).text


@pytest.mark.parametrize("slope", SLOPES + WRAPPED, ids=repr)
def test_any_numeric_type_and_sensible_rounding_pass(slope):
    assert "`slope`: **right.**" in said("vitamin-d-line", slope=slope)


@pytest.mark.parametrize("slope", [-2.38, -2.41, 2.39, 10**400, [[1], [2, 3]], *UNUSABLE], ids=type)
def test_other_values_fail_without_giving_the_answer_away(slope):
    text = said("vitamin-d-line", slope=slope)
    assert "`slope`: **not yet.**" in text and "2.39" not in text


@pytest.mark.parametrize("blank", [..., None, "", " \n"])
def test_a_blank_is_not_an_answer(blank):
    assert said("vitamin-d-line", slope=blank) == "Not answered yet."


def test_a_mistake_is_named():
    assert "swapped x and y" in said("vitamin-d-line", intercept=31.1, slope=-0.10)


def test_too_few_digits_are_called_close():
    assert "It is close" in said("vitamin-d-line", slope=-2.35)
    assert "It is close" not in said("vitamin-d-line", slope=-3)


@pytest.mark.parametrize(
    ("slope", "advice"),
    [(2.39, "its sign"), (-239, "its units"), (-0.418, "which way up"), (5.72, "square root")],
)
def test_slips_that_any_exercise_invites_are_named(slope, advice):
    assert advice in said("vitamin-d-line", slope=slope)


def test_a_far_answer_to_one_decimal_is_not_called_close():
    answer = Answer("r", "decimals", digits=1)
    margins = [next(near_misses(answer, right)).margin for right in (0.7, 10.3)]
    assert margins == pytest.approx([0.14, 0.6])


def test_a_vector_must_have_the_right_shape_and_order():
    b0, b1, seedlings = ll.given("residuals-of-a-line")
    residuals = (seedlings["height"] - b0 - b1 * seedlings["weeks"]).to_numpy()
    assert "**right.**" in said("residuals-of-a-line", residuals=tuple(residuals))
    assert "**not yet.**" in said("residuals-of-a-line", residuals=residuals[::-1])
    assert "**right.**" in said("residuals-of-a-line", residuals=residuals[:, None])
    assert "not a 5 × 5 table" in said("residuals-of-a-line", residuals=np.diag(residuals))


@pytest.mark.parametrize("choice", ["C", " c ", "(c)", ["C"]])
def test_a_choice_is_a_letter_however_typed(choice):
    assert "**right.**" in said("outcome-and-predictor", outcome=choice)


@pytest.mark.parametrize("choice", ["ABCD", "E", 3, "weight"])
def test_hedging_and_other_choices_fail(choice):
    assert "**not yet.**" in said("outcome-and-predictor", outcome=choice)


def test_a_function_is_judged_by_its_results():
    def in_place(x, y, a, b):
        y -= a + b * x
        return y @ y

    assert "**right.**" in said("sse-function", line_sse=in_place)
    assert "gives a wrong result" in said("sse-function", line_sse=lambda *data: 7.09)
    assert "ZeroDivisionError" in said("sse-function", line_sse=lambda *data: 1 / 0)
    assert "not a function" in said("sse-function", line_sse=[7.09, 1357.21, 6118.2164])


def test_a_function_that_returns_nothing_is_told_so_unless_it_is_unwritten():
    def prints(x, y, a, b):
        print(((y - a - b * x) ** 2).sum())

    def forgets(x, y, a, b):
        y -= a + b * x

    def unwritten(x, y, a, b):
        """The sum of squares."""
        ...

    for function in [prints, forgets, print]:
        assert "**not yet.** It returns nothing." in said("sse-function", line_sse=function)
    assert said("sse-function", line_sse=unwritten) == "Not answered yet."


def test_several_choices_are_asked_for_one_by_one():
    assert "and `enzyme`, each as one letter" in ll.exercise("which-assumption-breaks").text
    assert "Give `outcome` as one letter" in ll.exercise("outcome-and-predictor").text


def test_a_terminal_gets_a_figures_description_and_no_html():
    shown = ll.exercise("reading-a-residual-plot")
    assert "base64" in shown.text and "</details>" in shown.text
    assert "Figure: " in repr(shown) and "base64" not in repr(shown) and "<" not in repr(shown)


def test_significant_digits_follow_the_size_of_the_key():
    p_value = Answer("p", "significant", 2)
    assert p_value.distance(1.3e-9, 1.34e-9) <= 1 < p_value.distance(0, 1.34e-9)
    assert p_value.distance(0.67e-9, 1.34e-9) > 1


def test_a_written_answer_brings_its_rubric():
    assert "Expands the square" in said("shifting-a-line", proof="By algebra.")


def test_changing_the_data_does_not_change_the_exercise():
    ll.given("sse-function")[0][:] = 0
    assert ll.given("sse-function")[0].any()


def test_a_mistyped_name_gets_the_nearest():
    with pytest.raises(ll.DataError, match="Did you mean 'slope'"):
        ll.check("vitamin-d-line", slop=1)
    with pytest.raises(ll.DataError, match="Did you mean 'vitamin-d-line'"):
        ll.exercise("vitamin-line")


def test_a_vector_may_be_a_row_or_a_column_but_not_reversed():
    right = np.array(book_key(find("residuals-of-a-line")).right["residuals"])
    for value in (right[:, None], pd.DataFrame([right])):
        assert "`residuals`: **right.**" in ll.check("residuals-of-a-line", residuals=value).text
    said = ll.check("residuals-of-a-line", residuals=right[::-1]).text
    assert "`residuals`: **not yet.** Check the order" in said


def test_a_caret_for_a_power_is_explained():
    said = ll.check("standard-errors-function", standard_errors=lambda X, y: y ^ 2).text
    assert "two stars" in said


@pytest.mark.parametrize("value", [[np.nan, 2.0], [1.0, np.nan]])
@pytest.mark.parametrize("kind", ["exact", "function"])
def test_nan_matches_no_key(kind, value):
    assert not Answer("a", kind).distance(value, [1.0, 2.0]) <= 1
