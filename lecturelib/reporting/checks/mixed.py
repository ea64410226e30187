"""The checks of a mixed model, in plain words."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes

from lecturelib.foundations.columns import Array, Mask
from lecturelib.foundations.errors import DataError, listing, row_listing
from lecturelib.model.distributions import t_p_value
from lecturelib.model.formula.expressions import Expression
from lecturelib.model.formula.parsing import parse_formula
from lecturelib.model.linear.ols import least_squares
from lecturelib.model.mixed.fit import MixedFit
from lecturelib.model.mixed.fitting import fit_groups
from lecturelib.model.mixed.shrinkage import standardized_effects
from lecturelib.model.mixed.variances import limit_note
from lecturelib.reporting.checks import (
    ALPHA,
    CHECK_ROWS,
    NO_PROOF,
    Checks,
    bend_words,
    p_words,
    spread_words,
)
from lecturelib.reporting.plots import diagnostic_plots
from lecturelib.reporting.writing.rounding import fixed
from lecturelib.statistics.nested import overall_test, variance_test
from lecturelib.statistics.residual_tests import kurtosis, skewness, squared_fit_test

FEW_GROUPS = 15
MOST_SLOPES_TRIED = 8


def checks(fit: MixedFit, in_order: bool) -> Checks:
    """Plots of the residuals and of the groups, and a paragraph for each assumption."""
    if in_order:
        raise DataError(
            "in_order=True needs a least-squares fit. For a mixed model, plot the residuals "
            "against time: plots.residual_plot(fit, against='time')."
        )
    panels = {
        "Shape of the mean": diagnostic_plots.residual_plot,
        "Spread": diagnostic_plots.spread_plot,
        "Normality of the rows": diagnostic_plots.qq_plot,
        "Normality of the groups": _groups_plot,
    }
    readings = {
        "Single rows": _single_rows,
        "Single groups": _single_groups,
        "Shape of the mean": _shape,
        "What varies between groups": _slopes,
        "Spread": _spread,
        "Normality": _normality,
    }
    remark = [NO_PROOF, "Only the design can say whether the groups are independent of each other."]
    if fit.n_groups < FEW_GROUPS:
        remark.append(f"With only {fit.n_groups} groups, their variances are very uncertain.")
    return Checks(panels, readings, " ".join([*remark, *limit_note(fit)]))


def _groups_plot(fit: MixedFit, ax: Axes) -> Axes:
    """Of their levels alone: with the slopes, the points would not be independent."""
    effects = standardized_effects(fit)[:, 0]
    diagnostic_plots.draw_quantiles(effects[~np.isnan(effects)], ax)
    ax.set_ylabel("Standardised departure")
    return ax


def _too_far(z: Array) -> Mask:
    """Which values are unlikely even as the largest of so many normal ones."""
    return np.less(t_p_value(z, np.inf), ALPHA / z.size)


def _single_rows(fit: MixedFit) -> str:
    r = fit.observations["standardized"].dropna()
    largest = f"The largest standardised residual has size {r.abs().max():.1f}."
    if not (far := _too_far(r.to_numpy())).any():
        return f"{largest} No row stands out alone."
    rows = row_listing(r.index[far])
    return f"{largest} Too far from their group's line for normal errors: {rows}. {CHECK_ROWS}"


def _single_groups(fit: MixedFit) -> str:
    z, labels = abs(standardized_effects(fit)), fit.groups.labels
    worst, column = divmod(int(np.nanargmax(z)), z.shape[1])
    largest = (
        f"The largest departure from the fixed part is {np.nanmax(z):.1f} SDs, in the "
        f"{'slope' if column else 'level'} of {row_listing([labels[worst]], 'group')}."
    )
    far = np.flatnonzero(_too_far(z).any(axis=1))
    if not far.size:
        return f"{largest} Among {fit.n_groups:,} groups, chance could give that."
    return f"{largest} Too far out: {row_listing(labels[far], 'group')}. {CHECK_ROWS}"


def _shape(fit: MixedFit) -> str:
    test = squared_fit_test(fit, fit.mean_at(fit.sample.X) - fit.sample.y.mean())
    return bend_words(test.p_value, "the squared fixed part")


def _slopes(fit: MixedFit) -> str:
    """Let each predictor's effect vary in turn, where the rows of the groups allow that."""
    design, used = fit.sample.design, set(fit.groups.varying.predictor_columns)
    assert design is not None
    others = [factor for factor in design.formula.factors if not used & set(factor.columns)]
    tried = {factor.label: _with_slope(fit, factor) for factor in others[:MOST_SLOPES_TRIED]}
    wider = {name: model for name, model in tried.items() if model}
    if not wider:
        return "There is no other slope that could be tried."
    p_values = {name: variance_test(fit, model).p_value for name, model in wider.items()}
    name = min(p_values, key=p_values.__getitem__)
    if p_values[name] * len(p_values) >= ALPHA:
        return f"No clear evidence that the effect of {listing(p_values)} differs between groups."
    return (
        f"The effect of '{name}' differs between groups ({p_words(p_values[name])}), so its "
        f"standard error here is too small. Write {wider[name].groups} in the formula."
    )


def _with_slope(fit: MixedFit, factor: Expression) -> MixedFit | None:
    """If the factor itself cannot vary, as C(time) cannot with one row a visit, try its column."""
    varying = fit.groups.varying
    for slope in dict.fromkeys([factor, *parse_formula(f"~ `{factor.columns[0]}`", []).factors]):
        with suppress(DataError):
            more = replace(varying, terms=(*varying.terms, (slope,)))
            return fit_groups(fit.sample, more, fit.groups.column)
    return None


def _spread(fit: MixedFit) -> str:
    """The rows of a group are not independent, so the test takes the groups as clusters."""
    size = fit.observations["standardized"].abs().to_numpy()
    p_value = overall_test(least_squares(fit.sample.X, size, cluster=fit.groups.codes)).p_value
    advice = "Compare the standard errors with those from ll.ols with cluster=."
    return spread_words(fit, p_value, "regressing the residuals' sizes gives", advice)


def _normality(fit: MixedFit) -> str:
    r = fit.observations["standardized"].dropna().to_numpy()
    return (
        f"The residuals have skewness {fixed(skewness(r))} and kurtosis {kurtosis(r):.2f}, against "
        "0 and 3. Judge by the two lower plots. Departures harm prediction intervals and the "
        "groups' own lines more than the coefficients."
    )
