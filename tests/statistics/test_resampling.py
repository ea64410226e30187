"""The bootstrap and the permutation test, beside plain loops of statsmodels fits."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from pytest import approx
from scipy import stats

import lecturelib as ll
from lecturelib.foundations import batches
from lecturelib.statistics.resampling.permutation import shuffles


def refit_in_a_loop(fit, units, weights, runs, seed):
    """Each resample fitted from scratch. Those of deficient rank are skipped."""
    rng, X, y = np.random.default_rng(seed), fit.X.to_numpy(), fit.y.to_numpy()
    for _ in range(runs):
        rows = np.concatenate([units[i] for i in rng.integers(len(units), size=len(units))])
        if np.linalg.matrix_rank(X[rows]) == fit.k:
            yield sm.WLS(y[rows], X[rows], weights[rows]).fit().params


@pytest.mark.parametrize("formula", ["y ~ x + a", "y ~ x - 1"])
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("clustered", [False, True])
def test_bootstrap_equals_a_loop(study, formula, weighted, clustered):
    data = study.assign(ward=study.index % 23, w=study["w"] if weighted else 1.0)
    data.loc[data["ward"] == 4, "x"] = np.nan  # a whole cluster is missing
    options = {"weights": "w" if weighted else None, "cluster": "ward" if clustered else None}
    fit, used = ll.ols(formula, data, **options), data.dropna()
    units = list(used.groupby("ward").indices.values()) if clustered else np.c_[: len(used)]
    theirs = np.array(list(refit_in_a_loop(fit, units, used["w"].to_numpy(), 100, seed=5)))
    ours = ll.bootstrap(fit, runs=100, seed=5, level=0.9)
    assert ours.estimates.to_numpy() == approx(theirs, rel=1e-8)
    assert ours.coefficients["std_error"].tolist() == approx(theirs.std(axis=0, ddof=1))


def test_the_interval_of_a_mean_is_widened_as_t_widens_z():
    y = np.random.default_rng(0).exponential(size=12)
    ours = ll.bootstrap(ll.ols("y ~ 1", {"y": y}), runs=200, level=0.9)
    factor = stats.t.ppf(0.95, 11) / stats.norm.ppf(0.95) * np.sqrt(12 / 11)
    limits = y.mean() + factor * (np.percentile(ours.estimates, [5, 95]) - y.mean())
    assert ours.coefficients.iloc[0, 2:].tolist() == approx(limits)


def test_bootstrap_of_real_data_agrees_with_scipy():
    pair = ll.load("bodyfat_women")[["waistcirc", "DEXfat"]]
    theirs = stats.bootstrap(
        pair.to_numpy().T,
        lambda x, y, axis: stats.pearsonr(x, y, axis=axis)[0] * y.std(axis) / x.std(axis),
        paired=True,
        method="percentile",
        random_state=1,
    )
    ours = ll.bootstrap(ll.ols("DEXfat ~ waistcirc", pair)).coefficients.iloc[1, 1:]
    assert list(ours) == approx([theirs.standard_error, *theirs.confidence_interval], rel=0.03)


def small_group(size):
    y = np.random.default_rng(0).normal(size=40)
    return pd.DataFrame({"y": y, "g": ["a"] * size + ["b"] * (40 - size)})


def test_resamples_that_lose_a_group_are_counted():
    fit = ll.ols("y ~ g", small_group(3))
    theirs = np.array(list(refit_in_a_loop(fit, np.c_[:40], np.ones(40), 400, seed=0)))
    ours = ll.bootstrap(fit, runs=400)
    assert 0 < ours.failed == 400 - len(theirs)
    assert ours.estimates.to_numpy() == approx(theirs)
    assert f"{ours.failed} left out" in repr(ours)


@pytest.mark.parametrize("size", [1, 2])
def test_a_group_that_is_often_lost_is_refused(size):
    with pytest.raises(ll.DataError, match="Merge the smallest groups"):
        ll.bootstrap(ll.ols("y ~ g", small_group(size)))


def test_a_group_without_scatter_gets_no_interval():
    data = small_group(10).assign(y=lambda d: d["y"].where(d["g"] == "b", 0.1))
    table = ll.bootstrap(ll.ols("y ~ g", data), runs=100).coefficients
    assert table["std_error"].isna().tolist() == [True, False]
    assert "no test" in repr(table).replace("\n", " ")


def test_batches_and_units_change_nothing(study, monkeypatch):
    data = study.round({"x": 0})
    expected = ll.bootstrap(ll.ols("y ~ x", data), runs=100).estimates["x"]
    monkeypatch.setattr(batches, "BATCH_CELLS", 1)
    seconds = ll.ols("y ~ x", data.assign(x=1.7e9 + 60 * data["x"]))
    assert list(60 * ll.bootstrap(seconds, runs=100).estimates["x"]) == approx(list(expected))


def test_memory_does_not_hold_every_resample():
    fit = ll.ols("sbp ~ age", ll.load("nhefs"))
    tracemalloc.start()
    ll.bootstrap(fit, runs=10_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30e6


@pytest.mark.parametrize("options", [{"runs": 5}, {"runs": 1e3}, {"seed": -1}, {"level": 95}])
def test_bad_options(study, options):
    with pytest.raises(ll.DataError):
        ll.bootstrap(ll.ols("y ~ x", study), **options)


def test_an_endless_job_is_refused():
    fit = ll.ols("y ~ 1", {"y": np.arange(200_000)})
    with pytest.raises(ll.DataError, match="from 100 to 5,000"):
        ll.bootstrap(fit)


def test_too_few_clusters(study):
    with pytest.raises(ll.DataError, match="8 clusters are too few"):
        ll.bootstrap(ll.ols("y ~ x", study, cluster="site"))


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(("term", "rest"), [("z", "x + a"), ("b", "x + a - 1"), ("C(site)", "x")])
def test_permutation_equals_freedman_and_lane(study, term, rest, weighted):
    w = study["w"] if weighted else 1
    small, large = (smf.wls(f"y ~ {f}", study, weights=w).fit() for f in (rest, f"{rest} + {term}"))
    observed, count = large.compare_f_test(small)[0], 1
    for order in next(shuffles(len(study), 49, seed=2)):
        y = small.model.wexog @ small.params + np.asarray(small.wresid)[order]
        fits = [sm.OLS(y, each.model.wexog).fit() for each in (small, large)]
        count += fits[1].compare_f_test(fits[0])[0] >= observed
    fit = ll.ols(f"y ~ {rest} + {term}", study, weights="w" if weighted else None)
    ours = ll.permutation_test(fit, term, runs=49, seed=2)
    assert (ours.statistic, ours.p_value) == approx((observed, count / 50))


@pytest.mark.parametrize("y", [[4, 5, 5, 6, 7, 9, 14, 18], [0, 0, 0, 1, 0, 1, 1, 1], [1, 2] * 4])
def test_permutation_of_two_groups_with_ties(y):
    exact = stats.permutation_test((y[:4], y[4:]), lambda a, b: np.mean(a) - np.mean(b)).pvalue
    ours = ll.permutation_test(ll.ols("y ~ g", {"y": y, "g": list("aaaabbbb")}), "g")
    assert ours.p_value == approx(exact, abs=0.012)


def test_permutation_keeps_its_size_under_skewed_errors_and_a_confounder():
    rng = np.random.default_rng(0)
    z = rng.normal(size=20)
    X = np.column_stack([np.ones(20), z, z + rng.normal(size=20)])
    fits = [ll.least_squares(X, 3 * z + rng.exponential(size=20)) for _ in range(500)]
    p = [ll.permutation_test(fit, "x2", 99, seed).p_value for seed, fit in enumerate(fits)]
    assert np.mean(np.array(p) <= 0.05) == approx(0.05, abs=0.025)


@pytest.mark.parametrize(
    ("formula", "term", "options", "reason"),
    [
        ("y ~ x", "Intercept", {}, "needs an intercept"),
        ("y ~ x - 1", "x", {}, "needs an intercept"),
        ("y ~ a - 1", "a", {}, "needs an intercept"),
        ("y ~ x", "xx", {}, "Did you mean 'x'"),
        ("y ~ x", "x", {"errors": "HC3"}, "one spread"),
        ("y ~ x", "x", {"cluster": "site"}, "independent"),
        ("I(2 * x) ~ x", "x", {}, "exactly"),
    ],
)
def test_permutation_refusals(study, formula, term, options, reason):
    with pytest.raises(ll.DataError, match=reason):
        ll.permutation_test(ll.ols(formula, study, **options), term)


def test_a_wide_fit_is_resampled_as_a_narrow_one_is():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(400, 70)), rng.normal(size=400)
    rows = np.random.default_rng(1).integers(400, size=400)
    first = ll.bootstrap(ll.least_squares(X, y), 100, seed=1).estimates.iloc[0]
    np.testing.assert_allclose(first, np.linalg.lstsq(X[rows], y[rows])[0])
