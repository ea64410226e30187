"""The shared tools on mixed models, and the classical tests that are special cases of them."""

import tracemalloc

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from scipy import stats

import lecturelib as ll
from lecturelib import plots
from tests.model.mixed.studies import STUDIES

pytestmark = pytest.mark.filterwarnings("error")

SLEEP, CHILDREN = ll.load("sleepstudy"), ll.load("orthodont")
LEVELS = ll.mixed("Reaction ~ Days + (1 | Subject)", SLEEP)
SLOPES, PUPS, GROWTH = (ll.mixed(*STUDIES[name]) for name in ["sleep", "pups", "growth"])


def own_slopes(data, y, x):
    by_person = data.groupby("Subject", observed=True)
    return np.array([stats.linregress(rows[x], rows[y]).slope for _, rows in by_person])


def test_adjusted_means_and_pairs_are_those_of_emmeans():
    # e <- emmeans(fit, "Treatment", lmer.df = "satterthwaite"); pairs(e, reverse = TRUE)
    means = ll.adjusted_means(PUPS, "Treatment").loc["High"]
    expected = [5.55372118, 0.147287665, 24.8800856, 5.25030241]
    assert_allclose(means[["estimate", "std_error", "df", "ci_low"]], expected, 1e-6)
    pairs = ll.pairwise(PUPS, "Treatment")
    assert_allclose(pairs["df"], [22.9230750, 25.0615024, 25.4017009], 1e-6)
    assert_allclose(pairs["p_value"], [0.024482219045, 0.000229656178, 0.063214624632], 1e-5)


def test_in_a_balanced_study_the_mean_slope_is_the_t_test_of_the_own_slopes():
    theirs = stats.ttest_1samp(own_slopes(SLEEP, "Reaction", "Days"), 0)
    ours = ll.contrast_test(SLOPES, "Days")
    assert (ours.statistic, ours.df) == approx((theirs.statistic, 17))
    flat = ll.mixed("Reaction ~ (Days | Subject)", SLEEP)
    assert ll.compare(flat, SLOPES).p_value == approx(theirs.pvalue)


def test_simple_slopes_and_own_lines_include_what_is_constant_in_a_group():
    girls, boys = (
        own_slopes(rows, "distance", "age") for _, rows in CHILDREN.groupby("Sex", observed=True)
    )
    assert_allclose(ll.simple_slopes(GROWTH, "age")["estimate"], [girls.mean(), boys.mean()])
    lines = GROWTH.group_lines.loc[CHILDREN["Subject"]].to_numpy()
    assert_allclose(lines[:, 0] + lines[:, 1] * CHILDREN["age"], GROWTH.observations["fitted"])


def test_a_person_seen_only_at_time_zero_has_a_line():
    data = CHILDREN.assign(age=CHILDREN.age - 8).query("Subject != 'M01' or age == 0")
    fit = ll.mixed("distance ~ Sex * age + (age | Subject)", data)
    expected = fit.b[2] + fit.b[3] + fit.group_effects.loc["M01", "age"]
    assert fit.group_lines.loc["M01", "age"] == approx(expected)


def test_a_curve_for_each_group_is_not_shown_as_a_line():
    with pytest.raises(ll.DataError, match="not a line"):
        _ = ll.mixed("Reaction ~ C(Days) + (Days | Subject)", SLEEP).group_lines


def test_variances_of_a_balanced_study_come_from_the_anova_table():
    days = SLEEP.query("Days < 3").pivot(index="Subject", columns="Days", values="Reaction")
    between, within = 3 * days.mean(axis=1).var(), days.var(axis=1).mean()
    fit = ll.mixed("Reaction ~ (1 | Subject)", SLEEP.query("Days < 3"))
    assert_allclose(fit.variances["variance"], [(between - within) / 3, within])
    assert fit.icc == approx((between - within) / (between + 2 * within))


def test_repeated_measures_anova_with_numeric_ids_from_a_file(tmp_path):
    SLEEP.to_csv(tmp_path / "sleep.csv", index=False)
    data = ll.read_table(tmp_path / "sleep.csv")
    assert data["Subject"].dtype.kind == "i"
    classical = ll.ols("Reaction ~ C(Subject) + C(Days)", data)
    for fit in [classical, ll.mixed("Reaction ~ C(Days) + (1 | Subject)", data)]:
        test = ll.block_test(fit, "C(Days)")
        assert (test.statistic, *test.df) == approx((18.70, 9, 153), abs=0.005)


def test_random_parts_are_compared_by_reml_with_a_mixture_of_chi_squares():
    slopes = ll.compare(LEVELS, SLOPES)  # ranova(fit)
    assert slopes.statistic == approx(42.8368134)
    assert slopes.p_value == approx(stats.chi2.sf(42.8368134, [1, 2]).mean(), 1e-6, 0)
    levels = ll.compare(ll.ols("Reaction ~ I(Days / 1000)", SLEEP), LEVELS)
    assert (levels.statistic, levels.p_value) == approx((107.198578, 4.02725545e-25 / 2), 1e-6, 0)
    assert ll.apa(slopes) == "χ²(2) = 42.84, mixture p < .001"


@pytest.mark.parametrize(
    ("smaller", "words"),
    [
        ("Reaction ~ (1 | Subject)", "Change one at a time"),
        ("Reaction ~ log(Days + 1) + (1 | Subject)", "Change one at a time"),
        ("Reaction ~ Days + (1 | Days)", "the same groups"),
        ("log(Reaction) ~ Days + (1 | Subject)", "different outcomes"),
    ],
)
def test_reml_likelihoods_that_mean_different_things_are_not_compared(smaller, words):
    with pytest.raises(ll.DataError, match=words):
        ll.compare(ll.mixed(smaller, SLEEP), SLOPES)


def test_a_prediction_for_a_new_group_adds_both_variances():
    z = np.array([1, 9])
    of_mean, of_group = (z @ each @ z for each in [SLOPES.covariance, SLOPES.group_covariance])
    margin = stats.t.ppf(0.975, 17) * np.sqrt(of_mean + of_group + SLOPES.sigma**2)
    table = SLOPES.predict({"Days": [9, None]})
    assert table["pi_high"][0] == approx(z @ SLOPES.b + margin)
    assert table.iloc[1].isna().all()


def test_a_variance_at_zero_is_a_result_and_its_tests_still_count_groups():
    y = np.tile([1.0, 4, 7], 6) + np.repeat([0, 0.1, 0.2, 1, 1.1, 1.2], 3)
    data = {"id": np.repeat(range(6), 3), "g": np.repeat([0, 1], 9), "y": y}
    fit, ordinary = ll.mixed("y ~ g + (1 | id)", data), ll.ols("y ~ g", data)
    assert fit.at_limit and fit.icc == 0 and "estimated at zero for 'Intercept'" in repr(fit)
    assert_allclose(fit.covariance, ordinary.covariance)
    assert_allclose(fit.coefficients["df"], 4)
    assert ll.compare(ordinary, fit).p_value == 1


def test_a_correlation_at_its_limit_says_so():
    data = CHILDREN.drop([2, 3, 7, 49, 50, 51, 99])  # lmer reports a singular fit
    fit = ll.mixed("distance ~ Sex * age + (age | Subject)", data)
    assert abs(fit.variances.loc["age", "r with Intercept"]) == approx(1)
    assert "at its limit" in repr(fit.variances)
    slopes = ll.simple_slopes(fit, "age")  # emtrends(fit, "Sex", "age")
    assert_allclose(slopes["std_error"], [0.0860595602, 0.0752523395], 1e-6)
    assert (slopes["df"] < 27).all()


def test_reports_give_the_variances_and_the_method():
    assert ll.apa(SLOPES, "Days") == (
        "b = 10.47, SE = 1.55, 95% CI [7.21, 13.73], t(17) = 6.77, p < .001"
    )
    note = " ".join(repr(ll.regression_table([LEVELS, SLOPES])).split())
    assert "Intercept 24.7, Days 5.92; within groups: 25.6" in note and "Satterthwaite" in note


def test_diagnose_names_a_missing_slope_and_a_stray_group():
    assert "Write (Days | Subject)" in ll.diagnose(LEVELS).readings["What varies between groups"]
    by_day = ll.diagnose(ll.mixed("Reaction ~ C(Days) + (1 | Subject)", SLEEP))
    assert "Write (Days | Subject)" in by_day.readings["What varies between groups"]
    assert "Too far out: group 'M13'" in ll.diagnose(GROWTH).readings["Single groups"]
    bent = ll.mixed(SLOPES.formula, SLEEP.assign(Reaction=SLEEP.Reaction + 3 * SLEEP.Days**2))
    assert ll.diagnose(bent).readings["Shape of the mean"].startswith("The residuals bend")
    plt.close("all")


def test_the_plot_of_lines_joins_each_groups_fitted_values():
    fit = ll.mixed(SLOPES.formula, SLEEP.sample(frac=1, random_state=0))
    lines = plots.lines_plot(fit, "Days").collections[-1].get_segments()
    assert_allclose([np.polyfit(*line.T, 1)[::-1] for line in lines], SLOPES.group_lines, 1e-6)
    plt.close("all")


@pytest.mark.parametrize(
    "tool",
    [
        *(ll.bootstrap, ll.breusch_pagan, ll.durbin_watson, ll.jarque_bera, ll.loo_error, ll.vif),
        *(ll.standardized_coefficients, ll.variance_table, plots.influence_plot),
        lambda fit: ll.model_table([fit]),
        lambda fit: ll.permutation_test(fit, "Days"),
        lambda fit: plots.added_variable_plot(fit, "Days"),
    ],
)
def test_what_needs_least_squares_refuses_by_name(tool):
    with pytest.raises(ll.DataError, match="mixed-model fit"):
        tool(SLOPES)


def test_memory_stays_under_three_design_matrices():
    rng, n = np.random.default_rng(0), 50_000
    data = pd.DataFrame(rng.normal(size=(n, 21)), columns=[*(f"x{j}" for j in range(20)), "y"])
    data["id"] = np.arange(n) // 10
    tracemalloc.start()
    fit = ll.mixed(f"y ~ {' + '.join(data.columns[:20])} + (x0 | id)", data)
    assert len(fit.coefficients) == 21
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    copied = fit.data.memory_usage().sum() if pd.__version__ < "3" else 0  # a fit keeps its data
    assert peak - copied < 3 * fit.sample.X.nbytes
