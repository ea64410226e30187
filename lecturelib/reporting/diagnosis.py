"""All of a fit's diagnostics in one call: a panel of plots, and a reading in words."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from html import escape
from textwrap import fill
from types import MappingProxyType
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.figure import Figure

from lecturelib.foundations.display import titled_html
from lecturelib.foundations.errors import DataError, require_flag
from lecturelib.model.glm.logistic import LogisticFit
from lecturelib.model.glm.poisson import PoissonFit
from lecturelib.model.interface import Model, require_model
from lecturelib.model.linear.fit import Fit
from lecturelib.model.mixed.fit import MixedFit
from lecturelib.reporting.checks import Checks, glm, linear, mixed
from lecturelib.reporting.plots.style import STYLE

FAMILIES: dict[type, Callable[[Any, bool], Checks]] = {
    Fit: linear.checks,
    MixedFit: mixed.checks,
    LogisticFit: glm.checks,
    PoissonFit: glm.checks,
}


@dataclass(frozen=True, repr=False, eq=False)
class Diagnosis:
    """A `figure`, and the `readings` of it by topic. It displays as those paragraphs."""

    title: str
    figure: Figure
    readings: Mapping[str, str]
    remark: str

    def __repr__(self) -> str:
        paragraphs = [f"{topic}. {text}" for topic, text in self.readings.items()]
        return "\n\n".join(fill(each, 88) for each in [self.title, *paragraphs, self.remark])

    def _repr_html_(self) -> str:
        items = [f"<li><p><b>{key}.</b> {escape(text)}</p>" for key, text in self.readings.items()]
        body = f"<ul>{'</li>'.join(items)}</li></ul>"
        return titled_html(self.title, body, [self.remark])


def diagnose(fit: Model, *, in_order: bool = False) -> Diagnosis:
    """Draw a fit's diagnostic plots, and say in words what they and the tests show.

    Pass `in_order=True` only if the rows are in order of time or place. That adds a plot in row
    order and the Durbin–Watson test, which mean nothing otherwise. Jupyter shows the figure by
    itself; in a script, call `plt.show()` or `.figure.savefig(...)`.
    """
    require_model(fit)
    require_flag("in_order", in_order, " Sort the data by time before you fit them.")
    checks = FAMILIES[type(fit)](fit, in_order)
    words = {topic: _attempt(read, fit) for topic, read in checks.readings.items()}
    title = f"Diagnostics of {fit.formula}"
    return Diagnosis(title, _figure(fit, checks), MappingProxyType(words), checks.remark)


def _attempt(reading: Callable[[Any], str], fit: Any) -> str:
    """A check's paragraph, or the reason why it cannot be made."""
    try:
        return reading(fit)
    except DataError as reason:
        return f"Not tested. {reason}"


def _figure(fit: Model, checks: Checks) -> Figure:
    """Two plots to a row. One that is left over fills the last row."""
    topics = list(checks.panels)
    rows: list[Any] = [(topics[i : i + 2] * 2)[:2] for i in range(0, len(topics), 2)]
    with plt.style.context(STYLE):
        figure, axes = plt.subplot_mosaic(rows, figsize=(6.8, 2.8 * len(rows)))
        for topic, ax in axes.items():
            checks.panels[topic](fit, ax).set_title(topic)
    return figure
