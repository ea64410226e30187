"""Diagnostics"""

import numpy as np
import statsmodels.api as sm
from statsmodels.stats import diagnostic, stattools
from statsmodels.stats.outliers_influence import variance_inflation_factor

import lecturelib as ll
from lecturelib.statistics.autocorrelation import durbin_watson_statistic
from tests.benchmarks.data import fits, matrix_of, study, unused
from tests.benchmarks.harness import LARGE, SMALL, case

LEVEL = {SMALL: 1, LARGE: 1}


def quick_measures(fit):
    """The measures for which statsmodels does not refit without each case."""
    found = unused(fit).get_influence()
    return [found.hat_matrix_diag, found.resid_studentized_internal, found.cooks_distance[0]]


@case("`observations`", "`get_influence`", {2_000: 20})
def influence(n):
    ours, theirs = fits(n)
    columns = ["leverage", "standardized", "cooks_distance", "studentized"]
    return (
        lambda: unused(ours).observations[columns].T,
        lambda: [*quick_measures(theirs), theirs.get_influence().resid_studentized_external],
    )


@case("`observations`", "the same, without studentised residuals", [2_000, LARGE])
def influence_without_refits(n):
    ours, theirs = fits(n)
    columns = ["leverage", "standardized", "cooks_distance"]
    return lambda: unused(ours).observations[columns].to_numpy().T, lambda: quick_measures(theirs)


@case("`loo_error`", "`ess_press`")
def loo_error(n):
    ours, theirs = fits(n)
    return (
        lambda: ll.loo_error(unused(ours)),
        lambda: np.sqrt(unused(theirs).get_influence().ess_press / n),
    )


@case("`loo_error` with its fit", "`ess_press`, whose fit stores a pseudoinverse", LEVEL)
def loo_error_with_fit(n):
    X, y = matrix_of(study(n))
    return (
        lambda: ll.loo_error(ll.least_squares(X, y)),
        lambda: np.sqrt(sm.OLS(y, X).fit().get_influence().ess_press / n),
    )


@case("`vif`", "`variance_inflation_factor`")
def vif(n):
    ours = fits(n)[0]
    X = ours.X.to_numpy()
    return (
        lambda: ll.vif(unused(ours))["vif"],
        lambda: [variance_inflation_factor(X, j) for j in range(1, ours.k)],
    )


@case("`breusch_pagan`", "`het_breuschpagan`")
def breusch_pagan(n):
    ours, theirs = fits(n)
    return (
        lambda: ll.breusch_pagan(unused(ours)).p_value,
        lambda: diagnostic.het_breuschpagan(unused(theirs).resid, theirs.model.exog)[1],
    )


@case("`jarque_bera`", "`jarque_bera`")
def jarque_bera(n):
    ours, theirs = fits(n)
    return (
        lambda: ll.jarque_bera(unused(ours)).p_value,
        lambda: stattools.jarque_bera(unused(theirs).resid)[1],
    )


@case("`durbin_watson`", "`durbin_watson`, which has no p-value")
def durbin_watson(n):
    ours, theirs = fits(n)
    return (
        lambda: ll.durbin_watson(unused(ours)).statistic,
        lambda: stattools.durbin_watson(unused(theirs).resid),
    )


@case("Durbin and Watson's d alone", "`durbin_watson`", LEVEL)
def durbin_watson_alone(n):
    ours, theirs = fits(n)
    return (
        lambda: durbin_watson_statistic(ours.residuals()),
        lambda: stattools.durbin_watson(unused(theirs).resid),
    )


@case("`durbin_watson` with its fit", "`sm.OLS`, and d without a p-value", LEVEL)
def durbin_watson_with_fit(n):
    X, y = matrix_of(study(n))
    return (
        lambda: ll.durbin_watson(ll.least_squares(X, y)).statistic,
        lambda: stattools.durbin_watson(sm.OLS(y, X).fit().resid),
    )
