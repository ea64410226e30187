"""Beyond least squares: odds against risks, overdispersed counts, and shrinkage."""

from functools import partial

import numpy as np
import pandas as pd
from scipy import special

from lecturelib.foundations.datasets.catalogue import load
from lecturelib.model.linear.ols import ols
from lecturelib.model.mixed.fitting import mixed
from lecturelib.reporting.explorables.explorable import Explorable
from lecturelib.reporting.explorables.scene import Axis, Look, Slider, State, mark
from lecturelib.reporting.plots.style import BLUE, GREY, RED
from lecturelib.reporting.writing.rounding import fixed

LOG_ODDS = Axis("Log odds", -6.5, 5)
GRID = np.linspace(LOG_ODDS.low, LOG_ODDS.high, 47)
PERCENTS = [1, 2, 5, 10, 20, 30, 40, 50, 60, 70, 80, 90]
CURVE = Look("line", GREY, 1.2, "logistic curve")
STEP = Look("dashes", RED, 1.2, "the step")
FIRST = Look("dot", BLUE, 8, "first group")
SECOND = Look("square", RED, 8, "second group")


def same_odds_ratio() -> Explorable:
    """Two groups on the logistic curve, whose log odds lie a chosen distance apart."""
    return Explorable(
        "Risk against log odds, an S-shaped curve, with two groups marked on it. The same step "
        "across gives a small rise near either end and a large one in the middle.",
        LOG_ODDS,
        Axis("Risk (%)", 0, 100),
        [
            Slider("First risk", PERCENTS, lambda percent: f"{percent}%"),
            Slider("Odds ratio", [0.2, 0.5, 1, 2, 3, 5, 10], lambda ratio: f"{ratio:g}"),
        ],
        _odds_state,
        stills=((2, 3), (50, 3)),
    )


def _odds_state(percent: int, odds_ratio: float) -> State:
    left = special.logit(percent / 100)
    right = left + np.log(odds_ratio)
    second = 100 * special.expit(right)
    marks = [
        mark(CURVE, GRID, 100 * special.expit(GRID)),
        mark(STEP, [left, right, right], [percent, percent, second]),
        mark(FIRST, left, percent),
        mark(SECOND, right, second),
    ]
    readouts = {"Second risk": f"{fixed(second, 1)}%", "Risk ratio": fixed(second / percent)}
    return State(marks, readouts)


MEAN, COUNTS = 10, np.arange(36)
POISSON = Look("line", RED, 1.5, "Poisson: all have the same rate")
MIXED = Look("dot", BLUE, 5, "people differ in their rates")


def unequal_rates() -> Explorable:
    """Counts with a mean of 10, from people whose own rates follow a gamma distribution."""
    return Explorable(
        "The share of people with each count from 0 to 35. As their rates differ more, the points "
        "flatten and spread far beyond the Poisson curve with the same mean.",
        Axis("Events in one person", -1, 36),
        Axis("People (%)", 0, 14),
        [Slider("SD of the rates", [0.5, *range(1, 11)], lambda sd: f"{sd:g}")],
        _dispersion_state,
        stills=((1,), (7,)),
    )


def _dispersion_state(sd: float) -> State:
    from scipy import stats  # imported late: it is slow to load

    dispersion = 1 + sd**2 / MEAN
    shares = stats.nbinom.pmf(COUNTS, (MEAN / sd) ** 2, 1 / dispersion)
    false_alarms = 2 * special.ndtr(special.ndtri(0.025) / np.sqrt(dispersion))
    poisson = stats.poisson.pmf(COUNTS, MEAN)
    return State(
        [mark(POISSON, COUNTS, 100 * poisson), mark(MIXED, COUNTS, 100 * shares)],
        {"Variance ÷ mean": fixed(dispersion), "False alarms": f"{false_alarms:.0%}"},
    )


OWN = Look("dot", BLUE, 5.5, "litter's mean")
SHRUNK = Look("square", RED, 4.5, "shrunk estimate")
COMMON = Look("dashes", "black", 1.2, "control mean")
PULL = Look("line", GREY, 1)


def shrinking_litters() -> Explorable:
    """The control litters' means and their shrunk estimates, with τ set by the reader."""
    pups = load("rat_pups")
    fit = mixed("weight ~ Treatment + (1 | Litter)", pups)
    control = pups[pups["Treatment"] == "Control"]
    litters = control.groupby("Litter", observed=True)["weight"].agg(["size", "mean"])
    litters["x"] = litters["size"] + 0.35 * litters.groupby("size").cumcount()  # side by side
    sds = [0.0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, round(float(fit.variances["sd"].iloc[0]), 2), 1.0]
    return Explorable(
        "Mean weights of ten litters against their size, each joined to an estimate that lies "
        "nearer to the common mean. The smaller τ and the litter are, the nearer it lies.",
        Axis("Pups in the litter", 2, 20),
        Axis("Weight (g)", 5, 7.6),
        [Slider("SD between litters τ", sds, lambda sd: f"{fixed(sd, 2)} g")],
        partial(_shrinkage_state, litters, fit.sigma),
        stills=((0.15,), (sds[-2],)),
    )


def _shrinkage_state(litters: pd.DataFrame, sigma: float, tau: float) -> State:
    size, own, x = litters.to_numpy().T
    variance = tau**2 + sigma**2 / size
    common, kept = ols("mean ~ 1", litters, weights=1 / variance).b[0], tau**2 / variance
    shrunk = common + kept * (own - common)
    marks = [
        mark(PULL, x[:, None], np.transpose([own, shrunk])),
        mark(OWN, x, own),
        mark(SHRUNK, x, shrunk),
        mark(COMMON, [2, 20], common),
    ]
    readouts = {
        "Smallest litter keeps": f"{kept.min():.0%}",
        "Largest litter keeps": f"{kept.max():.0%}",
    }
    return State(marks, readouts)
