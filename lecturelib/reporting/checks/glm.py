"""The checks of a logistic or Poisson fit, in plain words."""

import numpy as np
from scipy import special

from lecturelib.foundations.errors import DataError
from lecturelib.model.glm.fit import EVENTS_PER_SLOPE, GeneralisedFit
from lecturelib.model.glm.logistic import LogisticFit
from lecturelib.model.linear.ols import least_squares
from lecturelib.reporting.checks import ALPHA, NO_PROOF, Checks, bend_words, p_words, row_words
from lecturelib.reporting.plots import diagnostic_plots
from lecturelib.statistics.hypotheses import contrast_test
from lecturelib.statistics.residual_tests import squared_fit_test

FEWEST_DF = 5  # for a check of the spread


def checks(fit: GeneralisedFit, in_order: bool) -> Checks:
    """The residuals against the fit and against leverage, and a paragraph for each assumption."""
    if fit.df_residual == 0 or fit.pearson_chi_squared == 0:
        raise DataError("The model fits every row exactly, so there are no residuals to check.")
    panels = {
        "Shape of the mean": diagnostic_plots.residual_plot,
        "Single rows": diagnostic_plots.influence_plot,
    }
    readings = {"Single rows": _single_rows, "Shape of the mean": _shape, "Independence": _design}
    if in_order:
        panels["Independence"] = diagnostic_plots.order_plot
        readings["Independence"] = lambda fit: "Not tested. Look for drift in the last plot."
    if not (isinstance(fit, LogisticFit) and fit.is_binary):
        readings |= {"Dispersion": _dispersion, "Spread": _spread}
    if fit.df_model:
        readings["Events"] = _events
    remark = f"{NO_PROOF} This model assumes neither normal errors nor a constant spread."
    return Checks(panels, readings, " ".join([remark, *fit.conventions()]))


def _single_rows(fit: GeneralisedFit) -> str:
    advice = "In a short table of totals, most rows pull hard."
    return row_words(fit.observations["cooks_distance"], {}, advice)


def _shape(fit: GeneralisedFit) -> str:
    test = squared_fit_test(fit, fit.maximum.eta - fit.maximum.eta.mean())
    return bend_words(test.p_value, f"the square of the fitted {fit.scale.link}")


def _design(fit: GeneralisedFit) -> str:
    sizes = "trials" if isinstance(fit, LogisticFit) else "exposure"
    return (
        "Not tested: it depends on how the data were collected. If rows share a person, litter or "
        f"clinic, add up the events of each, and fit the totals with {sizes}= on the "
        "predictors that those rows share."
    )


def _dispersion(fit: GeneralisedFit) -> str:
    ratio = fit.pearson_chi_squared / fit.df_residual
    found = f"Pearson's χ² is {ratio:.3g} times its degrees of freedom ({fit.df_residual})"
    if fit.fixed_dispersion is None:
        return (
            f"{found}, so every standard error is multiplied by {ratio**0.5:.3g}. A missing term "
            "can raise this figure too, so check the shape first."
        )
    p_value = float(special.chdtrc(fit.df_residual, fit.pearson_chi_squared / fit.dispersion))
    if p_value < ALPHA:
        return (
            f"{found}, which is more than this fit assumes ({p_words(p_value)}). Its intervals are "
            "too narrow. Fit again without dispersion=."
        )
    return f"{found}: no clear evidence of more than this fit assumes ({p_words(p_value)})."


def _spread(fit: GeneralisedFit) -> str:
    """One dispersion must serve for all rows. It most often fails by growing with their size."""
    if fit.df_residual < FEWEST_DF:
        raise DataError("There are too few rows.")
    r = fit.observations["standardized"].to_numpy()
    size = (fit.sample.w * fit.mean_slope(fit.maximum.eta))[~np.isnan(r)]
    try:
        X = np.column_stack([np.ones(len(size)), np.log(size)])
        test = contrast_test(least_squares(X, r[~np.isnan(r)] ** 2), "x1")
    except DataError:
        raise DataError("All rows expect nearly the same count.") from None
    if test.estimate > 0 and test.p_value < ALPHA:
        return (
            f"The squared residuals grow with the expected count ({p_words(test.p_value)}), so one "
            "dispersion does not suit all rows, and intervals may be too narrow. Check the largest "
            "rows; if they are sound, the data need a model that lecturelib lacks, such as the "
            f"{'beta-binomial' if isinstance(fit, LogisticFit) else 'negative binomial'}."
        )
    return "No clear evidence that the squared residuals grow with the expected count."


def _events(fit: GeneralisedFit) -> str:
    rarer = "cases of the rarer outcome" if isinstance(fit, LogisticFit) else "events"
    slopes = "one slope" if fit.df_model == 1 else f"{fit.df_model} slopes"
    found = f"There are {fit.events:,.0f} {rarer} for {slopes}"
    if fit.events >= EVENTS_PER_SLOPE * fit.df_model:
        return f"{found}, which meets the rough rule of {EVENTS_PER_SLOPE} for each."
    return (
        f"{found}, fewer than {EVENTS_PER_SLOPE} for each. The {fit.scale.ratio}s tend to lie too "
        "far from 1, and predictions to be too extreme. Use fewer terms, if the question allows."
    )
