"""Many samples from a known model, all fitted at once, to see how the estimates vary."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from lecturelib.foundations.batches import batch_sizes
from lecturelib.foundations.columns import Array, as_series, read_numbers
from lecturelib.foundations.display import Result, Table
from lecturelib.foundations.errors import DataError
from lecturelib.foundations.progress import progress
from lecturelib.model.data.matrix import read_matrix, sample_from_matrix
from lecturelib.model.distributions import t_critical, t_p_value
from lecturelib.model.linear.fit import Fit
from lecturelib.model.solver import solve
from lecturelib.statistics.arguments import generator, one_count, per_coefficient

MOST_RUNS = 1_000_000

Draw = Callable[[np.random.Generator, tuple[int, int]], Array]


@dataclass(frozen=True, repr=False, eq=False)
class Simulation(Result):
    """The fits of many simulated samples. Each table has a row per run."""

    names: tuple[str, ...]
    df_residual: int
    _truth: Array
    _estimates: Array
    _sigma: Array
    _se_per_sigma: Array  # the root of the diagonal of (X′X)⁻¹

    @property
    def estimates(self) -> pd.DataFrame:
        """The estimate of each coefficient."""
        return pd.DataFrame(self._estimates, columns=list(self.names), copy=True)

    @property
    def sigma(self) -> "pd.Series[float]":
        """The residual standard error s."""
        return pd.Series(self._sigma, name="s", copy=True)

    @property
    def std_errors(self) -> pd.DataFrame:
        """The standard error of each estimate."""
        return pd.DataFrame(np.outer(self._sigma, self._se_per_sigma), columns=list(self.names))

    @property
    def p_values(self) -> pd.DataFrame:
        """The two-sided p-value of each coefficient's test against zero."""
        return pd.DataFrame(t_p_value(self.estimates / self.std_errors, self.df_residual))

    def covers(self, level: float = 0.95) -> pd.DataFrame:
        """Whether each confidence interval contains the true coefficient."""
        margin = t_critical(level, self.df_residual) * self.std_errors
        return abs(self.estimates - self._truth) <= margin

    def summary(self) -> Table:
        """For each coefficient, the truth beside what the runs gave."""
        columns = {
            "true": pd.Series(self._truth, list(self.names)),
            "mean_estimate": self.estimates.mean(),
            "sd_of_estimates": self.estimates.std(),
            "mean_std_error": self.std_errors.mean(),
            "coverage": self.covers().mean(),
        }
        note = "Coverage is the share of 95% intervals that contain the true value."
        return Table.of(pd.DataFrame(columns), f"{len(self._sigma):,} simulated samples", [note])


def fit_many(Y: Array, Q: Array, root: Array) -> tuple[Array, Array]:
    """Coefficients and s for every row of Y at once: with X = QR, b = R⁻¹Q′y and ŷ = QQ′y."""
    n, k = Q.shape
    effects = Y @ Q
    residuals = Y - effects @ Q.T
    return effects @ root.T, np.sqrt(np.sum(residuals**2, axis=1) / (n - k))


def simulate(
    X: Any,
    coefficients: Any,
    sigma: Any,
    runs: int = 10_000,
    seed: int = 0,
    draw_errors: Draw = np.random.Generator.standard_normal,
) -> Simulation:
    """Draw y = Xβ + σε again and again on one design matrix, and fit every sample.

    `sigma` is one number, or one per row. `draw_errors(rng, (runs, n))` gives the ε; by default
    they are standard normal.

    >>> simulate([[1, 1], [1, 2], [1, 3], [1, 4]], [1, 2], sigma=3, runs=500).estimates.shape
    (500, 2)
    """
    design, rng = _design(X), generator(seed)
    beta = per_coefficient(coefficients, design.sample.names, "The list of coefficients")
    mean, Q = design.sample.X @ beta, design.q_matrix()
    spread = _spread(sigma, mean)
    root = design.solution.root
    runs, fits = count_of_runs(runs), []
    with progress("Samples", runs) as advance:
        for size in batch_sizes(runs, design.n):
            errors = _errors(draw_errors, rng, (size, design.n))
            fits.append(fit_many(mean + spread * errors, Q, root))
            advance(size)
    estimates, s = (np.concatenate(each) for each in zip(*fits, strict=True))
    se_per_sigma = design.solution.se_per_sigma
    return Simulation(design.sample.names, design.df_residual, beta, estimates, s, se_per_sigma)


def count_of_runs(runs: int) -> int:
    """The number of runs that a user asks for, checked."""
    return one_count(runs, "The number of runs", 2, MOST_RUNS)


def _design(X: Any) -> Fit:
    """The decomposition of X, which no outcome affects."""
    sample = sample_from_matrix(X, np.zeros(len(read_matrix(X)[0])))
    if sample.left_out:
        raise DataError("X has missing values. A simulation needs a complete design matrix.")
    design = Fit(sample, solve(sample), "classical")
    design.require_df()
    return design


def _spread(sigma: Any, mean: Array) -> Array:
    several = pd.api.types.is_list_like(sigma)
    spread = read_numbers(as_series(sigma if several else [sigma], "sigma"), "sigma")
    if several and len(spread) != len(mean):
        raise DataError(f"sigma must be one number, or one for each of the {len(mean)} rows.")
    if not np.all(spread > 1e-10 * abs(mean).max()):
        raise DataError("sigma must be positive, and large enough not to vanish beside the mean.")
    return spread


def _errors(draw: Draw, rng: np.random.Generator, shape: tuple[int, int]) -> Array:
    try:
        errors = np.asarray(draw(rng, shape))
    except (TypeError, ValueError) as error:
        raise DataError(
            f"draw_errors(rng, shape) failed: {error}. Write it like this: "
            "draw_errors=lambda rng, shape: rng.uniform(-1, 1, shape)."
        ) from error
    if errors.shape != shape or errors.dtype.kind not in "biuf" or not np.isfinite(errors).all():
        raise DataError("draw_errors(rng, shape) must return finite numbers in the given shape.")
    return errors
