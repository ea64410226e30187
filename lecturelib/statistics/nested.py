"""Tests that compare a model with a smaller model inside it."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import special

from lecturelib.foundations.errors import DataError
from lecturelib.foundations.precision import STORAGE_ERROR, zero_below
from lecturelib.model.glm.fit import GeneralisedFit
from lecturelib.model.interface import Joint, Model, require_model
from lecturelib.model.linear.fit import Fit
from lecturelib.model.mixed.fit import MixedFit
from lecturelib.model.solver.spaces import is_inside
from lecturelib.statistics.results import ChiSquaredTest, FTest, JointTest, joint_result

NO_GAIN = 1e-8  # a smaller rise in the log-likelihood is rounding error
MIXTURE = (
    "A variance cannot be negative, so p is the mean of the χ² areas on {} and {} df. It errs on "
    "the large side in small studies. Keep what the design calls for, whatever p is."
)


def nested_f(sse_smaller: float, sse_larger: float, q: int, df: int) -> float:
    """The fall in SSE per extra coefficient, over the larger model's s².

    >>> nested_f(sse_smaller=64, sse_larger=24, q=1, df=3)
    5.0
    """
    return ((sse_smaller - sse_larger) / q) / (sse_larger / df)


def compare(smaller: Model, larger: Model) -> JointTest:
    """Test whether the extra coefficients of the larger model are all zero.

    Both fits must use the same rows. The test is robust if the larger fit's errors are. If mixed
    models differ in what varies between groups, that is tested instead, by their REML likelihoods.
    """
    if random_parts_differ(require_model(smaller), require_model(larger)):
        _require_same_rows(smaller, larger)
        return variance_test(smaller, larger)
    require_same_cases(smaller, larger)
    larger.require_tests()
    _require_nested(smaller, larger)
    if isinstance(smaller, Fit) and isinstance(larger, Fit) and larger.errors == "classical":
        test = _classical(larger, smaller.sse, larger.k - smaller.k)
    else:
        test = larger.nested_test(smaller.sample)
    notes: tuple[str, ...] = (f"Smaller: {_described(smaller)}.", f"Larger: {_described(larger)}.")
    notes += tuple(larger.test_notes())
    result = joint_result("{} of nested models", "extra terms", test, notes)
    if isinstance(result, FTest) and isinstance(smaller, Fit) and isinstance(larger, Fit):
        return replace(result, r_squared_change=_r_squared_change(smaller, larger))
    return result


def overall_test(fit: Model) -> JointTest:
    """Test all the predictors at once, against the model that has only a mean."""
    require_model(fit).require_tests()
    if fit.df_model == 0:
        raise DataError("The model has no predictors, so there is no overall test.")
    if isinstance(fit, Fit) and fit.errors == "classical":
        test = _classical(fit, fit.sst, fit.df_model)
    elif fit.has_constant:
        mean_alone = replace(fit.sample, X=np.ones((fit.n, 1)), names=("Intercept",), design=None)
        test = fit.nested_test(mean_alone)
    else:
        test = fit.term_test([], list(range(fit.k)))
    null = "the mean alone" if fit.has_constant else "a mean of zero, since there is no intercept"
    notes = (f"{fit.formula} against {null}.", *fit.test_notes())
    return joint_result("Overall {}", "all predictors", test, notes)


def require_same_cases(first: Model, second: Model) -> None:
    """Refuse to compare fits whose family, rows, outcome or weights differ."""
    if first.family != second.family:
        raise DataError(f"A {first.family} fit cannot be compared with a {second.family} fit.")
    _require_same_rows(first, second)


def _require_same_rows(first: Model, second: Model) -> None:
    a, b = first.sample, second.sample
    same_source = a.source.index.equals(b.source.index)
    if first.n != second.n or (same_source and not np.array_equal(a.keep, b.keep)):
        raise DataError(
            f"The fits use different rows ({first.n} and {second.n}), usually because of missing "
            "values. Fit both to the same rows: the `data` attribute of a fit holds those it used."
        )
    if not np.array_equal(a.y, b.y):
        raise DataError(
            f"The fits have different outcomes ('{first.mean_name}' and '{second.mean_name}'), or "
            "their rows differ or come in different orders, so they cannot be compared."
        )
    if not np.array_equal(a.w, b.w):
        raise DataError(
            "The fits have different weights, trials or exposure, so they cannot be compared."
        )


def _require_nested(smaller: Model, larger: Model) -> None:
    """Refuse unless each column of the smaller model is a combination of the larger one's."""
    if smaller.k >= larger.k:
        raise DataError(
            f"The first model must have fewer coefficients than the second, but they have "
            f"{smaller.k} and {larger.k}."
        )
    if not is_inside(smaller.sample, larger.sample):
        has_aic = not isinstance(larger, MixedFit)
        advice = "Compare their AIC instead" if has_aic else "Compare each with a model of both"
        raise DataError(
            f"'{smaller.formula}' is not a special case of '{larger.formula}', so no test "
            f"compares them. {advice}."
        )


def _classical(larger: Fit, smaller_sse: float, q: int) -> Joint:
    falls = smaller_sse - larger.sse > STORAGE_ERROR * np.sqrt(larger.sse) * np.sqrt(larger.sst)
    f = nested_f(smaller_sse, larger.sse, q, larger.df_residual) if falls else 0.0
    return Joint(f, q, larger.df_residual)


def _r_squared_change(smaller: Fit, larger: Fit) -> float | None:
    """None if only one R² is centred, since the two then measure different things."""
    if smaller.has_constant != larger.has_constant:
        return None
    return float(zero_below(larger.r_squared - smaller.r_squared, STORAGE_ERROR))


def _described(fit: Model) -> str:
    if isinstance(fit, GeneralisedFit):
        return f"{fit.formula} (deviance = {fit.deviance:.6g})"
    return f"{fit.formula} (SSE = {fit.sse:.6g})" if isinstance(fit, Fit) else fit.formula


@dataclass(frozen=True, repr=False)
class VarianceTest(ChiSquaredTest):
    """A likelihood-ratio test of `df` variances and covariances."""

    @property
    def p_value(self) -> float:
        """The mean of the χ² areas on df - 1 and df degrees of freedom. χ² on 0 is always 0."""
        if self.statistic == 0:
            return 1.0
        fewer = special.chdtrc(self.df - 1, self.statistic) if self.df > 1 else 0
        return float(fewer + special.chdtrc(self.df, self.statistic)) / 2


def random_parts_differ(first: Model, second: Model) -> bool:
    """Whether they do. A least-squares fit is a mixed model in which nothing varies."""
    if not (isinstance(first, MixedFit) and isinstance(second, MixedFit)):
        return {type(first), type(second)} == {Fit, MixedFit}
    same_size = first.n == second.n and first.groups.q == second.groups.q
    return not (same_size and _varies_less(first, second))


def variance_test(smaller: Model, larger: Model) -> VarianceTest:
    """Twice the rise in the restricted log-likelihood, for two fits to the same cases."""
    if smaller.k != larger.k or not is_inside(smaller.sample, larger.sample):
        raise DataError(
            "The models differ both in their predictors and in what varies between groups, and "
            "REML likelihoods of different predictors cannot be compared. Change one at a time."
        )
    if not isinstance(larger, MixedFit) or not _varies_less(smaller, larger):
        raise DataError(
            f"'{smaller.formula}' is not a special case of '{larger.formula}'. Both need the same "
            "groups, and all that varies in the first must vary in the second."
        )
    gain = _gain(larger) - _gain(smaller)
    df = _variances(larger) - _variances(smaller)
    notes = f"Smaller: {smaller.formula}.", f"Larger: {larger.formula}.", MIXTURE.format(df - 1, df)
    name = "REML likelihood-ratio test of the random part"
    return VarianceTest(name, "extra variances", gain if gain > NO_GAIN else 0.0, df, notes)


def _varies_less(smaller: Model, larger: MixedFit) -> bool:
    """Whether the groups are the same, and each column of the smaller Z is in the larger."""
    if not isinstance(smaller, MixedFit):
        return True
    a, b = smaller.groups, larger.groups
    pairs = len(np.unique(a.codes * larger.n_groups + b.codes))
    return pairs == smaller.n_groups == larger.n_groups and is_inside(a.lines, b.lines)


def _gain(fit: Model) -> float:
    """Twice the restricted log-likelihood above that of least squares, in any coding of X."""
    return -fit.best.criterion if isinstance(fit, MixedFit) else 0.0


def _variances(fit: Model) -> int:
    q = fit.groups.q if isinstance(fit, MixedFit) else 0
    return q * (q + 1) // 2
