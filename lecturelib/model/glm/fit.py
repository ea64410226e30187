"""A fitted generalised linear model: its deviance, its tests and its residuals."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self

import numpy as np
import pandas as pd
from scipy import linalg

from lecturelib.foundations.batches import row_blocks
from lecturelib.foundations.columns import Array
from lecturelib.foundations.display import Table
from lecturelib.foundations.errors import DataError
from lecturelib.foundations.precision import ROUNDING, STORAGE_ERROR, zero_below
from lecturelib.model import goodness, influence, tables
from lecturelib.model.data.sample import Sample
from lecturelib.model.glm import separation
from lecturelib.model.glm.bartlett import bartlett_factor
from lecturelib.model.glm.distributions import Distribution
from lecturelib.model.glm.iteration import Maximum, Separation, deviance, maximise, working_data
from lecturelib.model.interface import Joint, Model

EVENTS_PER_SLOPE = 10
NO_SCATTER = (
    "The model fits every row exactly, so the dispersion cannot be estimated and there are no "
    "tests. If the events are independent of each other, as when a table counts different people, "
    "fit with dispersion=1."
)
NO_LIKELIHOOD = (
    "A fit with an estimated dispersion has no likelihood, and so no AIC or BIC. Use ll.compare "
    "or ll.model_table, or fit with dispersion=1 if that suits the data."
)


@dataclass(frozen=True, repr=False, eq=False)
class GeneralisedFit(Model):
    """What `logistic` and `poisson` return. `coefficients` are on the scale of the link."""

    maximum: Maximum
    fixed_dispersion: float | None

    distribution: ClassVar[Distribution]

    @abstractmethod
    def meaning(self) -> str:
        """A sentence that says what is modelled."""

    # Estimates and tests

    @property
    def b(self) -> Array:
        """The coefficients."""
        return self.maximum.solution.coefficients

    @property
    def ratios(self) -> Table:
        """exp(b): the odds ratios or rate ratios, with their tests and 95% intervals."""
        return self.ratios_at(0.95)

    def ratios_at(self, level: float) -> Table:
        """The table of ratios, with intervals at another confidence level."""
        return tables.ratio_table(self, level)

    @cached_property
    def dispersion(self) -> float:
        """φ, which multiplies the variance. Unless it is fixed, it is Pearson's χ²/(n - k)."""
        if self.fixed_dispersion is not None:
            return self.fixed_dispersion
        self.require_tests()
        return self.pearson_chi_squared / self.df_residual

    def covariance_root(self) -> Array:
        """The root of φ(X′WX)⁻¹."""
        return self.dispersion**0.5 * self.maximum.solution.root

    def std_errors(self, C: Array) -> Array:
        """The standard error of each c′b: √(φc′(X′WX)⁻¹c)."""
        if self.why_no_tests():
            return np.full(len(C), np.nan)
        return np.sqrt(self.dispersion * self.maximum.solution.variance_factors(C))

    def contrast_df(self, C: Array) -> float:
        """n - k if the dispersion is estimated. Otherwise infinite, which makes t a z."""
        return self._df

    def joint_test(self, C: Array, values: Array) -> Joint:
        """The likelihood-ratio test of Cβ = values, which fixes q coefficients given the rest."""
        q, X = len(C), self.sample.X
        order = linalg.qr(C, mode="r", pivoting=True)[1].tolist()
        bound, free = order[:q], sorted(order[q:])
        shares = np.linalg.solve(C[:, bound], np.column_stack([C[:, free], values]))
        smaller = separation.with_columns(self.sample, free)
        if shares[:, :-1].any():
            smaller = replace(smaller, X=smaller.X - X[:, bound] @ shares[:, :-1])
        return self._test(smaller, self.sample, X[:, bound] @ shares[:, -1])

    def term_test(self, given: list[int], own: list[int]) -> Joint:
        """The fall in deviance when the columns `own` join those `given`."""
        both = given + own
        larger = self.sample if len(both) == self.k else separation.with_columns(self.sample, both)
        return self._test(separation.with_columns(self.sample, given), larger)

    def nested_test(self, smaller: Sample) -> Joint:
        """The fall in deviance from a smaller model to this one."""
        return self._test(smaller, self.sample)

    def why_no_tests(self) -> str:
        """An estimate of the dispersion needs residuals that are not all zero."""
        exact = self.df_residual == 0 or self.maximum.solution.sse == 0
        return NO_SCATTER if exact and self.fixed_dispersion is None else ""

    @property
    def _df(self) -> float:
        return self.df_residual if self.fixed_dispersion is None else np.inf

    @property
    def _has_few_events(self) -> bool:
        return self.fixed_dispersion == 1 and self.events < EVENTS_PER_SLOPE * self.df_model

    def _test(self, smaller: Sample, larger: Sample, offset: Array | float = 0.0) -> Joint:
        eta, q = self._best_eta(smaller, offset), len(larger.names) - len(smaller.names)
        before, after = (
            deviance(self.sample, self.distribution, each) for each in (eta, self._best_eta(larger))
        )
        fall = float(max(zero_below(before - after, self._noise), 0.0))
        scale = self.dispersion
        if self._has_few_events:
            scale = bartlett_factor(smaller, larger, self.distribution, eta)
        return Joint(fall / (q * scale), q, self._df, fall)

    def _best_eta(self, sample: Sample, offset: Array | float = 0.0) -> Array:
        if sample is self.sample:
            return self.maximum.eta
        return self.find_maximum(sample, offset).eta if sample.names else np.zeros(self.n) + offset

    # The model as a whole

    @cached_property
    def deviance(self) -> float:
        """Twice the gap in log-likelihood from a perfect fit. It takes the place of SSE."""
        total = deviance(self.sample, self.distribution, self.maximum.eta)
        return float(zero_below(total, self._noise))

    @cached_property
    def null_deviance(self) -> float:
        """The deviance of the model with no predictors. It takes the place of SST."""
        ones = np.ones((self.n, int(self.has_constant)))
        names = ("Intercept",) if self.has_constant else ()
        null = replace(self.sample, X=ones, names=names, design=None)
        return deviance(null, self.distribution, self._best_eta(null))

    @property
    def events(self) -> int:
        """How many events there are or, if that is fewer, how many trials without one."""
        y, w = self.sample.y, self.sample.w
        return round(min(float(w @ y), float(w @ (self.distribution.highest - y))))

    @property
    def pearson_chi_squared(self) -> float:
        """The sum of the squared Pearson residuals."""
        return self.maximum.solution.sse

    @property
    def log_likelihood(self) -> float:
        """The maximised log-likelihood."""
        if self.fixed_dispersion != 1:
            raise DataError(NO_LIKELIHOOD)
        best = self.distribution.best_log_likelihood(self.sample.y, self.sample.w)
        return best - self.deviance / 2

    @property
    def aic(self) -> float:
        """Akaike's information criterion."""
        return goodness.aic(self.log_likelihood, self.k)

    @property
    def bic(self) -> float:
        """The Bayesian information criterion, in which n counts rows, as it does in R."""
        return goodness.bic(self.log_likelihood, self.n, self.k)

    @property
    def _noise(self) -> float:
        """The rounding error of a deviance."""
        eta = self.maximum.eta
        return STORAGE_ERROR * float(self.sample.w @ (self.inverse_link(eta) * (1 + abs(eta))))

    def figures(self) -> dict[str, float]:
        """The deviance, and the dispersion if it is estimated."""
        estimated = {"dispersion": self.dispersion} if self.fixed_dispersion is None else {}
        return {"deviance": self.deviance} | estimated

    def conventions(self) -> list[str]:
        """What is modelled, how the dispersion was found, and the rows left out."""
        return [self.meaning(), *self._dispersion_notes(), *super().conventions()]

    def test_notes(self) -> list[str]:
        """How the test is made."""
        how = "Likelihood-ratio test: χ² is the fall in deviance"
        if self.fixed_dispersion is None:
            how = "F is the fall in deviance per coefficient"
        divisor = "" if self.fixed_dispersion == 1 else ", over the dispersion"
        if self._has_few_events:
            divisor = (
                f", over Bartlett's factor, as there are under {EVENTS_PER_SLOPE} events per slope"
            )
        return [f"{how}{divisor}.", *self.conventions()]

    def _dispersion_notes(self) -> list[str]:
        if self.fixed_dispersion is not None:
            return [f"Dispersion fixed at {self.dispersion:g}."]
        if self.why_no_tests():
            return []
        return [f"Dispersion estimated as {self.dispersion:.3g}, on {self.df_residual} df."]

    def summary(self) -> Table:
        """The table of coefficients, with the model's main figures below it."""
        figures = f"n = {self.n}, deviance = {self.deviance:.5g} on {self.df_residual} df."
        return tables.coefficient_table(self, 0.95, figures)

    def fit_to(self, sample: Sample) -> Self:
        """The same kind of model, fitted to another sample."""
        return replace(self, sample=sample, maximum=self.find_maximum(sample))

    @classmethod
    def find_maximum(cls, sample: Sample, offset: Array | float = 0.0) -> Maximum:
        """The maximum of the likelihood, or an error that says why there is none."""
        if not sample.y.any() or np.all(sample.y == cls.distribution.highest):
            raise DataError(
                f"The outcome '{sample.outcome}' does not vary: the event "
                f"{'always' if sample.y.any() else 'never'} happened in the rows used "
                f"(n = {len(sample.y)}), so there is nothing to explain."
            )
        try:
            return maximise(sample, cls.distribution, offset)
        except Separation as found:
            raise separation.explain(sample, cls.distribution, found) from None

    # Single cases

    def linear_predictor(self, rows: Array) -> Array:
        """Xb for some rows of a design matrix."""
        return self.maximum.solution.mean_at(rows)

    def inverse_link(self, values: Array) -> Array:
        """Values of Xb as probabilities or rates."""
        return self.distribution.mean(values)

    def mean_slope(self, values: Array) -> Array:
        """The slope of `inverse_link`."""
        return self.distribution.moments(0, values)[1]

    @property
    def observations(self) -> Table:
        """A row per case: fitted, pearson, deviance, leverage, standardized, cooks_distance."""
        (eta, solution), X, y, w = self.maximum, self.sample.X, self.sample.y, self.sample.w
        z, variance = working_data(self.distribution, y, eta)
        root = np.sqrt(w * variance)
        pearson = root * zero_below(z - eta, ROUNDING)
        blocks = (solution.q_rows(X[rows]) * root[rows, None] for rows in row_blocks(self.n))
        h = np.concatenate([influence.leverage(Q) for Q in blocks])
        scale = np.nan if self.why_no_tests() else self.dispersion**0.5
        r = influence.standardized_residuals(pearson, h, scale)
        columns = {
            "fitted": self.inverse_link(eta),
            "pearson": pearson,
            "deviance": np.sign(pearson) * np.sqrt(abs(w * self.distribution.deviances(y, eta))),
            "leverage": h,
            "standardized": r,
            "cooks_distance": influence.cooks_distance(r, h, self.k),
        }
        notes = [f"fitted is the {self.scale.mean}. pearson and deviance are kinds of residual."]
        if np.isnan(r).any():
            notes.append("A blank measure is undefined, because the model fits that row exactly.")
        frame = pd.DataFrame(columns, self.sample.rows)
        return Table.of(frame, self.formula, notes + self.conventions())
