"""The fits that are held to lmerTest. Run this file to write their data for lmertest.R."""

import sys

import numpy as np
import pandas as pd

import lecturelib as ll

RANDOM_PARTS = ["1", "time", "time + x"]


def trial_with_dropout():
    wide = ll.load("beat_the_blues").reset_index(names="id")
    visits = {f"bdi_{month}m": month for month in (2, 3, 5, 8)}
    long = wide.melt(["id", "treatment", "bdi_pre"], list(visits), "month", "bdi")
    return long.assign(month=long["month"].map(visits))


def random_study(seed):
    """Three arms, uneven visits and dropout. RandomState gives the same numbers in every NumPy."""
    rng = np.random.RandomState(seed)
    m, visits = rng.randint(12, 40), rng.randint(5, 9)
    ids, visit = np.repeat(np.arange(m), visits), np.tile(np.arange(visits), m)
    time, x = visit + rng.uniform(-0.3, 0.3, len(ids)), rng.normal(size=len(ids))
    u = rng.normal(size=(m, 3)) * rng.choice([0.7, 1.5, 5], 3) * (np.arange(3) <= seed % 3)
    y = u[ids, 0] + (0.3 + u[ids, 1]) * time + (1 + u[ids, 2]) * x + rng.normal(size=len(ids))
    data = pd.DataFrame({"id": ids, "arm": np.array(list("abc"))[ids % 3], "time": time, "x": x})
    return data.assign(y=y)[visit < rng.randint(1, 3 * visits, m)[ids]]


STUDIES = {
    "sleep": ("Reaction ~ Days + (Days | Subject)", ll.load("sleepstudy")),
    "pups": ("weight ~ Treatment * sex + Lsize + (1 | Litter)", ll.load("rat_pups")),
    "growth": ("distance ~ Sex * age + (age | Subject)", ll.load("orthodont")),
    "blues": ("bdi ~ bdi_pre + treatment * C(month) + (1 | id)", trial_with_dropout()),
    **{
        f"seed {seed}": (
            f"y ~ arm * time + x + ({RANDOM_PARTS[seed % 3]} | id)",
            random_study(seed),
        )
        for seed in range(9)
    },
}

if __name__ == "__main__":
    for name, (_, data) in STUDIES.items():
        data.to_csv(f"{sys.argv[1]}/{name}.csv", index=False)
    formulas = pd.Series({name: formula for name, (formula, _) in STUDIES.items()}, name="formula")
    formulas.to_csv(f"{sys.argv[1]}/formulas.csv", index_label="name")
