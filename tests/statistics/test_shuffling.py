import numpy as np
import pytest
from pytest import approx
from scipy import stats

from lecturelib import DataError
from lecturelib.statistics.resampling.permutation import exact_p_value, shuffled_p_value, shuffles

Y = np.array([0.1, 0.7, 0.2, 0.3, 0.9, 0.6, 1.1, 0.4])


def difference(orders):
    return Y[orders[:, :4]].mean(axis=1) - Y[orders[:, 4:]].mean(axis=1)


def test_exact_p_value_counts_ties_that_rounding_would_split():
    theirs = stats.permutation_test((Y[:4], Y[4:]), lambda a, b: a.mean() - b.mean())
    assert exact_p_value(difference, 8) == approx(theirs.pvalue)


def test_shuffling_approaches_the_exact_p_value_and_follows_its_seed():
    first, again, other = (shuffled_p_value(difference, 8, 20_000, seed) for seed in (1, 1, 2))
    assert first == again != other
    assert first == approx(exact_p_value(difference, 8), abs=0.01)


def test_the_original_order_counts_as_a_shuffle():
    centred = np.arange(40) - 19.5
    assert shuffled_p_value(lambda orders: centred[orders] @ centred, 40, 99, 0) == 1 / 100


def test_batches_hold_every_run_and_each_is_an_order():
    batches = list(shuffles(3000, 700, 0))
    assert len(batches) > 1
    assert np.array_equal(np.sort(np.vstack(batches)), np.tile(np.arange(3000), (700, 1)))


@pytest.mark.parametrize("n, runs, seed", [(5, 0, 0), (5, 9.5, 0), (5, 9, -1), (10**6, 9999, 0)])
def test_bad_requests_are_refused_before_any_work(n, runs, seed):
    with pytest.raises(DataError):
        shuffles(n, runs, seed)
