"""Maximum likelihood, by repeating weighted least squares until the fit stops moving."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lecturelib.foundations.columns import MAGNITUDE_LIMIT, Array
from lecturelib.foundations.errors import DataError
from lecturelib.foundations.precision import ROUNDING
from lecturelib.model.data.sample import Sample
from lecturelib.model.glm.distributions import Distribution
from lecturelib.model.solver import Solution, back_substitute, require_independent, without_noise
from lecturelib.model.solver.decomposition import Decomposition, factorise, find_centring
from lecturelib.model.solver.spaces import spans_constant

MOST_STEPS, MANY_STEPS = 100, 30
# Changes in Xb. The last one is about the error of the standard errors, and its square that of b.
SETTLED, SETTLED_IF_LONG, NEARLY = 1e-9, 1e-6, 1e-4
LARGEST_RESIDUAL = 1e12  # on the scale of Xb
MANY_ROWS, SPACING = 50_000, 23
NO_CONVERGENCE = (
    "The estimates did not converge, so there is no result. Look for a wild value in a predictor, "
    "or for predictors that nearly repeat each other."
)

Pair = tuple[Array, Array]


class Maximum(NamedTuple):
    """Xb in each row where the likelihood is highest, and the last least-squares solution."""

    eta: Array
    solution: Solution


class Separation(Exception):
    """The likelihood has no maximum: it rises for ever as Xb moves by `change`."""

    def __init__(self, change: Array, sizes: Array) -> None:
        super().__init__()
        self.change = change
        self.sizes = sizes  # how much of that change each column of X makes


def working_data(outcome: Distribution, y: Array, eta: Array) -> Pair:
    """The working outcome z and the weights for one round of least squares."""
    residuals, variance = outcome.moments(y, eta)
    w = _above_zero(variance, residuals)
    return eta + residuals / w, w


def _above_zero(variance: Array, residuals: Array) -> Array:
    """Far out on the curve, the variance rounds to 0. A floor does not move the maximum."""
    return np.maximum(variance, abs(residuals) / LARGEST_RESIDUAL + 1e-200)


def maximise(sample: Sample, distribution: Distribution, offset: Array | float = 0.0) -> Maximum:
    """The fit in which the link of the mean is Xb + offset.

    A step that is smaller than 1 in every row proves that there is a maximum.
    """
    eta, last_size = _start(sample, distribution, offset), np.inf
    settled = SETTLED if len(eta) < MANY_ROWS else SETTLED_IF_LONG
    for step in range(MOST_STEPS):
        z, variance = working_data(distribution, sample.y, eta)
        qr = _decompose(sample, z - offset, sample.w * variance, first=step == 0)
        solution = back_substitute(qr)
        change = solution.mean_at(sample.X) + offset - eta
        size = np.max(abs(change) / (1 + abs(eta)))
        if size < settled or last_size / 2 < size < NEARLY:  # or only rounding error is left
            return Maximum(eta + change, without_noise(solution, qr))
        if _rises_for_ever(sample.y, distribution, change, ROUNDING if step < MANY_STEPS else 1e-6):
            raise Separation(change, abs(solution.coefficients) * sample.X.std(axis=0))
        eta, last_size = _advance(sample, distribution, eta, change), size
    raise DataError(NO_CONVERGENCE)


def deviance(sample: Sample, distribution: Distribution, eta: Array) -> float:
    """Twice the gap in log-likelihood between a perfect fit and this one."""
    return max(float(sample.w @ distribution.deviances(sample.y, eta)), 0.0)


def _start(sample: Sample, distribution: Distribution, offset: Array | float) -> Array:
    """The overall mean in every row. Long data save steps by starting from a fit to some rows."""
    eta = np.zeros(len(sample.y)) + offset
    if spans_constant(sample):
        eta += distribution.link(np.average(sample.y, weights=sample.w)) - eta.mean()
    if len(eta) < MANY_ROWS or np.any(offset):
        return eta
    with suppress(DataError, Separation):
        guess = maximise(_thinned(sample), distribution).solution.mean_at(sample.X)
        return _advance(sample, distribution, eta, guess - eta)
    return eta


def _thinned(sample: Sample) -> Sample:
    y, X = sample.y[::SPACING], np.asfortranarray(sample.X[::SPACING])
    if np.ptp(y) == 0:
        raise DataError(NO_CONVERGENCE)
    rows = {"source": sample.source.iloc[: len(y)], "keep": np.ones(len(y), bool)}
    return replace(sample, X=X, y=y, weights=sample.w[::SPACING], **rows)  # type: ignore[arg-type]


def _decompose(sample: Sample, z: Array, weights: Array, first: bool) -> Decomposition:
    if not (np.isfinite(z).all() and weights.max() < MAGNITUDE_LIMIT):
        raise DataError(NO_CONVERGENCE)
    working = replace(sample, y=z, weights=weights)
    qr = factorise(working, find_centring(working))
    if first:
        require_independent(qr, sample)
    return qr


def _rises_for_ever(y: Array, distribution: Distribution, change: Array, noise: float) -> bool:
    """Whether the change takes some means towards a y of 0 or 1, and leaves the others alone."""
    floor = noise * abs(change).max()
    up, down = change > floor, change < -floor
    return not (np.any(up & (y < distribution.highest)) or np.any(down & (y > 0)))


@np.errstate(invalid="ignore")
def _advance(sample: Sample, distribution: Distribution, eta: Array, change: Array) -> Array:
    """Take the step, but first halve one so long that it would make the fit worse."""
    if abs(change).max() > 1:
        before = deviance(sample, distribution, eta)
        while abs(change).max() > 1 and not deviance(sample, distribution, eta + change) <= before:
            change = change / 2
    return eta + change
