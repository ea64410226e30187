"""The diagnostics, beside statsmodels and beside simulation."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from pytest import approx
from statsmodels.stats.diagnostic import het_breuschpagan, linear_reset
from statsmodels.stats.outliers_influence import variance_inflation_factor
from statsmodels.stats.stattools import durbin_watson, jarque_bera

import lecturelib as ll
from lecturelib.statistics.residual_tests import curvature_test

TESTS = [ll.jarque_bera, ll.breusch_pagan, ll.durbin_watson, curvature_test]
SIX = {"x": [1, 2, 3, 4, 5, 6], "y": [3, 5, 4, 8, 9, 13]}


def assert_same_tests(fit, theirs, X):
    jb, bp = ll.jarque_bera(fit), ll.breusch_pagan(fit)
    ll.cross_check(
        jb=([jb.statistic, jb.p_value, jb.skewness, jb.kurtosis], jarque_bera(theirs.wresid)),
        bp=([bp.statistic, bp.p_value], het_breuschpagan(theirs.wresid, X)[:2]),
        dw=(ll.durbin_watson(fit).statistic, durbin_watson(theirs.wresid)),
    )


@pytest.mark.parametrize("formula", ["y ~ x", "y ~ x * a + z", "y ~ a + x - 1", "y ~ x - 1"])
@pytest.mark.parametrize("weighted", [False, True])
def test_random_data_with_ties_and_gaps(study, formula, weighted):
    data = study.round({"x": 0, "y": 0}).assign(x=lambda d: d["x"].mask(d["z"] > 1.5))
    fit = ll.ols(formula, data, weights="w" if weighted else None)
    theirs = smf.wls(formula, data, weights=data["w"] if weighted else 1).fit()
    assert_same_tests(fit, theirs, smf.ols(formula.removesuffix(" - 1"), data).exog)


@pytest.mark.parametrize(
    ("name", "formula"),
    [("beaver2", "temp ~ activ"), ("nhefs", "sbp ~ age + wt82 + C(education)")],
)
def test_real_data(name, formula):
    theirs = smf.ols(formula, ll.load(name)).fit()
    assert_same_tests(ll.ols(formula, ll.load(name)), theirs, theirs.model.exog)


def test_curvature_is_ramseys_reset(study):
    theirs = linear_reset(smf.ols("y ~ x + a", study).fit(), power=2, use_f=True)
    assert curvature_test(ll.ols("y ~ x + a", study)).p_value == approx(theirs.pvalue)


def test_curvature_uses_robust_errors(study):
    theirs = smf.ols("y ~ x + I(x**2)", study).fit(cov_type="HC3", use_t=True)
    ours = curvature_test(ll.ols("y ~ x", study, errors="HC3-plain"))
    assert ours.p_value == approx(theirs.pvalues.iloc[2])


@pytest.mark.parametrize("n", [8, 60])
def test_durbin_watson_null_distribution_by_simulation(n):
    rng = np.random.default_rng(n)
    X = np.vander(np.linspace(0, 1, n), 3)
    test = ll.durbin_watson(ll.least_squares(X, rng.normal(size=n)))
    errors = rng.normal(size=(n, 40_000))
    d = durbin_watson(errors - X @ np.linalg.pinv(X) @ errors)
    assert (test.null_mean, test.null_sd) == approx((d.mean(), d.std()), rel=0.01)
    assert 0.03 < np.mean(abs(d - test.null_mean) > 1.96 * test.null_sd) < 0.055


def test_vif_of_real_and_random_data(study):
    women = ll.load("bodyfat_women")
    everything = "DEXfat ~ " + " + ".join(women.columns.drop("DEXfat"))
    for formula, data in [(everything, women), ("y ~ x * a + z", study)]:
        X = smf.ols(formula, data).data.orig_exog
        theirs = {name: variance_inflation_factor(X.values, j) for j, name in enumerate(X) if j}
        assert ll.vif(ll.ols(formula, data))["vif"].to_dict() == approx(theirs, rel=1e-8)


def test_weighted_vif(study):
    theirs = smf.wls("x ~ z + a", study, weights=study["w"]).fit().rsquared
    ours = ll.vif(ll.ols("y ~ x + z + a", study, weights="w")).loc["x"]
    assert list(ours) == approx([theirs, 1 / (1 - theirs), (1 - theirs) ** -0.5])


def test_vif_finds_the_constant_wherever_it_is(study):
    ours = ll.vif(ll.least_squares(study[["x", "z"]].assign(two=2), study["y"]))["vif"]
    assert ours.to_dict() == approx(dict.fromkeys("xz", 1 / (1 - study.x.corr(study.z) ** 2)))


def test_no_overlap_is_exactly_one():
    table = ll.vif(ll.ols("len ~ supp + dose", ll.load("tooth_growth")))
    assert table.to_numpy().tolist() == [[0, 1, 1]] * 2


@pytest.mark.parametrize("test", TESTS)
@pytest.mark.parametrize(("scale", "offset"), [(60, 1.7e9), (1e-9, 0), (1e50, 0)])
def test_units_do_not_matter(test, scale, offset):
    expected = test(ll.ols("y ~ x", SIX)).p_value
    assert test(ll.ols("y ~ x", pd.DataFrame(SIX) * scale + offset)).p_value == approx(expected)


@pytest.mark.parametrize("test", TESTS)
@pytest.mark.parametrize(
    ("y", "reason"),
    [([0.3, 0.5, 0.7, 0.9], "exactly"), ([3, 5], "no residual"), ([3, 5, 4], "one residual")],
)
def test_fits_with_nothing_to_check(test, y, reason):
    with pytest.raises(ll.DataError, match=reason):
        test(ll.ols("y ~ x", {"x": range(len(y)), "y": y}))


@pytest.mark.parametrize(
    ("test", "formula", "reason"),
    [
        (ll.breusch_pagan, "y ~ 1", "no predictors"),
        (ll.breusch_pagan, "y ~ pair", "two rows"),
        (ll.breusch_pagan, "x ~ pair", "same size"),
        (ll.jarque_bera, "x ~ center(x) - 1", "all equal"),
        (curvature_test, "y ~ pair", "already follow"),
        (curvature_test, "y ~ 1", "do not vary"),
        (curvature_test, "I(x**2) ~ x", "exactly on a curve"),
        (ll.vif, "y ~ x - 1", "intercept"),
        (ll.vif, "y ~ 1", "no predictors"),
    ],
)
def test_undefined_diagnostics_say_why(test, formula, reason):
    with pytest.raises(ll.DataError, match=reason):
        test(ll.ols(formula, SIX | {"pair": list("aabbcc")}))


@pytest.mark.parametrize("test", [*TESTS, ll.vif])
def test_they_take_a_fit(test):
    with pytest.raises(ll.DataError, match="Expected a fit"):
        test([1, 2, 3])


def test_memory_is_a_few_design_matrices():
    X = sm.add_constant(np.random.default_rng(0).normal(size=(50_000, 5)))
    fit = ll.least_squares(X[:, :-1], X[:, -1])
    tracemalloc.start()
    for test in [*TESTS, ll.vif]:
        test(fit)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * X.nbytes
