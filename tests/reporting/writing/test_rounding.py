import re

import numpy as np
import pytest

from lecturelib.reporting.writing.rounding import (
    bounded,
    degrees,
    fixed,
    measured,
    p_text,
    ratio_texts,
)

PLAIN = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",")


def read(text):
    return float(text.translate(PLAIN).replace(" × 10", "e"))


@pytest.mark.parametrize(
    ("p", "text"),
    [
        (1, "> .999"),
        (0.9996, "> .999"),
        (0.999, "= .999"),
        (0.0504, "= .050"),
        (0.05, "= .050"),
        (0.04996, "= .04996"),
        (0.001, "= .001"),
        (0.00096, "< .001"),
        (1e-9, "< .001"),
        (0, "< .001"),
    ],
)
def test_p_values(p, text):
    assert p_text(p) == text


def test_zero_has_no_sign_and_noise_is_zero():
    assert {fixed(-0.004), fixed(-0.0), measured(-3e-17, 0.5), measured(-0.0, 1)} == {"0.00"}
    assert bounded(-2e-16) == ".00"
    assert bounded(-1 + 2e-16) == "−1.00"


def test_commas_go_in_numbers_but_not_in_degrees_of_freedom():
    assert (fixed(12345.678), degrees(12345), degrees(2166 / 685)) == ("12,345.68", "12345", "3.16")


def test_a_measured_number_keeps_its_sign_and_what_its_error_supports():
    rng = np.random.default_rng(0)
    for _ in range(2000):
        se = 10 ** rng.uniform(-30, 30)
        value = se * rng.choice([-1, 1]) * 10 ** rng.uniform(-6, 8)
        shown = read(measured(value, se))
        assert np.sign(shown) == np.sign(value)
        assert abs(shown - value) <= 0.051 * se


def test_a_bounded_number_has_no_leading_zero_and_reaches_no_bound():
    rng = np.random.default_rng(1)
    gaps = 10 ** rng.uniform(-8, 0, 500)
    for value in [*gaps, *-gaps, *(1 - gaps), *(gaps - 1)]:
        text = bounded(value)
        assert re.fullmatch(r"−?\.\d\d+", text)
        assert 0 < abs(read(text)) < 1
        assert abs(read(text) - value) <= 0.005


def test_a_limit_of_a_ratio_is_not_rounded_to_one():
    assert ratio_texts(0.634, 0.4172, 0.9962) == ("0.634", "[0.417, 0.996]")
    assert ratio_texts(2.5, 1.0004, 6.25)[1] == "[1.0004, 6.2500]"
    assert ratio_texts(0.5, 0.25, 1.0)[1] == "[0.25, 1.00]"
