import random
from statistics import NormalDist

import numpy as np
import pandas as pd
from scipy import stats

from lecturelib.coursework.keys.draw import Draw


def test_draws_follow_the_one_stream_that_python_keeps_stable():
    unit, draw = random.Random("seed").random, Draw("seed")
    normal = NormalDist(10, 2).inv_cdf
    assert draw.normal(10, 2, 50).tolist() == [round(normal(unit()), 2) for _ in range(50)]
    assert draw.uniform(1, 3, 50).tolist() == [round(1 + 2 * unit(), 2) for _ in range(50)]
    assert draw.integers(1, 6, 50).tolist() == [1 + int(6 * unit()) for _ in range(50)]


def test_draws_have_their_distributions():
    draw = Draw("distributions")
    assert stats.kstest(draw.normal(0, 1, 5000, decimals=6), "norm").pvalue > 0.01
    assert stats.chisquare(np.bincount(draw.integers(0, 5, 5000))).pvalue > 0.01
    assert set(draw.choice(["a", "b"], 50)) == {"a", "b"}
    assert sorted(draw.distinct(range(9), 9)) == list(range(9))


def test_rows_come_once_each_from_each_group():
    table = pd.DataFrame({"row": range(30), "group": ["b", "a", None] * 10})
    rows = Draw("rows").rows(table, 4, by="group")
    assert rows["group"].value_counts(dropna=False).to_dict() == {"a": 4, "b": 4}
    assert rows["row"].is_unique and rows["row"].is_monotonic_increasing
