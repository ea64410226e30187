"""Tests that look for a pattern in the residuals: in their spread, average and shape."""

from dataclasses import dataclass, replace

import numpy as np

from lecturelib.foundations.columns import Array, left_out_note
from lecturelib.foundations.errors import DataError
from lecturelib.foundations.precision import ROUNDING, zero_below
from lecturelib.model.interface import Model
from lecturelib.model.linear.fit import Fit, require_fit
from lecturelib.model.linear.ols import least_squares
from lecturelib.statistics.hypotheses import contrast_test
from lecturelib.statistics.results import ChiSquaredTest, TTest

ALIKE = 1e-8  # values that differ by less than this share of their size differ only by rounding


def breusch_pagan(fit: Fit) -> ChiSquaredTest:
    """Test whether the errors' variance changes with the predictors.

    This is Koenker's studentised form, nR², which does not need normal errors. After a weighted
    fit it tests whether the weights have evened out the variance.
    """
    e = residuals_to_check(fit)
    if fit.df_model == 0:
        raise DataError("The model has no predictors for the spread to depend on.")
    if all_alike(e**2):
        raise DataError("The residuals all have the same size, so there is no spread to explain.")
    X = fit.sample.X if fit.has_constant else np.column_stack([np.ones(fit.n), fit.sample.X])
    statistic = fit.n * least_squares(X, e**2).r_squared
    if statistic > (1 - ALIKE) * fit.n:
        raise DataError(
            "The predictors fix the size of every residual, as happens when each group has two "
            "rows, so the spread cannot be tested. That needs more rows in each group."
        )
    form = "Koenker's form: nR² of the squared residuals on the predictors."
    notes = (form, *chi_squared_notes(fit))
    return ChiSquaredTest("Breusch–Pagan test", "constant variance", statistic, fit.df_model, notes)


def curvature_test(fit: Fit) -> TTest:
    """Ramsey's RESET: add the squared fitted values to the model, and test their coefficient."""
    residuals_to_check(fit)
    return squared_fit_test(fit, fit.solution.centred_fit(fit.sample.X))


def squared_fit_test(fit: Model, fitted: Array) -> TTest:
    """The same test for any model, from its values of Xb."""
    sample = fit.sample
    if np.var(fitted) <= ALIKE * (1 if fit.scale.link else np.var(sample.y)):
        raise DataError("The fitted values do not vary, so they cannot show a bend.")
    name = "the squared fitted values"
    X = np.column_stack([sample.X, (fitted / abs(fitted).max()) ** 2])
    wider = replace(sample, X=X, names=(*sample.names, name), design=None)
    try:
        bent = fit.fit_to(wider)
    except DataError:
        raise DataError("The model can already follow any bend in its fitted values.") from None
    if bent.why_no_tests():
        raise DataError("The residuals lie exactly on a curve, which the model lacks.")
    return contrast_test(bent, name)


def residuals_to_check(fit: Fit) -> Array:
    """The residuals, weighted if the fit is, in units of s."""
    require_fit(fit, "A test of the residuals", "Use ll.diagnose.").require_tests()
    if fit.df_residual < 2:
        raise DataError(
            "With one residual degree of freedom the predictors fix the pattern of the residuals, "
            "so it says nothing about the errors. Diagnostics need more rows."
        )
    return fit.weighted_residuals() / fit.sigma


def all_alike(values: Array) -> bool:
    """Whether the values are equal, apart from rounding."""
    return bool(np.ptp(values) <= ALIKE * abs(values).max())


def residual_notes(fit: Fit) -> tuple[str, ...]:
    """Which residuals a diagnostic used."""
    weighted = "Each residual is multiplied by the root of its weight."
    notes = [] if fit.sample.weights is None else [weighted]
    return (*notes, *left_out_note(fit.sample.left_out))


def chi_squared_notes(fit: Fit) -> tuple[str, ...]:
    """How far to trust a χ² p-value, and which residuals it comes from."""
    notes = ["The p-value is a large-sample approximation."]
    if fit.sample.clusters is not None:
        notes.append("It treats the rows as independent, which clustered rows are not.")
    return (*notes, *residual_notes(fit))


@dataclass(frozen=True, repr=False)
class JarqueBera(ChiSquaredTest):
    """The test, with the two measures of shape that it combines."""

    skewness: float
    kurtosis: float


def skewness(e: Array) -> float:
    """The mean cubed z-score: 0 if symmetric, positive if the long tail is on the right.

    >>> skewness(np.array([0, 0, 0, 0, 5]))
    1.5
    """
    z = (e - e.mean()) / e.std()
    return float(np.mean(z * z * z))


def kurtosis(e: Array) -> float:
    """The mean fourth power of the z-scores: 3 if normal, more if the tails are heavier.

    >>> kurtosis(np.array([0, 0, 0, 0, 5]))
    3.25
    """
    z = (e - e.mean()) / e.std()
    return float(np.mean(z * z * z * z))


def jarque_bera(fit: Fit) -> JarqueBera:
    """Test whether the errors are normal, from the residuals' skewness and kurtosis.

    The statistic adds each one's squared distance from its normal value, over its variance.
    For the shape of a single column y, fit `"y ~ 1"`.
    """
    e = residuals_to_check(fit)
    if all_alike(e):
        raise DataError("The residuals are all equal, so they have no shape. Add an intercept.")
    skew, tails = float(zero_below(skewness(e), ROUNDING)), kurtosis(e)
    notes = (
        f"Skewness {skew:z.3f} and kurtosis {tails:.3f}; a normal curve has 0 and 3.",
        *chi_squared_notes(fit),
    )
    statistic = skew**2 / (6 / fit.n) + (tails - 3) ** 2 / (24 / fit.n)
    return JarqueBera("Jarque–Bera test", "normal errors", statistic, 2, notes, skew, tails)
