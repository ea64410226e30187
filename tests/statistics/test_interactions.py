import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx

import lecturelib as ll

COLUMNS = ["estimate", "std_error", "p_value", "ci_low", "ci_high"]


def figures(test):
    return np.column_stack([test.effect, test.sd, np.ravel(test.pvalue), test.conf_int()])


def both_fits(formula, study, kind):
    ours, theirs = {
        "plain": ({}, {}),
        "HC3": ({"errors": "HC3-plain"}, {"cov_type": "HC3"}),
        "cluster": ({"cluster": "site", "errors": "CR1"}, {"cov_type": "cluster"}),
    }[kind]
    if kind == "cluster":
        theirs["cov_kwds"] = {"groups": study["site"]}
    fit = ll.ols(formula, study, weights="w", **ours)
    return fit, smf.wls(formula, study, weights=study["w"]).fit(use_t=True, **theirs)


@pytest.mark.parametrize("kind", ["plain", "HC3", "cluster"])
def test_slopes_in_groups_are_the_coefficients_of_the_nested_form(study, kind):
    fit, _ = both_fits("y ~ x * a + z", study, kind)
    _, theirs = both_fits("y ~ a + a:x + z", study, kind)
    expected = theirs.t_test("a[p]:x, a[q]:x, a[r]:x")
    slopes = ll.simple_slopes(fit, "x")
    assert list(slopes.index) == ["a = p", "a = q", "a = r"]
    assert slopes[COLUMNS].to_numpy() == approx(figures(expected))


@pytest.mark.parametrize(
    "formula", ["y ~ x * C(a, Sum)", "y ~ scale(x) * C(a, Treatment('r'))", "y ~ a + a:x - 1"]
)
def test_slopes_do_not_depend_on_the_coding(study, formula):
    expected = ll.simple_slopes(ll.ols("y ~ x * a", study), "x").to_numpy()
    assert ll.simple_slopes(ll.ols(formula, study), "x").to_numpy() == approx(expected)


def test_slope_at_a_value_is_the_main_effect_after_shifting_there(study):
    study.iloc[:4, 1] = np.nan
    slopes = ll.simple_slopes(ll.ols("y ~ x * z", study), "x", at={"z": 1.5})
    expected = smf.ols("y ~ x * I(z - 1.5)", study).fit().t_test("x")
    assert slopes[COLUMNS].to_numpy() == approx(figures(expected))
    assert "4 rows with missing values" in repr(slopes)


@pytest.mark.parametrize("terms", ["np.log(w) * b", "(w + I(w**2)) * b", "C(w > 2) * b"])
def test_a_curve_has_an_average_slope_between_two_values(study, terms):
    fit = ll.ols(f"y ~ {terms}", study)
    new = pd.DataFrame({"w": [1, 3], "b": "v"})
    low, high = smf.ols(f"y ~ {terms}", study).fit().predict(new)
    slopes = ll.simple_slopes(fit, "w", between=[1, 3])
    assert slopes.loc["b = v", "estimate"] == approx((high - low) / 2)
    with pytest.raises(ll.DataError, match="between="):
        ll.simple_slopes(fit, "w")


def test_slopes_survive_a_large_offset_and_tiny_units(study):
    study["x"] = study["x"].round()
    expected = ll.simple_slopes(ll.ols("y ~ x * b", study), "x")["t"].to_numpy()
    for x in [study["x"] * 60 + 1.7e9, study["x"] * 1e-9]:
        slopes = ll.simple_slopes(ll.ols("y ~ x * b", study.assign(x=x)), "x")
        assert slopes["t"].to_numpy() == approx(expected, rel=1e-6)


def test_groups_coded_as_numbers_or_booleans_give_differences():
    teeth = ll.load("tooth_growth").assign(juice=lambda d: d["supp"] == "OJ")
    means = teeth.groupby(["juice", "dose"])["len"].mean().unstack().to_numpy()
    fit = ll.ols("len ~ juice * C(dose)", teeth)
    assert ll.simple_slopes(fit, "juice")["estimate"].to_numpy() == approx(means[1] - means[0])
    by_dose = ll.simple_slopes(fit, "dose", between=[0.5, 2])
    assert by_dose["estimate"].to_numpy() == approx(means[:, 2] - means[:, 0])
    assert "2 − 0.5" in repr(by_dose)


@pytest.mark.parametrize("formula", ["Antibiotic * B12", "C(Antibiotic, Sum) * C(B12, Sum)"])
def test_the_pigs_interaction_is_48(formula):
    fit = ll.ols(f"WgtGain ~ {formula}", ll.load("pig_feed"))
    test = ll.difference_of_differences(fit, {"Antibiotic": ["No", "Yes"], "B12": ["No", "Yes"]})
    assert (test.estimate, test.std_error, test.df) == approx((48, (36.25 * 4 / 3) ** 0.5, 8))


@pytest.mark.parametrize("kind", ["plain", "HC3", "cluster"])
def test_difference_of_differences_within_a_three_way_interaction(study, kind):
    fit, _ = both_fits("y ~ a * b * z", study, kind)
    _, theirs = both_fits("y ~ a * b * I(z - 1)", study, kind)
    expected = theirs.t_test("a[T.r]:b[T.v] - a[T.q]:b[T.v]")
    test = ll.difference_of_differences(fit, {"a": ["q", "r"], "b": ["u", "v"]}, at={"z": 1})
    assert [test.estimate, test.std_error, test.p_value, *test.ci] == approx(figures(expected)[0])


def test_intervals_cover_the_truth():
    rng = np.random.default_rng(1)
    data = pd.DataFrame({"x": rng.uniform(0, 4, 14), "g": ["a"] * 9 + ["b"] * 5})
    mean = data["x"] * np.where(data["g"] == "b", 3, 1)
    hits = []
    for _ in range(300):
        fit = ll.ols("y ~ x * g", data.assign(y=mean + rng.normal(size=14)))
        slope = ll.simple_slopes(fit, "x", level=0.8).loc["g = b"]
        low, high = ll.difference_of_differences(fit, {"x": [1, 3], "g": ["a", "b"]}, level=0.8).ci
        hits.append([slope["ci_low"] < 3 < slope["ci_high"], low < 4 < high])
    assert np.mean(hits, axis=0) == approx([0.8, 0.8], abs=0.06)


@pytest.mark.parametrize(
    ("predictor", "options", "message"),
    [
        ("xx", {}, "Did you mean 'x'"),
        ("x", {}, "depends on 'z'"),
        ("x", {"at": {"z": []}}, "one or more values"),
        ("x", {"at": {"z": np.nan}}, "finite number"),
        ("x", {"at": {"z": 0, "a": "P"}}, "no level 'P'"),
        ("x", {"at": {"z": 0, "x": 1}}, "other than 'x'"),
        ("x", {"at": {"z": 0, "a": pd.NA}}, "one value of 'a'"),
        ("x", {"at": [1, 2]}, "other than 'x'"),
        ("x", {"at": {"z": range(400)}}, "combinations"),
        ("a", {"at": {"x": 1}}, "Choose two"),
        ("a", {"at": {"x": 1}, "between": {"p", "q"}}, "square brackets"),
        ("z", {"at": {"x": 1}, "between": [1, 1]}, "two different"),
        ("z", {"at": {"x": 1}, "level": 95}, "between 0 and 1"),
    ],
)
def test_bad_requests_for_slopes(study, predictor, options, message):
    with pytest.raises(ll.DataError, match=message):
        ll.simple_slopes(ll.ols("y ~ x * a + x * z", study), predictor, **options)


@pytest.mark.parametrize(
    ("formula", "changes", "message"),
    [
        ("y ~ log(w) + z", {"w": [1, 2.3], "z": [0.1, 0.7]}, "the term w:z"),
        ("y ~ x * z * b", {"x": [0, 1], "z": [0, 1]}, "one value of 'b'"),
        ("y ~ x * z", {"x": [0, 1]}, "two predictors"),
        ("y ~ x * z", {"x": [0, 1], "z": 1}, "two different"),
    ],
)
def test_bad_requests_for_differences(study, formula, changes, message):
    with pytest.raises(ll.DataError, match=message):
        ll.difference_of_differences(ll.ols(formula, study), changes)


def test_fits_without_a_formula_or_without_scatter_are_refused(study):
    with pytest.raises(ll.DataError, match="from a formula"):
        ll.simple_slopes(ll.least_squares(study[["x", "z"]], study["y"]), "x")
    with pytest.raises(ll.DataError, match="exactly"):
        ll.simple_slopes(ll.ols("y ~ x * b", study.assign(y=2 * study["x"])), "x")
