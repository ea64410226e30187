"""NIST's certified problems: reading their files, and counting correct digits."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

LINEAR = ["Norris", "Pontius", "NoInt1", "NoInt2", "Longley", "Filip"]
LINEAR += [f"Wampler{number}" for number in range(1, 6)]
ANOVA = ["SiRstv", "AtmWtAg", *(f"SmLs0{number}" for number in range(1, 10))]
HEADER_LINES = 60
CERTIFIED_DIGITS = 15


class Problem(NamedTuple):
    """A model with its data, and the certified values of a linear problem or of an ANOVA."""

    formula: str
    data: pd.DataFrame
    X: np.ndarray | None = None
    estimates: np.ndarray | None = None
    std_errors: np.ndarray | None = None
    f: float | None = None


def _read(folder, name):
    """The header's text and the rows of data. The file may lie in a subfolder."""
    path = next(folder.rglob(f"{name}.dat"), None)
    if path is None:
        raise FileNotFoundError(f"There is no {name}.dat in {folder} or its subfolders.")
    lines = path.read_text(encoding="ascii").splitlines()
    return "\n".join(lines[:HEADER_LINES]), np.loadtxt(lines[HEADER_LINES:])


def linear_problem(folder, name):
    """With one predictor, the parameter Bj multiplies its jth power; with several, the jth."""
    header, rows = _read(folder, name)
    certified = np.array(re.findall(r"(?m)^ +B(\d+) +(\S+) +(\S+) *$", header), dtype=float)
    numbers, estimates, std_errors = certified.T
    data = pd.DataFrame(rows).add_prefix("x").rename(columns={"x0": "y"})
    if rows.shape[1] == 2:
        terms = [f"I(x1**{power:.0f})" for power in numbers if power]
        X = np.column_stack([rows[:, 1] ** power for power in numbers])
    else:
        terms, X = data.columns[1:], np.column_stack([np.ones(len(rows)), rows[:, 1:]])
    formula = "y ~ " + " + ".join(terms) + ("" if 0 in numbers else " - 1")
    return Problem(formula, data, X, estimates, std_errors)


def anova_problem(folder, name):
    header, rows = _read(folder, name)
    data = pd.DataFrame({"group": [f"g{code:.0f}" for code in rows[:, 0]], "y": rows[:, 1]})
    return Problem("y ~ group", data, f=float(re.search(r"(?m)^Between.* (\S+) *$", header)[1]))


def scipy_f(data):
    return stats.f_oneway(*(y for _, y in data.groupby("group")["y"])).statistic


def correct_digits(values, certified):
    """-log10 of the worst relative error, or absolute error where the certified value is 0.

    >>> correct_digits([2.002, 1e-5], [2, 0]), correct_digits([2, np.nan], [2, 1])
    (3.0, 0.0)
    """
    errors = abs(np.subtract(values, certified)) / np.where(certified, np.abs(certified), 1)
    worst = np.clip(np.nan_to_num(errors, nan=1).max(), 10.0**-CERTIFIED_DIGITS, 1)
    return round(abs(float(np.log10(worst))), 2)
