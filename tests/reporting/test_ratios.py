"""Logistic and Poisson fits are reported on the scale that a paper uses."""

import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats
from statsmodels.stats.contingency_tables import Table2x2

import lecturelib as ll
from lecturelib import plots

BIRTHS, DOCTORS = ll.load("birthwt"), ll.load("british_doctors")
SMOKING = ll.logistic("low ~ smoke", BIRTHS)  # 30 of 74 against 29 of 115
TABLE = Table2x2([[30, 44], [29, 86]])
RATES = ll.poisson("deaths ~ smoke + C(age)", DOCTORS, exposure="years")


def test_sentences_give_ratios_and_probabilities():
    low, high = TABLE.oddsratio_confint()
    z = TABLE.log_oddsratio / TABLE.log_oddsratio_se
    ratio = f"OR = {TABLE.oddsratio:.2f}, 95% CI [{low:.2f}, {high:.2f}]"
    assert ll.apa(SMOKING, "smoke") == f"{ratio}, z = {z:.2f}, p = .028"
    assert ll.apa(ll.simple_slopes(SMOKING, "smoke"), "everywhere").startswith(ratio)
    assert ll.apa(ll.contrast_test(SMOKING, [1, 1])).startswith(f"probability = {30 / 74:.2f}")
    assert "in log odds" in ll.apa(ll.contrast_test(SMOKING, [2, 1]))
    assert "in log odds" in ll.apa(SMOKING.coefficients, "smoke")
    g = stats.chi2_contingency(TABLE.table, False, "log-likelihood").statistic
    assert f"χ²(1) = {g:.2f}" in ll.apa(SMOKING)
    assert ll.apa(RATES, "smoke") == "RR = 1.43, 95% CI [0.87, 2.35], t(4) = 1.98, p = .119"
    assert ll.apa(ll.adjusted_risks(SMOKING, "smoke")).startswith(
        "adjusted risk = 40.5% against 25.2%"
    )


@pytest.mark.parametrize("fitter", [ll.logistic, lambda f, d: ll.poisson(f, d, dispersion=1)])
def test_no_result_shows_infinite_degrees_of_freedom(fitter):
    small, fit = fitter("low ~ smoke", BIRTHS), fitter("low ~ smoke * C(race)", BIRTHS)
    changes = {"smoke": [0, 1], "race": [1, 2]}
    tests = [
        fit,
        ll.block_test(fit, "C(race)"),
        ll.compare(small, fit),
        ll.contrast_test(fit, "smoke"),
    ]
    tests.append(ll.difference_of_differences(fit, changes))
    shown = [*tests, *map(ll.apa, tests), ll.anova(fit, 3), ll.pairwise(fit, "race", by="smoke")]
    shown += [
        ll.simple_slopes(fit, "smoke"),
        ll.regression_table(fit),
        ll.model_table([small, fit]),
    ]
    assert not re.search(r"\b(inf|nan|t|F)\b|R²", repr(shown))
    assert [plots.tail_plot(tests[i]).get_xlabel()[0] for i in (1, 3)] == ["χ", "z"]


def test_a_difference_of_differences_is_a_ratio_of_odds_ratios():
    fit = ll.logistic("low ~ smoke * C(race)", BIRTHS)
    tables = [pd.crosstab(rows["smoke"], rows["low"]) for _, rows in BIRTHS.groupby("race")]
    ratios = [Table2x2(table.to_numpy()).oddsratio for table in tables]
    assert list(ll.simple_slopes(fit, "smoke")["estimate"]) == approx(ratios)
    test = ll.difference_of_differences(fit, {"smoke": [0, 1], "race": [1, 2]})
    assert test.converted.estimate == approx(ratios[1] / ratios[0])


def test_indicators_that_stand_for_the_intercept_are_not_called_ratios():
    assert list(ll.logistic("low ~ C(race) + smoke - 1", BIRTHS).ratios.index) == ["smoke"]


def test_tables_and_plots_show_the_ratios():
    assert repr(ll.regression_table(SMOKING)).split()[:8] == [
        "Predictor",
        "OR",
        "95%",
        "CI",
        "z",
        "p",
        "smoke",
        "2.02",
    ]
    ax = plots.coefficient_plot(SMOKING)
    assert ax.get_xscale() == "log" and ax.lines[0].get_xdata()[0] == 1
    assert ax.lines[1].get_xdata() == approx([TABLE.oddsratio])
    ax = plots.band_plot(SMOKING)
    assert ax.lines[0].get_ydata()[[0, -1]] == approx([29 / 115, 30 / 74])
    assert ax.get_ylabel() == "probability of low = 1"
    x, y = plots.roc_plot(SMOKING).lines[1].get_data()
    assert (list(x), list(y)) == (approx([1, 44 / 130, 0]), approx([1, 30 / 59, 0]))
    assert plots.calibration_plot(SMOKING).lines[1].get_ydata() == approx([29 / 115, 30 / 74])


def test_paper_tables_take_risks_and_ratios_that_have_no_interval():
    assert f"{30 / 74:.3f}" in repr(ll.paper_table(ll.adjusted_risks(SMOKING, "smoke")))
    two_rows = ll.logistic("y ~ x", {"x": [0, 1], "y": [29, 30]}, trials=[115, 74])
    assert f"{TABLE.oddsratio:.2f}" in repr(ll.paper_table(two_rows.ratios))


def test_models_with_an_estimated_dispersion_share_that_of_the_largest():
    table = ll.model_table([ll.poisson("deaths ~ C(age)", DOCTORS, exposure="years"), RATES])
    assert list(table["qaic"]) == approx(table["deviance"] / 2.7888333 + [10, 12])  # φ from R


@pytest.mark.parametrize("shift", [0, 1])
def test_the_advice_for_a_binary_outcome_can_be_followed_literally(shift):
    data = BIRTHS.assign(low=BIRTHS["low"] + shift)
    readings = ll.diagnose(ll.ols("low ~ smoke", data)).readings
    assert "binary" in readings["Outcome"] and "log of the outcome" not in str(readings)
    call = re.search(r"ll\.logistic\(.*\)", readings["Outcome"]).group()
    assert eval(call).ratios["estimate"].item() == approx(TABLE.oddsratio)


def test_diagnose_finds_what_is_planted_and_not_what_is_absent():
    rng, x = np.random.default_rng(23), np.linspace(0, 3, 400)

    def read(mean, **options):
        fit = ll.poisson("y ~ x", {"x": x, "y": rng.poisson(mean)}, **options)
        return ll.diagnose(fit, in_order=True).readings

    sound, bent = read(np.exp(1 + x), dispersion=1), read(np.exp(1 + x**2 / 3))
    frail = read(np.exp(1 + x) * rng.gamma(3, 1 / 3, 400), dispersion=1)
    assert all(
        "clear evidence" in sound[key] for key in ["Shape of the mean", "Dispersion", "Spread"]
    )
    assert "residuals bend" in bent["Shape of the mean"]
    assert "too narrow" in frail["Dispersion"] and "negative binomial" in frail["Spread"]
    crowded = ll.diagnose(ll.logistic("low ~ smoke + age + lwt", BIRTHS.iloc[::3])).readings
    assert "fewer than 10" in crowded["Events"] and "Dispersion" not in crowded
