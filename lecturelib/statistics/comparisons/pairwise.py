"""Differences between adjusted means, with tests and intervals that all hold together."""

from collections.abc import Mapping
from itertools import combinations
from math import comb
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lecturelib.foundations.columns import Array
from lecturelib.foundations.display import Table
from lecturelib.foundations.errors import DataError, require_choice
from lecturelib.foundations.precision import ROUNDING, zero_below
from lecturelib.model.coding import find_level
from lecturelib.model.interface import Model, Scale
from lecturelib.model.tables import NO_ROBUST_ERROR, difference_table, estimate_frame
from lecturelib.statistics.comparisons.adjustments import METHODS, adjust_tests
from lecturelib.statistics.comparisons.means import Grid, labels_at, with_antilogs
from lecturelib.statistics.one_way import equal_spread_notes, fit_groups, parse_one_way
from lecturelib.statistics.predictors import Case

MOST_COMPARISONS = 2000


class Comparisons(Table):
    """A table of comparisons, which keeps what a report says of them."""

    _metadata = [*Table._metadata, "_method", "_df", "_scale"]
    _method: str
    _df: Mapping[Any, float]  # by row
    _scale: Scale


class Family(NamedTuple):
    """The comparisons within `sets` sets of m groups: a row of C and a label for each."""

    C: Array
    labels: list[str]
    m: int
    sets: int


def pairwise(
    fit: Model,
    group: str,
    *,
    by: Any = None,
    at: Case | None = None,
    against: Any = None,
    adjust: str | None = None,
    level: float = 0.95,
) -> Table:
    """Differences between `adjusted_means`, with p-values and intervals that allow for them all.

    The whole table is one family: the chance of any false alarm in it is at most 1 - `level`.
    If the outcome is `log(y)`, the columns ratio, ratio_low and ratio_high compare y itself.

    Parameters
    ----------
    group, by, at
        As in `adjusted_means`.
    against
        A control group. Each other group is then compared with it alone.
    adjust
        "tukey", "holm", "bonferroni" or "none". The default is Tukey's method for all pairs, and
        Holm's against a control. Holm's p-values come with Bonferroni's intervals.

    Examples
    --------
    >>> from lecturelib import load, ols
    >>> fit = ols("posttest1 ~ group + pretest1", load("baumann"))
    >>> pairwise(fit, "group", against="Basal")["estimate"].round(2).to_dict()
    {'DRTA − Basal': 3.63, 'Strat − Basal': 2.04}
    """
    if adjust is None:
        adjust = "tukey" if against is None else "holm"
    require_choice("adjustment", adjust, METHODS)
    grid = Grid(fit, group, by, at)
    _require_interactions(grid)
    family = _family(fit, grid.levels, grid.rows(), grid.settings, against)
    title = f"Comparisons of {fit.sample.outcome} by {group}"
    return _table(fit, family, adjust, level, title, grid.notes())


def tukey(formula: str, data: pd.DataFrame, level: float = 0.95) -> Table:
    """Every difference between two group means, with intervals that all hold together.

    This is `pairwise` for the model `"y ~ group"`, so it assumes equal spreads. Without them, use
    `pairwise` on a fit with `errors="HC3"`.
    """
    groups = fit_groups(*parse_one_way(formula, data))
    fit = groups.fit
    fit.require_tests()
    rows = np.eye(fit.k)  # a group's row of X has its indicator,
    rows[:, 0] = 1  # and the intercept
    title = f"Tukey's comparisons of {fit.sample.outcome} by {groups.name}"
    family = _family(fit, groups.levels, rows, [{}], None)
    return _table(fit, family, "tukey", level, title, equal_spread_notes(fit.k, "pairwise"))


def _family(
    fit: Model, levels: list[Any], rows: Array, settings: list[Case], against: Any
) -> Family:
    """Every pair of levels, or each against one. X has a row for each level in each setting."""
    m, sets = len(levels), len(settings)
    if (count := sets * (comb(m, 2) if against is None else m - 1)) > MOST_COMPARISONS:
        raise DataError(f"That makes {count:,} comparisons; the limit is {MOST_COMPARISONS:,}.")
    if against is None:
        pairs = list(combinations(range(m), 2))
    else:
        control = levels.index(find_level(against, levels))
        pairs = [(control, j) for j in range(m) if j != control]
    C = np.array([X[j] - X[i] for X in np.split(rows, sets) for i, j in pairs])
    sign = "/" if fit.scale.ratio else "−"
    labels = labels_at(settings, [f"{levels[j]} {sign} {levels[i]}" for i, j in pairs])
    if not C.any(axis=1).all():
        label = labels[C.any(axis=1).argmin()]
        raise DataError(f"The model itself makes '{label}' zero. Check the terms of its formula.")
    return Family(C, labels, m, sets)


def _table(
    fit: Model, family: Family, method: str, level: float, title: str, notes: list[str]
) -> Table:
    """The usual table of contrasts, with its p-values and intervals adjusted."""
    C, labels, m, sets = family
    if len(C) == 1:
        method = "none"
    elif method == "tukey" and m == 2:  # each set holds one pair
        method = "bonferroni"
    se = fit.std_errors(C)
    estimate = zero_below(C @ fit.b, ROUNDING * se)
    frame = estimate_frame(fit, C, estimate, labels, level)
    df = np.broadcast_to(frame["df"] if "df" in frame else fit.contrast_df(C), len(C))
    frame["p_value"], critical = adjust_tests(method, estimate / se, df, level, m, sets)
    frame["ci_low"], frame["ci_high"] = estimate - critical * se, estimate + critical * se
    frame, scales = with_antilogs(fit, frame, "ratio")
    notes = [*scales, _rule(method, len(C), sets, level), *notes]
    if np.isnan(se).any():
        notes.append(NO_ROBUST_ERROR)
    shown = difference_table(fit, frame, title, notes + fit.conventions(), level)
    table = Comparisons.of(shown, title, shown._notes, level)
    table._method, table._scale = method, fit.scale
    table._df = dict(zip(labels, df, strict=True))
    return table


def _require_interactions(grid: Grid) -> None:
    """Without an interaction, each setting would repeat the same comparisons."""
    partners = grid.predictors.partners(grid.group)
    for name, values in grid.chosen.items():
        if len(values) > 1 and name not in partners:
            raise DataError(
                f"In this model the differences by {grid.group} are the same at every value of "
                f"{name}. Leave '{name}' out of the call, or add their interaction to the formula."
            )


def _rule(method: str, count: int, sets: int, level: float) -> str:
    intervals = f"{100 * level:g}% intervals"
    family = "both comparisons" if count == 2 else f"all {count} comparisons"
    if count == 1:
        return f"Two-sided test; {100 * level:g}% confidence interval."
    if method == "none":
        return f"p-values and {intervals} are not adjusted for the {count} comparisons."
    if method == "holm":
        return (
            f"p-values allow for {family} by Holm's method, and {intervals} by "
            "Bonferroni's, which is a little stricter."
        )
    how = f"{method.title()}'s method"
    if method == "tukey" and sets > 1:
        how += f" within each of the {sets} sets and Bonferroni's across them"
    return f"p-values and {intervals} allow for {family}, by {how}."
