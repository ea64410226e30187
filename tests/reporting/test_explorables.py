"""Every state of each explorable figure, against statsmodels or SciPy."""

import json
import re

import matplotlib.style
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from bs4 import BeautifulSoup
from numpy.testing import assert_allclose
from scipy import integrate, interpolate, stats
from statsmodels.stats.power import TTestIndPower

import lecturelib as ll
from lecturelib.reporting.explorables.still import still_figure
from lecturelib.reporting.explorables.web import web_html
from lecturelib.reporting.plots.style import STYLE

NUMBER = re.compile(r"-?\d+\.?(\d*)")


def states(figure):
    return [(setting, figure.state(*setting)) for setting in figure.settings()]


def pieces(state, label):
    (found,) = [mark.pieces for mark in state.marks if mark.look.label == label]
    return found


def assert_reads(state, *expected):
    """The read-outs hold these numbers, to as many decimals as they show."""
    text = " ".join(state.readouts.values()).replace("−", "-").replace(",", "")
    for shown, value in zip(NUMBER.finditer(text), expected, strict=True):
        assert float(shown[0]) == pytest.approx(value, abs=0.5001 * 10 ** -len(shown[1]))


def line(x, y):
    return sm.OLS(y, sm.add_constant(x)).fit()


def test_the_squares_are_square_and_their_areas_add_up_to_sse():
    women, figure = ll.load("vitamin_d"), ll.explorables.tilting_line()
    totals = {}
    for (slope,), state in states(figure):
        theirs = smf.ols(f"I(vitd - {slope} * bmi) ~ 1", women).fit()
        assert_reads(state, theirs.params.iloc[0], theirs.ssr)
        ends, heights = pieces(state, "line through the means")[0].T
        assert_allclose(heights, theirs.params.iloc[0] + slope * ends)
        totals[slope] = np.sum(np.ptp(pieces(state, "squared residual")[..., 1], axis=1) ** 2)
        assert totals[slope] == pytest.approx(theirs.ssr)
    assert min(totals, key=totals.get) == round(line(women["bmi"], women["vitd"]).params["bmi"], 1)
    ax = still_figure(figure).axes[0]
    for square in ax.patches:
        width, height = np.ptp(ax.transData.transform(square.get_xy()), axis=0)
        assert width == pytest.approx(height)


def test_each_study_adds_its_interval():
    x = ll.load("vitamin_d")["bmi"].to_numpy()
    samples = 110 - 2.4 * x + 18 * np.random.default_rng(4).standard_normal((100, len(x)))
    theirs = np.array([line(x, y).conf_int()[1] for y in samples])
    covers = (theirs[:, 0] <= -2.4) & (theirs[:, 1] >= -2.4)
    for (count,), state in states(ll.explorables.sample_after_sample()):
        assert_reads(state, *theirs[count - 1], covers[:count].sum(), count)
        hits, misses = (mark.pieces for mark in state.marks if mark.look.shape == "line")
        assert_allclose(hits[..., 1], theirs[:count][covers[:count]])
        assert_allclose(misses[..., 1], theirs[:count][~covers[:count]])


def test_polynomials_fit_better_and_in_the_end_predict_worse():
    scores = []
    for (degree,), state in states(ll.explorables.rising_degree()):
        (x, y), (new_x, new_y), (grid, curve) = (
            pieces(state, label)[0].T for label in ["20 men in the fit", "other men", "polynomial"]
        )
        basis = [np.polynomial.legendre.legvander(v / 8 - 3.5, degree) for v in (x, new_x, grid)]
        theirs = sm.OLS(y, basis[0]).fit()
        scores.append((theirs.rsquared, abs(new_y - theirs.predict(basis[1])).mean()))
        assert_reads(state, *scores[-1])
        assert_allclose(curve, theirs.predict(basis[2]), rtol=1e-7)
    assert np.argmax(scores, axis=0).tolist() == [9, 9]


def test_splines_are_natural_and_in_the_end_predict_worse():
    errors = []
    for (df,), state in states(ll.explorables.adding_knots()):
        (x, y), (new_x, new_y), (grid, curve) = (
            pieces(state, label)[0].T for label in ["40 in the fit", "other children", "spline"]
        )
        knots = pieces(state, "knots")[:, 0, 0]
        basis = interpolate.CubicSpline(knots, np.eye(df + 1), bc_type="natural")
        theirs = sm.OLS(y, basis(x)).fit()
        errors.append(np.sqrt(np.mean((new_y - theirs.predict(basis(new_x))) ** 2)))
        assert_reads(state, np.sqrt(theirs.ssr / 40), errors[-1])
        assert_allclose(curve, theirs.predict(basis(grid)), rtol=1e-7)
    assert errors[2] < errors[0] < errors[-1]


def test_choosing_by_a_collider_makes_a_slope():
    for (percent,), state in states(ll.explorables.choosing_the_fittest()):
        x, y = pieces(state, "accepted")[0].T
        theirs = line(x, y)
        assert len(x) == 4 * percent
        assert_reads(state, theirs.params[1], *theirs.conf_int()[1])
        assert (theirs.conf_int()[1, 0] > 0) == (percent < 100)


def test_bands_are_those_of_the_points_shown():
    for (n,), state in states(ll.explorables.growing_sample()):
        x, y = state.marks[0].pieces[0].T
        grid, fitted = pieces(state, "fitted line")[0].T
        theirs = line(x, y).get_prediction(sm.add_constant(grid))
        mean, case = theirs.conf_int().T, theirs.conf_int(obs=True).T
        assert len(x) == n
        assert_allclose(fitted, theirs.predicted_mean)
        assert_allclose(pieces(state, "95% confidence band")[0, :, 1], [*mean[0], *mean[1, ::-1]])
        assert_allclose(pieces(state, "95% prediction band")[..., 1], case)
        assert_reads(state, *(np.ptp(band[:, grid == 72]) / 2 for band in (mean, case)))


def test_two_lines_are_the_best_with_the_chosen_interaction():
    figure, model = ll.explorables.two_lines(), smf.glm("sbp ~ age * sex", ll.load("nhefs"))
    assert figure.stills[0][0] == pytest.approx(model.fit().params["age:sex"])
    for b3 in figure.sliders[0].values:
        b = model.fit_constrained(([[0, 0, 0, 1]], [b3])).params
        lines = pd.DataFrame({"men": b[["Intercept", "age"]].to_numpy()})
        lines["women"] = lines["men"] + b[["sex", "age:sex"]].to_numpy()
        for age in figure.sliders[1].values:
            state, means = figure.state(b3, age), lines.T @ [1, age]
            assert_reads(state, *lines.iloc[1], means["women"] - means["men"])
            assert_allclose(pieces(state, "gap")[0, :, 1], means)
        for sex, (intercept, slope) in lines.items():
            ages, heights = pieces(state, sex)[0].T
            assert_allclose(heights, intercept + slope * ages)


def test_the_moving_point_has_its_leverage_influence_and_correlations():
    for point, state in states(ll.explorables.moving_point()):
        x, y = np.vstack([state.marks[0].pieces[0], pieces(state, "extra point")[0]]).T
        assert (x[-1], y[-1]) == point
        influence = line(x, y).get_influence()
        pull = influence.hat_matrix_diag[-1], influence.cooks_distance[0][-1]
        assert_reads(state, *pull, stats.pearsonr(x, y)[0], stats.spearmanr(x, y)[0])
        for label, rows in [("line with it", slice(None)), ("line without it", slice(-1))]:
            ends, heights = pieces(state, label)[0].T
            assert_allclose(heights, line(x[rows], y[rows]).predict(sm.add_constant(ends)))


def test_shrunk_litters_are_the_best_predictions_from_the_whole_covariance_matrix():
    pups = ll.load("rat_pups")
    y, ids = pups.query("Treatment == 'Control'")[["weight", "Litter"]].to_numpy(float).T
    Z, sigma = 1.0 * (ids[:, None] == np.unique(ids)), 0.44334001  # lmer's, from all three arms
    for (tau,), state in states(ll.explorables.shrinking_litters()):
        V = tau**2 * Z @ Z.T + sigma**2 * np.eye(len(y))
        (mean,) = sm.GLS(y, np.ones(len(y)), V).fit().params
        pull = tau**2 * Z.T @ np.linalg.inv(V)
        assert_allclose(pieces(state, "shrunk estimate")[0, :, 1], mean + pull @ (y - mean), 1e-5)
        assert_reads(state, 100 * pull.sum(axis=1).min(), 100 * pull.sum(axis=1).max())


def test_the_two_groups_have_the_chosen_odds_ratio():
    for (percent, odds_ratio), state in states(ll.explorables.same_odds_ratio()):
        across, second = pieces(state, "second group")[0, 0]
        table = sm.stats.Table2x2([[second, 100 - second], [percent, 100 - percent]])
        assert_allclose([table.oddsratio, 100 * stats.logistic.cdf(across)], [odds_ratio, second])
        assert_reads(state, second, table.riskratio)


def test_the_counts_are_poisson_counts_from_gamma_rates():
    for (sd,), state in states(ll.explorables.unequal_rates()):
        rates = stats.gamma(100 / sd**2, scale=sd**2 / 10).ppf((np.arange(4000) + 0.5) / 4000)
        counts, shares = pieces(state, "people differ in their rates")[0].T
        assert_allclose(shares, 100 * stats.poisson.pmf(counts[:, None], rates).mean(1), atol=0.01)
        ratio = (10 + sd**2) / 10
        assert_reads(state, ratio, 200 * stats.norm(scale=ratio**0.5).sf(stats.norm.ppf(0.975)))


@pytest.fixture(scope="module", params=ll.explorables.__all__)
def figure(request):
    return getattr(ll.explorables, request.param)()


def test_no_point_or_area_leaves_the_plot(figure):
    for setting, state in states(figure):
        for mark in state.marks:
            if mark.look.shape in ("dot", "square", "area"):
                shares = figure.x.share(mark.pieces[..., 0]), figure.y.share(mark.pieces[..., 1])
                assert np.all(abs(np.array(shares) - 0.5) <= 0.5), (setting, mark.look)


def test_the_web_version_holds_every_state_in_under_300_kb(figure):
    html = web_html(figure)
    data = json.loads(BeautifulSoup(html, "html.parser").script.string)
    expected = [list(state.readouts.values()) for _, state in states(figure)]
    assert [state["readouts"] for state in data["states"]] == expected
    assert len(html.encode()) < 300_000


def test_a_notebook_is_offered_only_the_still(figure):
    bundle, _ = figure._repr_mimebundle_()
    assert list(bundle) == ["image/png"]


def test_the_shaded_area_is_the_power():
    for (n, difference), state in states(ll.explorables.gaining_power()):
        power = TTestIndPower().power(difference / 3, n, 0.05)
        assert_reads(state, 3 * np.sqrt(2 / n), min(100 * power, 99))
        tails = pieces(state, "significant at 5%")
        area = sum(abs(integrate.trapezoid(tail[:, 1], tail[:, 0])) for tail in tails)
        assert area == pytest.approx(power, abs=0.025)  # the picture takes s to be σ


def test_the_words_of_the_still_stay_inside_it(figure):
    with matplotlib.style.context(STYLE):
        still = still_figure(figure)
        drawn = still.get_tightbbox()
    assert 0 <= drawn.x0 < drawn.x1 <= still.get_figwidth()
