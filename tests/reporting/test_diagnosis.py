"""The diagnostic plots, and the reading that goes with them."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from pytest import approx

import lecturelib as ll
from lecturelib.reporting.checks import p_words
from lecturelib.reporting.checks.linear import PANELS

x = np.linspace(0, 1, 120)
noise = np.random.default_rng(3).normal(size=120)


def read(y, formula="y ~ x", in_order=True, **options):
    data = {"x": x, "y": y, "twin": x + 0.02 * noise[::-1], "ward": np.arange(120) // 4}
    return ll.diagnose(ll.ols(formula, data, **options), in_order=in_order)


def points(ax):
    return np.array(ax.collections[-1].get_offsets()).T


@pytest.mark.parametrize("plot", PANELS.values())
def test_plots_take_and_return_axes_and_refuse_an_exact_fit(study, plot):
    ax = plt.subplots()[1]
    assert plot(ll.ols("y ~ x", study), ax) is ax
    with pytest.raises(ll.DataError, match="exactly"):
        plot(ll.ols("I(2 * x) ~ x", study))


def test_the_points_are_those_of_statsmodels(study):
    fit, theirs = ll.ols("y ~ x + a", study), smf.ols("y ~ x + a", study).fit()
    influence = theirs.get_influence()
    r, quantiles = influence.resid_studentized_internal, sm.ProbPlot(theirs.resid)
    ll.cross_check(
        residual=(points(ll.plots.residual_plot(fit)), [theirs.fittedvalues, theirs.resid]),
        spread=(points(ll.plots.spread_plot(fit)), [theirs.fittedvalues, abs(r)]),
        qq=(points(ll.plots.qq_plot(fit)), [quantiles.theoretical_quantiles, np.sort(r)]),
        influence=(points(ll.plots.influence_plot(fit)), [influence.hat_matrix_diag, r]),
        order=(points(ll.plots.order_plot(fit))[1], theirs.resid),
    )


def test_residuals_against_a_column_outside_the_model(study):
    data = study.assign(z=study["z"].mask(study["z"] > 1))
    fit = ll.ols("y ~ x", data)
    assert points(ll.plots.residual_plot(fit, against="z"))[0] == approx(data["z"].dropna().values)
    with pytest.raises(ll.DataError, match="must hold numbers"):
        ll.plots.residual_plot(fit, against="a")


@pytest.mark.parametrize("row", [0, 60], ids=["high leverage", "low leverage"])
def test_the_label_of_a_row_stays_between_the_sides_of_the_plot(row):
    x = np.append(500.0, np.arange(119))
    y = np.sin(x) + 50 * (np.arange(120) == row)
    ax = ll.plots.influence_plot(ll.ols("y ~ x", {"x": x, "y": y}))
    ax.figure.draw_without_rendering()
    label = next(text for text in ax.texts if text.get_text() == f"row {row}")
    box = label.get_window_extent()
    assert ax.bbox.x0 < box.x0 < box.x1 < ax.bbox.x1


def test_the_swapped_row_is_named():
    report = ll.diagnose(ll.ols("weight ~ height", ll.load("davis_height_weight")))
    assert "above 0.5): row 11." in report.readings["Single rows"]
    assert [text.get_text() for text in report.figure.axes[3].texts] == ["row 11"]


@pytest.mark.parametrize(
    ("y", "topic", "words"),
    [
        (20 * x**2 + noise, "Shape of the mean", "residuals bend"),
        (x + x * noise, "Spread", "The spread changes"),
        (x + np.exp(noise), "Normality", "do not look normal"),
        (np.cumsum(noise), "Independence", "are alike"),
        (np.diff(noise, prepend=0), "Independence", "alternate"),
        (np.where(x == x[60], 8, noise), "Single rows", "worst of 120: row 60"),
        (np.where(x == x[60], 8, x), "Single rows", "worst of 120: row 60"),
    ],
)
def test_each_fault_is_found(y, topic, words):
    assert words in read(y).readings[topic]


def test_collinearity_is_found():
    assert "for 'x' and 'twin'" in read(noise, "y ~ x + twin").readings["Collinearity"]


def test_sound_data_are_not_declared_sound():
    report = read(x + noise)
    for topic in ["Shape of the mean", "Independence", "Spread", "Normality"]:
        assert report.readings[topic].startswith("No clear evidence")
    assert "does not show that it holds" in repr(report)


def test_row_order_counts_only_when_asked():
    report = read(np.cumsum(noise), in_order=False)
    assert "Durbin" not in repr(report)
    assert len(report.figure.axes) == 4
    with pytest.raises(ll.DataError, match="Sort the data"):
        read(noise, in_order="x")


def test_a_remedy_in_use_is_not_advised_again():
    assert "allow for that" in read(x * noise, errors="HC3").readings["Spread"]
    assert "inside each cluster" in read(np.cumsum(noise), cluster="ward").readings["Independence"]
    weighted = read((x + 0.1) * noise, weights=(x + 0.1) ** -2)
    assert weighted.readings["Spread"].startswith("No clear evidence")


@pytest.mark.parametrize("formula", ["y ~ 1", "y ~ x - 1", "y ~ C(x > 0)", "y ~ C(ward) - 1"])
def test_odd_models_get_a_reading_and_a_figure(formula):
    report = read(noise, formula)
    report.figure.canvas.draw()
    assert "Not tested." in repr(report)
    assert "nan" not in repr(report)


def test_labels_stay_text():
    data = pd.DataFrame({"x": x, "y": noise}, index=["<b>$_$"] * 120)
    report = ll.diagnose(ll.ols("y ~ x", data))
    report.figure.canvas.draw()
    assert "&lt;b&gt;$_$" in report._repr_html_()


def test_a_log_is_offered_only_where_one_could_be_taken():
    y = np.exp(5 * x + x * noise + 1)
    for outcome, values, offered in [("y", y, True), ("log(y)", y, False), ("y", y - 9, False)]:
        spread = read(values, f"{outcome} ~ x").readings["Spread"]
        assert spread.startswith("The spread changes") and ("A log" in spread) == offered


def test_the_overlap_in_a_balanced_factorial_is_called_expected():
    fit = ll.ols("len ~ supp * C(dose)", ll.load("tooth_growth"))
    assert "expected" in ll.diagnose(fit).readings["Collinearity"]
    assert "expected" not in read(noise, "y ~ x + twin").readings["Collinearity"]


def test_a_significant_check_does_not_print_as_the_threshold():
    assert [p_words(p) for p in (0.0497, 0.2, 1e-9)] == ["p = 0.0497", "p = 0.200", "p < 0.001"]


def test_a_group_with_a_number_for_its_name_is_named_without_quotes():
    ward = np.arange(120) // 4
    fit = ll.mixed("y ~ x + (1 | ward)", {"x": x, "y": noise + 9 * (ward == 7), "ward": ward})
    assert "Too far out: group 7." in ll.diagnose(fit).readings["Single groups"]
