"""Let litters differ more or less, and watch each one's estimate leave its group's mean."""

from functools import partial

import numpy as np
import pandas as pd

from lecturelib.foundations.datasets.catalogue import load
from lecturelib.model.linear.ols import ols
from lecturelib.model.mixed.fitting import mixed
from lecturelib.reporting.explorables.explorable import Explorable
from lecturelib.reporting.explorables.scene import Axis, Look, Slider, State, mark
from lecturelib.reporting.plots.style import BLUE, GREY, RED
from lecturelib.reporting.writing.rounding import fixed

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
        partial(_state, litters, fit.sigma),
        stills=((0.15,), (sds[-2],)),
    )


def _state(litters: pd.DataFrame, sigma: float, tau: float) -> State:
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
