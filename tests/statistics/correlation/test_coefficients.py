"""The coefficients, tests and intervals, against SciPy, pandas and statsmodels."""

from itertools import permutations, product

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx
from scipy import stats

import lecturelib as ll
from lecturelib.statistics.correlation import kendall

SCIPY = {"pearson": stats.pearsonr, "spearman": stats.spearmanr, "kendall": stats.kendalltau}
methods = pytest.mark.parametrize("method", SCIPY)


def pairwise_score(x, y, axis=-1):
    signs = [np.sign(v[..., :, None] - v[..., None, :]) for v in (x, y)]
    return np.sum(signs[0] * signs[1], axis=(-2, -1))


def scipy_exact(x, y, method):
    if method == "spearman":
        x, y = stats.rankdata(x), stats.rankdata(y)

    def distance(y, axis):
        return abs(pairwise_score(x, y) if method == "kendall" else y @ (x - x.mean()))

    options = {"permutation_type": "pairings", "alternative": "greater", "n_resamples": np.inf}
    return stats.permutation_test((y,), distance, **options).pvalue


@methods
@pytest.mark.parametrize("n, decimals", [(9, 12), *product([16, 33, 34, 257, 3000], [0, 12])])
def test_random_data_with_and_without_ties(method, n, decimals):
    rng = np.random.default_rng(n)
    x, y = rng.multivariate_normal([0, 0], [[2, -0.5], [-0.5, 1]], n).round(decimals).T
    ours, theirs = ll.correlation(x, y, method), SCIPY[method](x, y)
    assert (ours.estimate, ours.p_value) == approx(tuple(theirs), rel=1e-9, abs=0)


@pytest.mark.parametrize("grades", [(2, 3), (4, 9), (3, 1000), (1000, 1000)])
@pytest.mark.parametrize("n", [4, 15, 16, 17, 33, 64, 257])
def test_kendalls_score_is_the_count_over_all_pairs(n, grades):
    rng = np.random.default_rng(n)
    x, y = (np.unique(rng.integers(each, size=n), return_inverse=True)[1] for each in grades)
    orders = rng.permuted(np.tile(y, (5, 1)), axis=1)
    assert kendall.scores(x, orders).tolist() == (pairwise_score(x, orders) // 2).tolist()


@methods
def test_real_data_with_missing_values(method):
    davis = ll.load("davis_height_weight")
    complete = davis.dropna(subset="repwt")
    ours = ll.correlation(davis["height"], davis["repwt"], method)
    theirs = SCIPY[method](complete["height"], complete["repwt"])
    assert (ours.estimate, ours.p_value) == approx(tuple(theirs), rel=1e-9, abs=0)
    assert ours.n == 183
    assert "17 rows with missing values left out" in repr(ours)


def test_covariance_ranks_and_shortcut(study):
    x, tied = study["x"].mask(study["z"] > 1), study["site"].mask(study["z"] < -1)
    assert ll.covariance(x, tied) == approx(x.cov(tied))
    pd.testing.assert_series_equal(ll.ranks(tied), tied.rank())
    assert ll.spearman_shortcut(x, study["y"]) == approx(x.corr(study["y"], "spearman"))
    with pytest.raises(ll.DataError, match="'site' has ties"):
        ll.spearman_shortcut(x, tied)


def test_pearson_has_the_t_of_the_slope_and_scipys_interval(study):
    ours = ll.correlation(study["x"], study["y"], level=0.9)
    theirs = smf.ols("y ~ x", study).fit()
    assert (ours.statistic, ours.df) == approx((theirs.tvalues["x"], theirs.df_resid))
    assert ours.ci == approx(tuple(stats.pearsonr(study["x"], study["y"]).confidence_interval(0.9)))


@methods
@pytest.mark.parametrize("n", [3, 4, 5, 6, 7, 8])
def test_exact_p_values_with_ties_in_both_variables(method, n):
    rng = np.random.default_rng(n)
    x, y = (rng.permutation(np.append([0.0, 1], rng.integers(4, size=n - 2))) for _ in "xy")
    ours = ll.correlation(x, y, method, runs=99 if method == "pearson" else None)
    assert ours.p_method == "exact"
    assert ours.p_value == approx(scipy_exact(x, y, method))


@methods
def test_shuffled_p_value_is_seeded_and_near_the_large_sample_one(method):
    rng = np.random.default_rng(3)
    x, y = rng.multivariate_normal([0, 0], [[4, 1], [1, 4]], 60).round().T
    first, again, other = (ll.correlation(x, y, method, runs=4999, seed=s) for s in (1, 1, 2))
    assert first.p_value == again.p_value != other.p_value
    assert first.p_value == approx(SCIPY[method](x, y).pvalue, abs=0.02)


@methods
def test_intervals_cover_the_truth(method):
    rho = 0.6
    truth = {"spearman": 6 / np.pi * np.arcsin(rho / 2), "kendall": 2 / np.pi * np.arcsin(rho)}
    samples = np.random.default_rng(1).multivariate_normal([0, 0], [[1, rho], [rho, 1]], (1000, 35))
    low, high = np.transpose([ll.correlation(*sample.T, method).ci for sample in samples])
    true = truth.get(method, rho)
    assert np.mean((low < true) & (true < high)) == approx(0.95, abs=0.02)


def test_the_tie_factor_is_a_ratio_of_variances_over_all_orders():
    def variance(x, y):
        return np.var([stats.kendalltau(x, order).statistic for order in permutations(y)])

    x, y = [1, 1, 2, 3, 3], [2, 1, 2, 2, 3]
    ratio = variance(x, y) / variance(range(5), range(5))
    assert ll.correlation(x, y, "kendall").tie_factor == approx(ratio)
    assert ll.correlation(range(5), [4, 2, 8, 12, 9], "kendall").tie_factor == 1


def test_partial_correlation_is_that_of_the_residuals(study):
    study = study.assign(z=study["z"].mask(study["w"] > 3.7))
    ours = ll.partial_correlation("y ~ z + x + a", study, "x")
    theirs = stats.pearsonr(*(smf.ols(f"{v} ~ z + a", study).fit().resid for v in "xy"))
    full = smf.ols("y ~ z + x + a", study).fit()
    assert ours.estimate == approx(theirs.statistic)
    assert (ours.p_value, ours.df, ours.n) == approx((full.pvalues["x"], full.df_resid, full.nobs))
    assert set(ours.adjusted_for) == {"z", "a"}


def test_partial_correlation_with_nothing_to_adjust_for_is_pearsons(study):
    theirs = stats.pearsonr(study["b"] == "v", study["y"]).confidence_interval()
    assert ll.partial_correlation("y ~ b", study, "b").ci == approx(tuple(theirs))


def test_partial_intervals_cover_the_truth():
    rng, names = np.random.default_rng(2), [*"xy", *"abcdef"]
    covered = []
    for _ in range(400):
        data = pd.DataFrame(rng.normal(size=(14, 8)), columns=names)
        data["y"] += data["x"] + data["a"]
        low, high = ll.partial_correlation("y ~ x + a + b + c + d + e + f", data, "x").ci
        covered.append(low < 0.5**0.5 < high)
    assert np.mean(covered) == approx(0.95, abs=0.03)


@methods
def test_matrix_uses_the_rows_that_each_pair_has(method):
    davis = ll.load("davis_height_weight").drop(columns="sex")
    ours, present = ll.correlation_matrix(davis, method), davis.notna().astype(int)
    pd.testing.assert_frame_equal(pd.DataFrame(ours.estimates), davis.corr(method))
    assert ours.n.equals(present.T @ present)
    theirs = SCIPY[method](*davis[["height", "repwt"]].dropna().to_numpy().T)
    assert ours.p_values.loc["repwt", "height"] == approx(theirs.pvalue, rel=1e-9, abs=0)
    assert "n runs from 181 to 200" in repr(ours)
