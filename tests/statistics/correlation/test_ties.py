"""Ties: those that rounding splits, and the tests and intervals of heavily tied data."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

import lecturelib as ll
from lecturelib.statistics.correlation.leave_one_out import LEAVE_ONE_OUT
from lecturelib.statistics.correlation.ranking import levels

SCIPY = {"spearman": stats.spearmanr, "kendall": stats.kendalltau}
rank_methods = pytest.mark.parametrize("method", SCIPY)

PRE = np.array([5.1, 6.2, 7.3, 4.4, 8.5, 6.0, 5.7, 7.9, 6.6, 4.8])
POST = np.array([5.4, 6.5, 7.6, 4.7, 8.8, 6.1, 5.8, 8.4, 7.1, 4.9])
SCORE = [9, 7, 5, 8, 4, 3, 1, 6, 10, 2]


@pytest.mark.parametrize(
    "change",
    [
        POST - PRE,
        (POST + 1000) - (PRE + 1000),
        (POST + 1e8) - (PRE + 1e8),
        ((POST + 100) - (PRE + 100)) / 7,
        POST - PRE - 0.3,
        1e-20 * (POST - PRE),
        POST.astype("float32") - PRE.astype("float32"),
        (POST + 170).astype("float32").astype(float) - (PRE + 170).astype("float32"),
        pd.Series(POST, dtype="Float32") - pd.Series(PRE, dtype="Float32"),
    ],
)
def test_ties_survive_rounding(change):
    assert ll.ranks(change).tolist() == [6, 6, 6, 6, 6, 2, 2, 9.5, 9.5, 2]
    for method, right in [("spearman", 0.782962517), ("kendall", 0.669349441)]:
        assert ll.correlation(change, SCORE, method).estimate == approx(right, abs=1e-9)
        matrix = ll.correlation_matrix({"change": change, "score": SCORE}, method)
        assert matrix.estimates.loc["change", "score"] == approx(right, abs=1e-9)


@pytest.mark.parametrize("dtype", ["float64", "float32"])
@pytest.mark.parametrize("size, unit", [(60, 10), (370, 10), (1700, 10), (500, 100)])
def test_changes_of_decimals_rank_as_those_of_whole_numbers(dtype, size, unit):
    rng = np.random.default_rng(size)
    for n in rng.integers(5, 300, 20):
        before, after = size + rng.integers(-40, 40, (2, n))
        change = (after / unit).astype(dtype) - (before / unit).astype(dtype)
        assert np.array_equal(ll.ranks(change), stats.rankdata(after - before))


def test_a_restored_tie_keeps_gaps_and_stops_the_shortcut():
    change = [5.4 - 5.1, None, 6.5 - 6.2, 0.5, 0.1]
    assert ll.ranks(change).fillna(0).tolist() == [2.5, 0, 2.5, 4, 1]
    with pytest.raises(ll.DataError, match="has ties"):
        ll.spearman_shortcut(change, range(5))


@pytest.mark.parametrize("method", ["pearson", *SCIPY])
@pytest.mark.parametrize("dtype", ["float64", "float32"])
def test_the_same_change_in_everyone_does_not_vary(method, dtype):
    before = (20 * PRE + PRE[::-1]).round(1)
    change = (before + 0.3).round(1).astype(dtype) - before.astype(dtype)
    with pytest.raises(ll.DataError, match="does not vary"):
        ll.correlation(change, SCORE, method)


@pytest.mark.parametrize(
    "values",
    [
        1.7e9 + np.array([0, 0.001, 0.002, 0.25, 0.5, 3e8]),  # seconds
        1.7e9 + np.array([0, 0.001, 3e8]),
        1.7e15 + np.array([0, 1, 2, 1e14]),  # microseconds
        45000 + np.array([0, 1 / 86_400_000, 900]),  # a spreadsheet's days
        [0, 1e-20, 2e-20, 0.3, 0.5],
        2.0 ** -np.arange(60),
        np.float32([1.0001, 1.0002, 5, 9]),
        np.random.default_rng(0).normal(size=200_000),
        np.random.default_rng(0).normal(50, 1, 20_000).astype("float32"),
    ],
)
def test_close_values_stay_distinct(values):
    assert np.array_equal(ll.ranks(values), stats.rankdata(values))


def left_out(x, y, method):
    return [SCIPY[method](np.delete(x, i), np.delete(y, i)).statistic for i in range(len(x))]


def jackknife_interval(x, y, method):
    r = SCIPY[method](x, y).statistic
    std_error = np.std(left_out(x, y, method)) * np.sqrt(len(x) - 1) / (1 - r**2)
    return np.tanh(stats.norm.interval(0.95, np.arctanh(r), std_error))


@rank_methods
@pytest.mark.parametrize("n, grades", [(7, 4), (16, 2), (17, 1000), (45, 5)])
def test_quick_leave_one_out_equals_the_plain_one(method, n, grades):
    x, y = np.random.default_rng(n).integers(grades, size=(2, n))
    r, each = LEAVE_ONE_OUT[method](levels(x), levels(y))
    assert r == approx(SCIPY[method](x, y).statistic)
    assert each == approx(left_out(x, y, method))


def rows_of(table):
    cells = np.indices(np.shape(table)).reshape(2, -1)
    return np.repeat(cells, np.ravel(table), axis=1)


@rank_methods
def test_a_strong_association_of_grades_gets_the_jackknife(method):
    x, y = rows_of([[18, 1, 1], [2, 16, 2], [0, 2, 18]])
    result = ll.correlation(x, y, method)
    assert result.ci == approx(jackknife_interval(x, y, method))
    assert result.ci_method == "jackknife"


@pytest.mark.parametrize("method", ["pearson", *SCIPY])
def test_two_rare_events_that_never_met_may_still_be_related(method):
    table = np.array([[90, 5], [5, 0]])
    high = jackknife_interval(*rows_of(table + 1), "spearman")[1]
    assert ll.correlation(*rows_of(table), method).ci[1] == approx(high)


@rank_methods
def test_a_value_in_only_one_row_has_an_interval(method):
    low, high = ll.correlation(*rows_of([[15, 4], [0, 1]]), method).ci
    assert -1 < low < 0 < high < 1


def test_each_interval_names_its_method():
    x, y = range(1, 9), [2, 1, 4, 3, 7, 5, 8, 6]
    assert "Bonett–Wright" in repr(ll.correlation(x, y, "spearman"))
    assert "Fieller" in repr(ll.correlation(x, y, "kendall"))


def test_kendall_gives_no_interval_for_one_swap_in_seven():
    with pytest.raises(ll.DataError, match="within 2/n"):
        _ = ll.correlation(range(7), [1, 0, 2, 3, 4, 5, 6], "kendall").ci


@pytest.mark.parametrize("method", ["pearson", *SCIPY])
@pytest.mark.parametrize("table", [[[27, 1], [1, 1]], [[99_800, 99], [99, 2]]])
def test_rare_against_rare_has_the_exact_p_value(method, table):
    result = ll.correlation(*rows_of(table), method)
    assert result.p_method == "exact"
    assert result.p_value == approx(stats.fisher_exact(table, "greater").pvalue)


@rank_methods
def test_a_sparse_table_is_shuffled_whatever_the_order_of_its_rows(method):
    x, y = rows_of([[6, 2, 1, 1], [0, 1, 0, 1]])
    sizes = [
        abs(SCIPY[method](np.isin(range(12), chosen), y).statistic)
        for chosen in combinations(range(12), 2)
    ]
    exact = np.mean(np.array(sizes) > abs(SCIPY[method](x, y).statistic) - 1e-9)
    result = ll.correlation(x, y, method)
    assert (result.p_method, result.p_value) == ("shuffled", approx(exact, abs=0.015))
    assert ll.correlation(x[::-1], y[::-1], method).p_value == result.p_value
