"""The checks of a least-squares fit, in plain words."""

import numpy as np

from lecturelib.foundations.errors import listing
from lecturelib.model.distributions import t_p_value
from lecturelib.model.linear.fit import Fit
from lecturelib.reporting.checks import (
    ALPHA,
    NO_PROOF,
    Checks,
    bend_words,
    p_words,
    row_words,
    spread_words,
)
from lecturelib.reporting.plots import diagnostic_plots
from lecturelib.reporting.writing.rounding import fixed
from lecturelib.statistics.autocorrelation import durbin_watson
from lecturelib.statistics.collinearity import vif
from lecturelib.statistics.residual_tests import (
    breusch_pagan,
    curvature_test,
    jarque_bera,
    residual_notes,
    residuals_to_check,
)

LARGE_VIF = 10
FEW_ROWS, MANY_ROWS = 50, 200
PANELS = {
    "Shape of the mean": diagnostic_plots.residual_plot,
    "Spread": diagnostic_plots.spread_plot,
    "Normality": diagnostic_plots.qq_plot,
    "Single rows": diagnostic_plots.influence_plot,
    "Independence": diagnostic_plots.order_plot,
}


def checks(fit: Fit, in_order: bool) -> Checks:
    """Four plots, a fifth for rows in order, and a paragraph for each assumption."""
    residuals_to_check(fit)
    readings = {
        "Single rows": _single_rows,
        "Shape of the mean": _shape,
        "Independence": _neighbours if in_order else _design,
        "Spread": _spread,
        "Normality": _normality,
        "Collinearity": _collinearity,
    }
    if len(np.unique(fit.sample.y)) == 2:  # the residuals then fail three checks by necessity
        kept = ["Single rows", "Independence", "Collinearity"]
        readings = {"Outcome": _binary} | {topic: readings[topic] for topic in kept}
    panels = {topic: plot for topic, plot in PANELS.items() if in_order or topic != "Independence"}
    return Checks(panels, readings, " ".join([_closing_remark(fit), *residual_notes(fit)]))


def _closing_remark(fit: Fit) -> str:
    """How much weight the readings can bear."""
    remark = NO_PROOF
    if fit.n < FEW_ROWS:
        remark += f" With only {fit.n} rows, these checks miss all but gross departures."
    if fit.n > MANY_ROWS:
        remark += f" With {fit.n:,} rows, a departure can be detected and yet too small to matter."
    if fit.sample.clusters is not None:
        remark += " The checks of single rows, spread and normality ignore the clusters."
    return remark + " Judge by the plots as well."


def _binary(fit: Fit) -> str:
    low, high = np.unique(fit.sample.y)
    found = (
        f"It is binary: always {low:g} or {high:g}. Its errors cannot be normal, their spread "
        "changes with the mean, and a line can predict impossible values."
    )
    if fit.sample.clusters is not None:
        return (
            f"{found} Cluster-robust errors allow for the first two. For logistic regression, add "
            "up the events of each cluster, and give the totals to ll.logistic with trials=."
        )
    event = "" if (low, high) == (0, 1) else f", event={high:.15g}"
    call = f"ll.logistic({fit.formula!r}, data{event})" if fit.sample.design else "ll.logistic"
    return f"{found} Use logistic regression: {call}."


def _single_rows(fit: Fit) -> str:
    cases = fit.observations
    # Studentising fails for a row without which the others fit exactly: it is infinitely far out.
    t = cases["studentized"].fillna(cases["standardized"] * np.inf).to_numpy()
    far = t_p_value(t, fit.df_residual - 1) < ALPHA / fit.n
    flags = {
        f"Too far out for normal errors, even as the worst of {fit.n:,}": far,
        "Fixing a coefficient alone (leverage 1)": cases["leverage"] == 1,
    }
    return row_words(cases["cooks_distance"], flags, "One row can sway every check.")


def _shape(fit: Fit) -> str:
    return bend_words(curvature_test(fit).p_value, "the squared fitted values")


def _design(fit: Fit) -> str:
    if fit.sample.clusters is not None:
        return (
            "The standard errors allow for dependence inside each cluster. Only the design of "
            "the study can say whether the clusters are independent of each other."
        )
    return (
        "Not tested: it depends on how the data were collected. If rows share a person, litter "
        "or clinic, fit with cluster= or ll.mixed. If they are in time order, pass in_order=True."
    )


def _neighbours(fit: Fit) -> str:
    test = durbin_watson(fit)
    evidence = f"(Durbin–Watson d = {test.statistic:.2f}, {p_words(test.p_value)})"
    if test.p_value >= ALPHA:
        return (
            f"No clear evidence that neighbouring errors are correlated {evidence}. "
            "Other kinds of dependence were not tested."
        )
    pattern = "are alike" if test.statistic < test.null_mean else "alternate"
    if fit.sample.clusters is not None:
        return f"Neighbouring residuals {pattern} {evidence}. {_design(fit)}"
    return f"Neighbouring residuals {pattern} {evidence}. Do not trust the standard errors."


def _spread(fit: Fit) -> str:
    if fit.errors == "classical":
        advice = "Tests and intervals may be wrong: consider errors='HC3', or weights."
    else:
        advice = "This fit's robust standard errors allow for that."
    return spread_words(fit, breusch_pagan(fit).p_value, "Breusch–Pagan", advice)


def _normality(fit: Fit) -> str:
    test = jarque_bera(fit)
    evidence = (
        f"(skewness {fixed(test.skewness)} and kurtosis {test.kurtosis:.2f}, against 0 and 3; "
        f"Jarque–Bera {p_words(test.p_value)})"
    )
    if test.p_value >= ALPHA:
        return f"No clear evidence against normal errors {evidence}."
    return (
        f"The residuals do not look normal {evidence}. That harms prediction intervals at any "
        "sample size, and intervals for coefficients mainly in small samples."
    )


def _collinearity(fit: Fit) -> str:
    factors = vif(fit)["vif"]
    if len(factors) == 1:
        return "With a single predictor there is none."
    found = (
        f"The largest variance inflation factor is {factors.max():.1f}, which multiplies a "
        f"standard error by {factors.max() ** 0.5:.1f}."
    )
    if factors.max() > LARGE_VIF:
        found += (
            f" It exceeds {LARGE_VIF} for {listing(factors.index[factors > LARGE_VIF])}: those "
            "coefficients are imprecise one by one, though predictions need not be."
        )
    design = fit.sample.design
    if design is None or len(factors) > len(design.formula.predictor_columns):
        found += " Among powers, splines, products or one factor's indicators, overlap is expected."
    return found
