"""The one look that every figure shares, and the ways of drawing that give it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from lecturelib.foundations.errors import DataError
from lecturelib.statistics.predictors import value_label

STYLE = Path(__file__).with_name("course.mplstyle")

BLUE = "#0072B2"  # data
RED = "#D55E00"  # the fitted model
GREEN = "#009E73"  # the truth, in a simulation
PURPLE = "#CC79A7"
ORANGE = "#E69F00"
GREY = "#777777"  # residuals and guides
LOOKS = [  # a colour, a marker and dashes for each of several lines
    (BLUE, "o", "-"),
    (RED, "^", "--"),
    (PURPLE, "s", "-."),
    (ORANGE, "D", ":"),
    (GREY, "v", (0, (6, 1))),
    ("black", "P", (0, (3, 1, 1, 1, 1, 1))),
]


def use_style() -> None:
    """Give all later Matplotlib figures the course's style, and make them sharp in Jupyter."""
    plt.style.use(STYLE)
    if "inline" in plt.get_backend():
        from matplotlib_inline.backend_inline import set_matplotlib_formats

        set_matplotlib_formats("retina")  # type: ignore[no-untyped-call]


@contextmanager
def styled_axes(ax: Axes | None) -> Iterator[Axes]:
    """The given axes or new ones, with the course's style in force while they are drawn on."""
    if ax is not None and not isinstance(ax, Axes):
        raise DataError("ax must be a single Matplotlib Axes, such as axes[0].")
    with plt.style.context(STYLE):
        yield plt.subplots()[1] if ax is None else ax


def plain(text: object) -> str:
    """A user's label, with dollar signs kept from being read as the start of a formula."""
    return str(text).replace("$", r"\$")


def draw_points(ax: Axes, x: Any, y: Any, **options: Any) -> None:
    """Dots that get smaller and fainter as they get more numerous."""
    crowd = float(np.clip(len(x) / 60, 1, 12))
    style = {"color": BLUE, "s": 32 / crowd**0.5, "alpha": 0.9 / crowd**0.4, "zorder": 2}
    ax.scatter(x, y, **(style | options))


def label_groups(ax: Axes, levels: Sequence[Any]) -> None:
    """Name the groups that stand at x = 0, 1, 2, ..."""
    ax.set_xticks(range(len(levels)), [plain(value_label(level)) for level in levels])
    ax.set_xlim(-0.5, len(levels) - 0.5)
