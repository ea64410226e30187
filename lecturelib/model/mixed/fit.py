"""A fitted mixed model: its tests, its variances and its groups' own lines."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from lecturelib.foundations.columns import Array
from lecturelib.foundations.display import Table
from lecturelib.foundations.precision import ROUNDING, zero_below
from lecturelib.model import prediction, tables
from lecturelib.model.data.new_rows import read_new_rows
from lecturelib.model.data.sample import Sample
from lecturelib.model.interface import Joint, Model
from lecturelib.model.mixed import shrinkage, variances
from lecturelib.model.mixed.groups import Groups
from lecturelib.model.mixed.satterthwaite import Satterthwaite
from lecturelib.model.mixed.summaries import Summaries
from lecturelib.model.mixed.whitening import Whitened, in_own_units
from lecturelib.model.solver import Solution


@dataclass(frozen=True, repr=False, eq=False)
class MixedFit(Model):
    """A linear mixed model fitted by REML, as `mixed` returns it.

    `coefficients` describes the population, `variances` how its groups differ, `group_lines` each
    group and `observations` each row.
    """

    groups: Groups
    ordinary: Solution  # least squares that ignores the groups
    summaries: Summaries
    best: Whitened

    family = "mixed-model"

    # Estimates and tests: those of least squares on the whitened data, but for their df

    @cached_property
    def solution(self) -> Solution:
        """Least squares after the correlation is removed."""
        return in_own_units(self.best, self.ordinary)

    @property
    def b(self) -> Array:
        """The coefficients, or fixed effects."""
        return self.solution.coefficients

    @property
    def sigma(self) -> float:
        """The SD of the rows around their own group's line."""
        return float(np.sqrt(self.solution.sse / self.df_residual))

    def covariance_root(self) -> Array:
        """The root of s²(X′V⁻¹X)⁻¹."""
        return self.sigma * self.solution.root

    def std_errors(self, C: Array) -> Array:
        """The standard error of each c′b: s√(c′(X′V⁻¹X)⁻¹c)."""
        return self.sigma * np.sqrt(self.solution.variance_factors(C))

    @cached_property
    def satterthwaite(self) -> Satterthwaite:
        """What the degrees of freedom are made from."""
        method = Satterthwaite.at_limit if self.at_limit else Satterthwaite.at_estimate
        return method(self.summaries, self.best)

    def contrast_df(self, C: Array) -> Array:
        """Each c′b has degrees of freedom of its own."""
        return self.satterthwaite.contrast_df(self.solution.q_rows(C))

    def joint_test(self, C: Array, values: Array) -> Joint:
        """F = d′[C(X′V⁻¹X)⁻¹C′]⁻¹d / (qs²) for the q departures d = Cb - values."""
        squares = self.solution.about_contrasts(C, C @ self.b - values).sum_of_squares
        df = self.satterthwaite.joint_df(self.solution.q_rows(C))
        return Joint(squares / (len(C) * self.sigma**2), len(C), df)

    def term_test(self, given: list[int], own: list[int]) -> Joint:
        """The hypothesis that least squares would test, which the variances do not change."""
        C = np.eye(self.k)[own]
        if len(given) + len(own) < self.k:
            R = self.ordinary.centring.uncentre_r(self.ordinary.R)
            C = self.ordinary.about_columns(given, own).directions @ R
            C /= C[:, own].diagonal()[:, None]
        return self.joint_test(C, np.zeros(len(C)))

    # The model as a whole

    @property
    def formula(self) -> str:
        """The model's formula, with every term written out."""
        return f"{super().formula} + {self.groups}"

    @property
    def n_groups(self) -> int:
        """The number of groups."""
        return len(self.groups.labels)

    @property
    def at_limit(self) -> bool:
        """Whether a variance is estimated at zero, or a correlation at ±1."""
        return not self.best.root[:, -1].any()

    @property
    def group_covariance(self) -> pd.DataFrame:
        """The variances and covariances of the groups' intercepts and slopes."""
        root, names = self.groups.in_own_units(self.best.root.T), list(self.groups.lines.names)
        units = abs(self.groups.in_own_units(np.eye(len(names)))).max(axis=0)
        root = zero_below(root, ROUNDING * units)
        return pd.DataFrame(self.sigma**2 * root.T @ root, names, names)

    @property
    def variances(self) -> Table:
        """A row for each coefficient that varies, then "Residual": variance, sd, correlations."""
        return variances.variance_table(self)

    @property
    def icc(self) -> float:
        """The intraclass correlation: the share of the variance that lies between groups.

        With random slopes that variance differs from row to row, and its mean is taken.
        """
        between = float(np.sum(self.best.root**2))  # the standard Z has Z′Z = nI
        return between / (between + 1)

    @property
    def reml_log_likelihood(self) -> float:
        """The restricted log-likelihood. It compares only models with the same fixed part."""
        df, ordinary = self.df_residual, self.ordinary
        units = 2 * np.log(abs(ordinary.R.diagonal())).sum() + df * np.log(ordinary.sse)
        return -float(self.best.criterion + units + df * (1 + np.log(2 * np.pi / df))) / 2

    def figures(self) -> dict[str, float]:
        """The intraclass correlation."""
        return {"icc": self.icc}

    def conventions(self) -> list[str]:
        """The method, a variance at its limit, and the rows left out."""
        method = (
            f"Mixed model by REML, with {self.n_groups:,} groups by {self.groups.labels.name} and "
            "Satterthwaite's degrees of freedom."
        )
        doubts = [*variances.zero_slope_note(self), *variances.limit_note(self)]
        return [method, *doubts, *super().conventions()]

    def summary(self) -> Table:
        """The table of coefficients, with the SDs between and within groups below it."""
        return tables.coefficient_table(self, 0.95, f"n = {self.n}. {variances.in_words(self)}")

    def fit_to(self, sample: Sample) -> "MixedFit":
        """The same groups and random part, with another sample."""
        from lecturelib.model.mixed.fitting import fit_groups  # which imports this module

        return fit_groups(sample, self.groups.varying, self.groups.column)

    # Groups and rows, old and new

    def linear_predictor(self, rows: Array) -> Array:
        """Xb for some rows of a design matrix: the mean over all groups."""
        return self.solution.mean_at(rows)

    @property
    def group_effects(self) -> Table:
        """A row per group: how far its intercept and slopes lie from those of the fixed part."""
        return shrinkage.effect_table(self)

    @property
    def group_lines(self) -> Table:
        """A row per group: its own intercept and slopes, shrunk towards the fixed part."""
        return shrinkage.line_table(self)

    @property
    def observations(self) -> Table:
        """A row per case: population (Xb), fitted (its group's line), residual, standardized."""
        return shrinkage.observation_table(self)

    def predict(self, new: Any, level: float = 0.95) -> Table:
        """A row per row of `new`: fitted, ci_low and ci_high for the mean, pi_low and pi_high.

        The mean is over all groups. The prediction interval is for one case in a new group.
        """
        rows, own = read_new_rows(self.sample, new), read_new_rows(self.groups.lines, new)
        sd = np.full(len(own.keep), np.nan)
        between = np.sum((self.groups.standard(own.X) @ self.best.root) ** 2, axis=1)
        sd[own.keep] = self.sigma * np.sqrt(1 + between)
        remark = f"For a new {self.groups.labels.name}. Those in the data are in group_lines."
        return prediction.predict(self, rows, level, sd[rows.keep], remark)
