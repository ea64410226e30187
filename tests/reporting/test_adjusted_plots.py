import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx

import lecturelib as ll


@pytest.mark.parametrize("rest", ["z + a", "z - 1"])
def test_added_variable_plot_shows_two_sets_of_residuals(study, rest):
    ax = ll.plots.added_variable_plot(ll.ols(f"y ~ x + {rest}", study, weights="w"), "x")
    expected = [smf.wls(f"{v} ~ {rest}", study, weights=study["w"]).fit().resid for v in "xy"]
    assert np.asarray(ax.collections[0].get_offsets()) == approx(np.transpose(expected))
    x, y = ax.lines[0].get_data()
    assert y / x == approx(smf.wls(f"y ~ x + {rest}", study, weights=study["w"]).fit().params["x"])


def test_interaction_plot_joins_the_cell_means():
    teeth, ax = ll.load("tooth_growth"), plt.subplots()[1]
    assert (
        ll.plots.interaction_plot(ll.ols("len ~ supp * C(dose)", teeth), "dose", "supp", ax) is ax
    )
    means = teeth.groupby(["supp", "dose"])["len"].mean().unstack().to_numpy()
    assert np.array([line.get_ydata() for line in ax.lines]) == approx(means)
    assert [label.get_text() for label in ax.get_xticklabels()] == ["0.5", "1", "2"]
    assert set(ax.collections[0].get_offsets()[:, 0].round()) == {0, 1, 2}


def test_interaction_plot_keeps_each_line_within_its_group(study):
    ax = ll.plots.interaction_plot(ll.ols("y ~ x * a", study), "x", "a")
    for line, (_, group) in zip(ax.lines, study.groupby("a"), strict=True):
        x, y = line.get_data()
        assert (x[0], x[-1]) == approx((group["x"].min(), group["x"].max()))
        assert y == approx(np.polyval(np.polyfit(group["x"], group["y"], 1), x))


def test_interaction_plot_of_two_numbers_says_what_it_holds_fixed(study):
    ax = ll.plots.interaction_plot(ll.ols("y ~ x * z + b", study), "x", "z")
    x, y = ax.lines[1].get_data()
    middle = study["z"].quantile(0.5, interpolation="nearest")
    assert float(ax.lines[1].get_label()) == approx(middle, rel=1e-4)
    new = pd.DataFrame({"x": x, "z": middle, "b": "u"})
    assert y == approx(smf.ols("y ~ x * z + b", study).fit().predict(new).to_numpy())
    assert ax.get_title("left") == "Lines at b = u"


def test_pair_plot_has_a_panel_per_pair(study):
    study.iloc[0, 0] = np.nan
    axes = ll.plots.pair_plot(study, ["x", "z", "y"])
    assert [ax.get_visible() for ax in axes.flat] == [True, False, True, True]
    assert np.array_equal(axes[1, 1].collections[0].get_offsets(), study[["z", "y"]])
    assert (axes[1, 0].get_xlabel(), axes[1, 0].get_ylabel()) == ("x", "y")


@pytest.mark.parametrize("columns", ["x", ["x"], ["x", "a"], ["x", "nope"], ["x"] * 13])
def test_pair_plot_refuses_what_it_cannot_draw(study, columns):
    with pytest.raises(ll.DataError):
        ll.plots.pair_plot(study, columns)


def test_plots_refuse_unknown_names_and_crowds(study):
    fit = ll.ols("y ~ x + a + C(site)", study)
    with pytest.raises(ll.DataError, match="no coefficient 'a'"):
        ll.plots.added_variable_plot(fit, "a")
    for by, message in [("z", "no predictor"), ("x", "two different"), ("site", "8 levels")]:
        with pytest.raises(ll.DataError, match=message):
            ll.plots.interaction_plot(fit, "x", by)


def test_a_means_plot_draws_each_mean_with_its_interval():
    teeth = ll.load("tooth_growth")
    ax = ll.plots.means_plot(ll.ols("len ~ supp * C(dose)", teeth), "dose", by="supp")
    cells = teeth.groupby(["supp", "dose"], as_index=False, observed=True)["len"].mean()
    limits = smf.ols("len ~ supp * C(dose)", teeth).fit().get_prediction(cells).conf_int()
    assert np.ravel([line.get_ydata() for line in ax.lines]) == approx(cells["len"].to_numpy())
    assert np.vstack([bars.get_segments() for bars in ax.collections])[..., 1] == approx(limits)
    assert [text.get_text() for text in ax.get_legend().texts] == ["supp = OJ", "supp = VC"]


def test_a_plot_of_probabilities_names_the_event():
    fit = ll.logistic("supp ~ C(dose)", ll.load("tooth_growth"), event="OJ")
    assert "supp = OJ" in ll.plots.means_plot(fit, "dose").get_ylabel()
