"""What every fitted model offers. Tests, tables and plots are written against this alone."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np
import pandas as pd

from lecturelib.foundations.columns import Array, left_out_note
from lecturelib.foundations.display import Result, Table
from lecturelib.foundations.errors import DataError
from lecturelib.foundations.precision import ROUNDING, zero_below
from lecturelib.model import prediction, tables
from lecturelib.model.data.new_rows import read_new_rows
from lecturelib.model.data.sample import Sample
from lecturelib.model.solver.decomposition import find_centring
from lecturelib.model.solver.spaces import restrictions, spans_constant


class Joint(NamedTuple):
    """An F statistic on q and df degrees of freedom. If df is infinite, q·f is a χ² statistic.

    `fall` is the fall in SSE or in deviance, where the test compares two models.
    """

    f: float
    q: int
    df: float
    fall: float = np.nan


class Scale(NamedTuple):
    """The words for a model's numbers. Where Xb is the mean itself, there is no link or ratio."""

    mean: str = "mean"  # such as "probability"
    link: str = ""  # what Xb is, such as "log odds"
    ratio: str = ""  # what exp makes of a difference in Xb, such as "odds ratio"
    symbol: str = ""  # of that ratio, such as "OR"


@dataclass(frozen=True, repr=False, eq=False)
class Model(Result, ABC):
    """A fitted model. A contrast c holds a number per coefficient, and C has a contrast per row."""

    sample: Sample

    family: ClassVar[str]  # its name in messages, such as "least-squares"

    # What each family works out in its own way

    @property
    @abstractmethod
    def b(self) -> Array:
        """The coefficients."""

    @abstractmethod
    def covariance_root(self) -> Array:
        """A matrix for which root @ root.T is the coefficients' estimated covariance matrix."""

    @abstractmethod
    def std_errors(self, C: Array) -> Array:
        """The standard error of each c′b. NaN where it is undefined."""

    @abstractmethod
    def contrast_df(self, C: Array) -> float | Array:
        """The degrees of freedom of each c′b, or one number for all. Infinite for a z-test."""

    @abstractmethod
    def joint_test(self, C: Array, values: Array) -> Joint:
        """The test of Cβ = values."""

    @abstractmethod
    def term_test(self, given: list[int], own: list[int]) -> Joint:
        """The test of what the columns `own` of X add to the columns `given`."""

    @abstractmethod
    def fit_to(self, sample: Sample) -> "Model":
        """The same kind of model, with the same options, fitted to another sample."""

    @abstractmethod
    def figures(self) -> dict[str, float]:
        """The figures that describe the model as a whole, under the names of its attributes."""

    # What a family may add to

    def linear_predictor(self, rows: Array) -> Array:
        """Xb for some rows of a design matrix."""
        return rows @ self.b

    @property
    def scale(self) -> Scale:
        """What its numbers are called."""
        return Scale()

    @property
    def mean_name(self) -> str:
        """What the model predicts, for a title or an axis."""
        return self.sample.outcome

    def inverse_link(self, values: Array) -> Array:
        """Values of Xb as means of the outcome. In a linear model they are the same."""
        return values

    def mean_slope(self, values: Array) -> Array:
        """The slope of `inverse_link`, which turns a standard error of Xb into one of the mean."""
        return np.ones_like(values)

    def nested_test(self, smaller: Sample) -> Joint:
        """The test that the columns of a smaller model, inside this one, are enough."""
        C = restrictions(self.sample, smaller)
        return self.joint_test(C, np.zeros(len(C)))

    def test_notes(self) -> list[str]:
        """The notes that go under a test of several coefficients."""
        return self.conventions()

    def why_no_tests(self) -> str:
        """The reason why the fit has no tests or intervals, or "" if it has them."""
        return ""

    def conventions(self) -> list[str]:
        """The notes that go under every result drawn from this fit."""
        return left_out_note(self.sample.left_out)

    # What follows from those

    @cached_property
    def n(self) -> int:
        """The number of rows used."""
        return len(self.sample.y)

    @cached_property
    def k(self) -> int:
        """The number of coefficients."""
        return len(self.sample.names)

    @cached_property
    def df_residual(self) -> int:
        """The residual degrees of freedom, n - k."""
        return self.n - self.k

    @property
    def df_model(self) -> int:
        """The number of coefficients beyond the constant."""
        return self.k - self.has_constant

    @cached_property
    def has_constant(self) -> bool:
        """Whether the columns span a constant, as an intercept or a full set of indicators does."""
        return spans_constant(self.sample)

    @property
    def formula(self) -> str:
        """The model's formula, with every term written out."""
        design = self.sample.design
        given = f"{self.sample.outcome} ~ {' + '.join(self.sample.names)} - 1"
        return str(design.formula) if design else given

    @property
    def data(self) -> pd.DataFrame:
        """The rows of the data that the fit used."""
        return self.sample.source[self.sample.keep]

    @property
    def X(self) -> pd.DataFrame:
        """The design matrix."""
        return pd.DataFrame(self.sample.X, self.sample.rows, list(self.sample.names), copy=True)

    @property
    def y(self) -> "pd.Series[float]":
        """The outcome, in the rows used."""
        return pd.Series(self.sample.y, self.sample.rows, name=self.sample.outcome, copy=True)

    @property
    def coefficients(self) -> Table:
        """A row per coefficient: estimate, std_error, t, p_value, and a 95% ci_low and ci_high."""
        return self.coefficients_at(0.95)

    def coefficients_at(self, level: float) -> Table:
        """The table of coefficients, with intervals at another confidence level."""
        return tables.coefficient_table(self, level)

    @property
    def covariance(self) -> pd.DataFrame:
        """The estimated covariance matrix of the coefficients."""
        root, names = self.covariance_root(), list(self.sample.names)
        se = np.linalg.norm(root, axis=1)
        return pd.DataFrame(zero_below(root @ root.T, ROUNDING * np.outer(se, se)), names, names)

    def mean_at(self, rows: Array) -> Array:
        """The mean of the outcome for some rows of a design matrix."""
        return self.inverse_link(self.linear_predictor(rows))

    def predict(self, new: Any, level: float = 0.95) -> Table:
        """A row per row of `new`: fitted, with ci_low and ci_high for that mean."""
        return prediction.predict(self, read_new_rows(self.sample, new), level)

    def constants_in(self, C: Array) -> Array:
        """How many times each c′b holds the constant: 0 for a difference, 1 for a case's Xb."""
        return np.round(C @ find_centring(self.sample).constant, 10)

    def require_tests(self) -> None:
        """Refuse a fit on which nothing can be tested."""
        if reason := self.why_no_tests():
            raise DataError(reason)


def require_model(fit: object) -> Model:
    """Refuse anything but a fit of ours."""
    if not isinstance(fit, Model):
        raise DataError(f"Expected a fit, such as ll.ols returns, not {type(fit).__name__}.")
    return fit
