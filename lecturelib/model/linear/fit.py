"""A linear model fitted by least squares: its sums of squares, its tests and its residuals."""

from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from typing import Any

import numpy as np
import pandas as pd

from lecturelib.foundations.batches import row_blocks
from lecturelib.foundations.columns import Array
from lecturelib.foundations.display import Table
from lecturelib.foundations.errors import DataError, row_listing
from lecturelib.foundations.precision import ROUNDING, STORAGE_ERROR, zero_below
from lecturelib.model import goodness, influence, prediction, tables
from lecturelib.model.data.new_rows import NewRows, read_new_rows
from lecturelib.model.data.sample import Sample, read_weights, require_weights
from lecturelib.model.interface import Joint, Model, require_model
from lecturelib.model.linear.robust import Sandwich, sandwich_of
from lecturelib.model.solver import Solution, solve

NO_DF = (
    "There are as many coefficients as rows, so no residual degrees of freedom are left and the "
    "scatter around the model cannot be estimated. Tests and intervals need more rows."
)
EXACT_FIT = (
    "The model fits every row exactly, so there is no scatter to measure the estimates against "
    "and tests are undefined. Was the outcome calculated from the predictors?"
)
NEEDS_WEIGHTS = "No pi: after a weighted fit, give predict the weights of the new cases."
UNKNOWN_VARIANCE = "No pi: robust errors leave the variance of a new case unknown."
UNDEFINED_INFLUENCE = (
    "A blank measure is undefined: without that case, the model could not be fitted or would fit "
    "the other cases exactly."
)


@dataclass(frozen=True, repr=False, eq=False)
class Fit(Model):
    """A fitted linear model, as `ols` and `least_squares` return it.

    Results come at three sizes: `coefficients` has a row per coefficient, `observations` has a row
    per case, and attributes such as `r_squared` describe the whole model.
    """

    solution: Solution
    errors: str

    family = "least-squares"

    # Estimates and tests. With robust errors, `sandwich` takes the place of s².

    @property
    def b(self) -> Array:
        """The coefficients."""
        return self.solution.coefficients

    @property
    def sigma(self) -> float:
        """The residual standard error s, which estimates the errors' standard deviation."""
        self.require_df()
        return sqrt(goodness.residual_variance(self.sse, self.n, self.k))

    @cached_property
    def sandwich(self) -> Sandwich | None:
        """What robust standard errors and tests are made from; None if they are classical."""
        return None if self.errors == "classical" else sandwich_of(self)

    def covariance_root(self) -> Array:
        """The root of s²(X′X)⁻¹, unless the errors are robust."""
        root = self.solution.root
        return root @ self.sandwich.root if self.sandwich else self.sigma * root

    def std_errors(self, C: Array) -> Array:
        """The standard error of each c′b: s√(c′(X′X)⁻¹c)."""
        if self.df_residual == 0:
            return np.full(len(C), np.nan)
        if self.sandwich:
            return self.sandwich.std_errors(self.solution.q_rows(C))
        return self.sigma * np.sqrt(self.solution.variance_factors(C))

    def contrast_df(self, C: Array) -> float | Array:
        """Every classical t-test has n - k degrees of freedom."""
        if self.df_residual and self.sandwich:
            return self.sandwich.contrast_df(self.solution.q_rows(C))
        return self.df_residual

    def joint_test(self, C: Array, values: Array) -> Joint:
        """F = d′V⁻¹d / (qs²) for the q departures d = Cb - values, with V = C(X′X)⁻¹C′."""
        hypothesis, q = self.solution.about_contrasts(C, C @ self.b - values), len(C)
        if self.sandwich:
            return self.sandwich.joint_test(hypothesis)
        return Joint(hypothesis.sum_of_squares / (q * self.sigma**2), q, self.df_residual)

    def term_test(self, given: list[int], own: list[int]) -> Joint:
        """F is the fall in SSE when the q columns `own` join those `given`, over qs²."""
        hypothesis, q = self.solution.about_columns(given, own), len(own)
        if self.sandwich:
            return self.sandwich.joint_test(hypothesis)
        fall = hypothesis.sum_of_squares
        return Joint(fall / (q * self.sigma**2), q, self.df_residual, fall)

    def why_no_tests(self) -> str:
        """Tests need residual degrees of freedom, and residuals that are not all zero."""
        if self.df_residual == 0:
            return NO_DF
        return EXACT_FIT if self.sse == 0 else ""

    def require_df(self) -> None:
        """Refuse a fit with as many coefficients as rows."""
        if self.df_residual == 0:
            raise DataError(NO_DF)

    # The model as a whole

    @property
    def sse(self) -> float:
        """The error sum of squares, Σ(y - ŷ)²."""
        return self.solution.sse

    @cached_property
    def sst(self) -> float:
        """The total sum of squares, Σ(y - ȳ)²; Σy² if the columns do not span a constant."""
        if self.df_model == 0:
            return self.sse
        y, w = self.sample.y, self.sample.weights
        for _ in range(2 * self.has_constant):  # the second pass removes the mean's own rounding
            y = y - np.average(y, weights=w)
        total = float((y**2 if w is None else w * y**2).sum())
        return total if total - self.sse > STORAGE_ERROR * total else self.sse

    @property
    def ssr(self) -> float:
        """The regression sum of squares, SST - SSE."""
        return self.sst - self.sse

    @property
    def r_squared(self) -> float:
        """R² = 1 - SSE/SST. It is uncentred if `has_constant` is false."""
        return goodness.r_squared(self.sse, self.sst)

    @property
    def adj_r_squared(self) -> float:
        """R² with a charge for each coefficient."""
        self.require_df()
        df_total = self.df_model + self.df_residual
        return goodness.adjusted_r_squared(self.sse, self.sst, self.df_residual, df_total)

    @property
    def log_likelihood(self) -> float:
        """The maximised log-likelihood under normal errors."""
        self.require_tests()
        return goodness.log_likelihood(self.sse, self.n) + float(np.log(self.sample.w).sum()) / 2

    @property
    def aic(self) -> float:
        """Akaike's information criterion, counting the k coefficients as statsmodels does."""
        return goodness.aic(self.log_likelihood, self.k)

    @property
    def bic(self) -> float:
        """The Bayesian information criterion, counting the k coefficients as statsmodels does."""
        return goodness.bic(self.log_likelihood, self.n, self.k)

    def figures(self) -> dict[str, float]:
        """R² and adjusted R²."""
        return {"r_squared": self.r_squared, "adj_r_squared": self.adj_r_squared}

    def conventions(self) -> list[str]:
        """Weights and robust errors, if there are any, and the rows left out."""
        notes = [] if self.sample.weights is None else ["Weighted least squares."]
        if self.df_residual and self.sandwich:
            notes.append(self.sandwich.note)
        return notes + super().conventions()

    def summary(self) -> Table:
        """The table of coefficients, with the model's main figures below it."""
        kind = "R²" if self.has_constant else "uncentred R² (no intercept)"
        figures = f"n = {self.n}, {kind} = {self.r_squared:.4f}"
        if self.df_residual:
            figures += f", adjusted {self.adj_r_squared:.4f}"
            figures += f", s = {self.sigma:.5g} on {self.df_residual} df"
        return tables.coefficient_table(self, 0.95, f"{figures}.")

    def fit_to(self, sample: Sample) -> "Fit":
        """Least squares on another sample, with the same kind of errors."""
        return Fit(sample, solve(sample), self.errors)

    # Single cases, old and new

    def linear_predictor(self, rows: Array) -> Array:
        """Xb for some rows of a design matrix."""
        return self.solution.mean_at(rows)

    def residuals(self) -> Array:
        """e = y - ŷ."""
        if self.sse == 0:
            return np.zeros(self.n)
        centred_y = self.sample.y - self.solution.centring.y_mean
        return centred_y - self.solution.centred_fit(self.sample.X)

    def weighted_residuals(self) -> Array:
        """√w·e, which has constant variance if the weights are right; e if there are none."""
        return self.residuals() * np.sqrt(self.sample.w)

    def q_matrix(self, rows: slice = slice(None)) -> Array:
        """Rows of Q, whose orthonormal columns span the same space as the (weighted) X."""
        Q, weights = self.solution.q_rows(self.sample.X[rows]), self.sample.weights
        return Q if weights is None else Q * np.sqrt(weights[rows, None])

    def leverages(self) -> Array:
        """The diagonal of the hat matrix."""
        return np.concatenate([influence.leverage(self.q_matrix(b)) for b in row_blocks(self.n)])

    def leverages_below_one(self, purpose: str) -> Array:
        """The leverages, for a purpose that needs the model to stand without any one row."""
        h = self.leverages()
        if (h == 1).any():
            raise DataError(
                f"{purpose} are undefined, because the leverage is 1 in "
                f"{row_listing(self.sample.rows[h == 1])}: such a row alone determines a "
                "coefficient. Merge or leave out groups of one."
            )
        return h

    @property
    def observations(self) -> Table:
        """A row per case: fitted, residual, leverage, standardized, studentized, cooks_distance."""
        e, h = self.residuals(), self.leverages()
        e = zero_below(e, ROUNDING * abs(e).mean())
        r = np.full(self.n, np.nan)
        if self.sse:
            r = influence.standardized_residuals(e * np.sqrt(self.sample.w), h, self.sigma)
        columns = {
            "fitted": self.mean_at(self.sample.X),
            "residual": e,
            "leverage": h,
            "standardized": r,
            "studentized": influence.studentized_residuals(r, self.df_residual),
            "cooks_distance": influence.cooks_distance(r, h, self.k),
        }
        reason = self.why_no_tests() or UNDEFINED_INFLUENCE
        notes = [reason] if np.isnan(columns["studentized"]).any() else []
        frame = pd.DataFrame(columns, self.sample.rows, copy=False)
        return Table.of(frame, self.formula, notes + self.conventions())

    def predict(self, new: Any, level: float = 0.95, weights: Any = None) -> Table:
        """A row per row of `new`: fitted, ci_low and ci_high for the mean, pi_low and pi_high.

        The prediction interval (pi) is for one new case. After a weighted fit it needs the new
        cases' `weights`.
        """
        rows = read_new_rows(self.sample, new)
        weighted = self.sample.weights is not None
        if weights is not None and not weighted:
            raise DataError("The fit has no weights, so its predictions take none.")
        if self.errors != "classical" or (weighted and weights is None) or self.why_no_tests():
            reason = NEEDS_WEIGHTS if self.errors == "classical" else UNKNOWN_VARIANCE
            return prediction.predict(self, rows, level, np.array(np.nan), reason)
        return prediction.predict(self, rows, level, self.sigma / np.sqrt(_weights(weights, rows)))


def _weights(weights: Any, new: NewRows) -> Array:
    if weights is None:
        return np.ones(1)
    values = read_weights(weights, new.data)[new.keep]
    require_weights(values, new.data.index[new.keep])
    return values


def require_fit(fit: object, purpose: str, instead: str = "") -> Fit:
    """Refuse anything but a least-squares fit, for a purpose that makes sense for no other."""
    model = require_model(fit)
    if not isinstance(model, Fit):
        refusal = f"{purpose} needs a least-squares fit, and this is a {model.family} fit."
        raise DataError(f"{refusal} {instead}".strip())
    return model
