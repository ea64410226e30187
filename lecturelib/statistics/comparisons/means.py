"""Adjusted means: what a model expects of each group, when all else is alike."""

import ast
from collections.abc import Sequence
from math import prod
from typing import Any

import numpy as np
import pandas as pd

from lecturelib.foundations.columns import Array
from lecturelib.foundations.display import Advice, Table
from lecturelib.foundations.errors import DataError
from lecturelib.model.formula.design import require_size
from lecturelib.model.interface import Model, Scale
from lecturelib.model.tables import NO_ROBUST_ERROR, ON_THE_SCALE, as_means, estimate_frame
from lecturelib.statistics.predictors import Case, Predictors, all_cases, case_label, listed

MOST_MEANS = 2000
BASES = {"log": np.e, "log2": 2.0, "log10": 10.0}
ANTILOGS = {"geometric": "geometric means", "ratio": "ratios of geometric means"}


class Means(Table):
    """A table of adjusted means, which keeps the words for them."""

    _metadata = [*Table._metadata, "_scale"]
    _scale: Scale


def adjusted_means(
    fit: Model, group: str, *, by: Any = None, at: Case | None = None, level: float = 0.95
) -> Table:
    """A row per group: estimate, std_error, ci_low and ci_high of its mean, all else being alike.

    Each is c′b, where c is the row of the design matrix for a case in that group. Numeric
    predictors stand at their means, and the levels of other groupings count equally. If the
    outcome is `log(y)`, the columns geometric, geometric_low and geometric_high are in y's units.

    Parameters
    ----------
    group
        The column of the data that forms the groups.
    by
        Another grouping, or a list of them. Each of its levels gets its own means.
    at
        Values of other predictors, such as `{"age": [30, 60]}`. Each gets its own means.

    Examples
    --------
    >>> from lecturelib import load, ols
    >>> fit = ols("posttest1 ~ group + pretest1", load("baumann"))
    >>> adjusted_means(fit, "group")["estimate"].round(2).to_dict()
    {'Basal': 6.19, 'DRTA': 9.81, 'Strat': 8.22}
    """
    grid = Grid(fit, group, by, at)
    C, labels = grid.rows(), labels_at(grid.settings, grid.levels)
    frame = as_means(fit, estimate_frame(fit, C, fit.linear_predictor(C), labels, level))
    frame = frame.drop(columns=["t", "z", "p_value"], errors="ignore")  # no mean is tested
    frame, notes = with_antilogs(fit, frame, "geometric")
    notes += [f"Each {100 * level:g}% confidence interval is for one {fit.scale.mean} alone."]
    notes += grid.notes()
    if fit.scale.link and grid.averaged:
        notes.append(f"The averages are taken of the {fit.scale.link}.")
    if frame["std_error"].isna().any():
        notes.append(NO_ROBUST_ERROR)
    what = fit.mean_name if fit.scale.link else f"mean of {fit.sample.outcome}"
    title = f"Adjusted {what} by {group}"
    table = Means.of(frame, title, notes + fit.conventions(), level)
    table._scale = fit.scale
    return table


class Grid:
    """Every level of `group`, in each of the `settings` that by= and at= make of other predictors.

    Of the rest, numbers are `held` at their means, and the levels of groupings are `averaged`.
    """

    def __init__(self, fit: Model, group: str, by: Any, at: Case | None):
        self.predictors = predictors = Predictors.of(fit)
        fit.require_tests()
        self.group = group
        self.levels = predictors.groups(group, f"Write C({group}) in the formula.")
        self.chosen = _chosen_values(predictors, group, by, at)
        if len(self.levels) * prod(map(len, self.chosen.values())) > MOST_MEANS:
            raise DataError(f"That makes over {MOST_MEANS:,} means. Choose fewer with at=.")
        self.settings = all_cases(self.chosen)
        rest = [name for name in predictors.columns if name != group and name not in self.chosen]
        self.averaged = {name: levels for name in rest if (levels := predictors.levels(name))}
        numeric = [name for name in rest if name not in self.averaged]
        self.held = {name: float(predictors.column(name).mean()) for name in numeric}

    def rows(self) -> Array:
        """A row of the design matrix for each level in each setting, averaged over groupings.

        Each term is averaged over its own groupings alone, which gives the same as averaging
        over every combination of them all.
        """
        held, averaged = self.held, self.averaged
        cases = [{**held, **s, self.group: level} for s in self.settings for level in self.levels]
        reads = [
            tuple(name for name in averaged if any(name in factor.columns for factor in each.term))
            for each in self.predictors.design.columns
        ]
        rows = np.empty((len(cases), len(reads)))
        for names in set(reads):
            require_size(len(cases) * prod(len(averaged[name]) for name in names), len(reads))
            cells = all_cases({name: averaged[name] for name in names})
            X = self.predictors.rows([{**case, **cell} for case in cases for cell in cells])
            own = [each == names for each in reads]
            rows[:, own] = X[:, own].reshape(len(cases), len(cells), -1).mean(axis=1)
        return rows

    def notes(self) -> list[str]:
        """What was done with the other predictors, and where an interaction makes that matter."""
        notes = []
        if self.held:
            notes.append(f"Held at the mean: {case_label(self.held)}.")
        if names := ", ".join(self.averaged):
            notes.append(f"Averaged over the levels of {names}, with equal weights.")
        for name in self.predictors.partners(self.group):
            if name not in self.chosen:
                notes += self._doubt(name)
        return notes

    def _doubt(self, name: str) -> list[str]:
        if name in self.averaged:
            effect, option = f"an average over {name} may hide large ones", f"by={name!r}"
        else:
            effect = f"those at the mean of {name} may not hold elsewhere"
            ends = np.quantile(self.predictors.column(name), [0.25, 0.75], method="nearest")
            option = f"at={ {name: np.unique(ends).tolist()}!r}"
        return [
            f"The differences by {self.group} depend on {name} in this model, so {effect}.",
            Advice(f"To see them separately, add {option}."),
        ]


def _chosen_values(predictors: Predictors, group: str, by: Any, at: Any) -> dict[str, list[Any]]:
    given, chosen = predictors.chosen(at, [group]), {}
    for name in [] if by is None else listed(by):
        advice = f"Choose its values, as in at={ {name: [predictors.typical(name)]}!r}."
        chosen[name] = given.get(name) or predictors.groups(name, advice)
    if group in chosen:
        raise DataError(f"by= takes predictors other than '{group}'.")
    return chosen | {name: list(dict.fromkeys(values)) for name, values in given.items()}


def labels_at(settings: Sequence[Case], names: Sequence[object]) -> list[str]:
    """Each name once for each setting, such as "OJ at dose = 1"."""
    endings = [f" at {case_label(setting)}" if setting else "" for setting in settings]
    return [f"{name}{ending}" for ending in endings for name in names]


def with_antilogs(fit: Model, frame: pd.DataFrame, name: str) -> tuple[pd.DataFrame, list[str]]:
    """If the outcome is a logarithm, add columns that undo it, with notes on both scales."""
    assert fit.sample.design is not None
    outcome = fit.sample.design.formula.require_outcome()
    function, _, inside = outcome.source.removeprefix("np.").partition("(")
    if fit.scale.link or function not in BASES or not isinstance(outcome.tree, ast.Call):
        return frame, []
    with np.errstate(over="ignore"):
        value, low, high = BASES[function] ** frame[ON_THE_SCALE].to_numpy().T
    notes = [
        f"Estimates are on the log scale, in units of {outcome.label}.",
        Advice(f"The last three columns are {ANTILOGS[name]} of {inside[:-1]}."),
    ]
    return frame.assign(**{name: value, f"{name}_low": low, f"{name}_high": high}), notes
