"""An explorable figure as a picture, for print and notebooks."""

from io import BytesIO
from typing import Any

from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from lecturelib.reporting.explorables.scene import ASPECT, FAINT, Look, Mark, Scene, Setting
from lecturelib.reporting.plots.style import STYLE

SHARPNESS = 2  # pixels of the picture to a pixel of the page
WIDTH, PANEL, BELOW, LEFT_EDGES = 6.8, 2.85, 0.9, (0.7, 3.8)  # in inches
LINE = 14  # the height of a line of read-outs, in points


def still_png(scene: Scene) -> tuple[bytes, int]:
    """The picture, and its width in pixels."""
    file = BytesIO()
    with style.context(STYLE):
        figure = still_figure(scene)
        figure.savefig(file, format="png", dpi="figure")
    return file.getvalue(), round(figure.bbox.width)


def still_figure(scene: Scene) -> Figure:
    """Two settings side by side, under one legend."""
    lines = len(scene.sliders) + len(scene.state(*scene.stills[0]).readouts)
    height = BELOW + PANEL * ASPECT + (lines + 1) * LINE / 72
    figure = Figure((WIDTH, height), dpi=100 * SHARPNESS)
    figure.set_layout_engine("none")
    box = (PANEL / WIDTH, PANEL * ASPECT / height)
    axes = [figure.add_axes((left / WIDTH, BELOW / height, *box)) for left in LEFT_EDGES]
    for ax, setting in zip(axes, scene.stills, strict=True):
        _draw_panel(ax, scene, setting)
    axes[1].set(ylabel="", yticklabels=[])
    keys = [_key(look) for look in scene.legend()]
    figure.legend(handles=keys, loc="lower center", ncols=len(keys), columnspacing=1.2)
    return figure


def _draw_panel(ax: Axes, scene: Scene, setting: Setting) -> None:
    state, x, y = scene.state(*setting), scene.x, scene.y
    for mark in state.marks:
        _draw_mark(ax, mark)
    ax.set(xlabel=x.label, xticks=x.ticks(), xlim=(x.low, x.high))
    ax.set(ylabel=y.label, yticks=y.ticks(), ylim=(y.low, y.high))
    chosen = {s.label: s.words(value) for s, value in zip(scene.sliders, setting, strict=True)}
    ax.set_title(_lines(chosen), pad=7 + LINE * len(state.readouts))
    ax.text(0, 1.03, _lines(state.readouts), transform=ax.transAxes, va="bottom")


def _lines(words: dict[str, str]) -> str:
    return "\n".join(f"{name}: {value}" for name, value in words.items())


def _draw_mark(ax: Axes, mark: Mark) -> None:
    for piece in mark.pieces:
        if mark.look.shape == "area":
            ax.fill(*piece.T, **_area_style(mark.look))
        else:
            ax.plot(*piece.T, **_line_style(mark.look))


def _key(look: Look) -> Patch | Line2D:
    if look.shape == "area":
        return Patch(label=look.label, **_area_style(look))
    return Line2D([], [], label=look.label, **_line_style(look))


def _area_style(look: Look) -> dict[str, Any]:
    edge = to_rgba(look.colour, look.opacity)
    return {"facecolor": to_rgba(look.colour, FAINT), "edgecolor": edge, "linewidth": look.size}


def _line_style(look: Look) -> dict[str, Any]:
    marker = {"dot": "o", "square": "s"}.get(look.shape, "")
    dashes = {"line": "-", "dashes": "--"}.get(look.shape, "")
    sizes = {"linewidth": look.size, "markersize": look.size, "markeredgewidth": 0}
    return {"color": look.colour, "alpha": look.opacity, "marker": marker, "ls": dashes} | sizes
