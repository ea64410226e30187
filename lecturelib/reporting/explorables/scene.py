"""An explorable figure before it is drawn: its axes, its sliders, and the marks of each state."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, Literal

import numpy as np
from matplotlib.ticker import MaxNLocator

from lecturelib.foundations.columns import Array

FAINT = 0.15  # the opacity of an area
ASPECT = 0.75  # the height of every plot over its width, fixed so that a square stays square

Setting = tuple[Any, ...]  # a value for each slider


@dataclass(frozen=True)
class Look:
    """How a mark is drawn. `size` is a width in points. A look with a label enters the legend."""

    shape: Literal["dot", "square", "line", "dashes", "area"]
    colour: str
    size: float
    label: str = ""
    opacity: float = 1


@dataclass(frozen=True, eq=False)
class Mark:
    """Points, lines or areas that share a look. `pieces` is indexed by piece, corner and axis."""

    look: Look
    pieces: Array


def mark(look: Look, x: Any, y: Any) -> Mark:
    """A mark through the points (x, y). Where these are tables, each row is a piece of its own.

    >>> mark(Look("line", "grey", 1), [0, 5], [[1, 1], [2, 3]]).pieces.tolist()
    [[[0.0, 1.0], [5.0, 1.0]], [[0.0, 2.0], [5.0, 3.0]]]
    """
    return Mark(look, np.stack(np.broadcast_arrays(*np.atleast_2d(x, y)), axis=-1, dtype=float))


@dataclass(frozen=True)
class Axis:
    """An axis, whose limits stay put while the sliders move."""

    label: str
    low: float
    high: float

    def ticks(self) -> list[float]:
        """A few round values between the limits."""
        ticks = MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(self.low, self.high)
        return [float(tick) for tick in ticks if self.low <= tick <= self.high]

    def share(self, value: Any) -> Any:
        """How far along the axis a value lies, from 0 to 1."""
        return (value - self.low) / (self.high - self.low)


@dataclass(frozen=True)
class Slider:
    """The values that a reader can choose from, and how to put one into words."""

    label: str
    values: Sequence[Any]
    words: Callable[[Any], str] = str


@dataclass(frozen=True)
class State:
    """The marks and the read-outs at one setting of the sliders."""

    marks: list[Mark]
    readouts: dict[str, str]


@dataclass(frozen=True, repr=False)
class Scene:
    """`state` takes a value for each slider. `description` is for those who cannot see the plot.

    The still has a panel for each setting in `stills`, and the web page opens at the first.
    """

    description: str
    x: Axis
    y: Axis
    sliders: list[Slider]
    state: Callable[..., State]
    stills: tuple[Setting, Setting]

    def settings(self) -> list[Setting]:
        """Every setting, with the last slider changing fastest."""
        return list(product(*(slider.values for slider in self.sliders)))

    def legend(self) -> list[Look]:
        """The looks that have a label."""
        marks = self.state(*self.stills[0]).marks
        return list(dict.fromkeys(mark.look for mark in marks if mark.look.label))
