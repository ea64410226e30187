"""An explorable figure as HTML that holds every state, ready drawn.

The site's explorables.js swaps the states, and its explorables.css lays the figure out.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
from jinja2 import Template

from lecturelib.foundations.columns import Array
from lecturelib.reporting.explorables.scene import ASPECT, FAINT, Look, Mark, Scene
from lecturelib.reporting.writing.rounding import MINUS

WIDTH = 1000  # of the plot in SVG units, which is fine enough to round to whole ones
HEIGHT = round(WIDTH * ASPECT)
PIXELS_PER_POINT = 4 / 3
SOURCE = Path(__file__).with_name("web.html").read_text(encoding="utf-8")
TEMPLATE = Template(SOURCE, autoescape=True, trim_blocks=True, lstrip_blocks=True)
TEMPLATE.globals.update(WIDTH=WIDTH, HEIGHT=HEIGHT, MINUS=MINUS, zip=zip)


def web_html(scene: Scene) -> str:
    """The plot's frame, its legend, sliders and read-outs, and the states as JSON."""
    keys = {look.label: _key(look) for look in scene.legend()}
    names = list(scene.state(*scene.stills[0]).readouts)
    data = json.dumps(_data(scene), separators=(",", ":")).replace("</", r"<\/")
    return TEMPLATE.render(scene=scene, keys=keys, names=names, data=data)


def _data(scene: Scene) -> dict[str, Any]:
    """Each distinct mark is stored once, and a state lists the numbers of its marks."""
    numbers: dict[str, int] = {}
    states = []
    for setting in scene.settings():
        state = scene.state(*setting)
        drawn = [_svg(mark.look, _on_plot(mark, scene)) for mark in state.marks]
        marks = [numbers.setdefault(each, len(numbers)) for each in drawn]
        states.append({"marks": marks, "readouts": list(state.readouts.values())})
    words = [[slider.words(value) for value in slider.values] for slider in scene.sliders]
    return {"marks": list(numbers), "states": states, "words": words}


def _on_plot(mark: Mark, scene: Scene) -> Array:
    across, up = scene.x.share(mark.pieces[..., 0]), scene.y.share(mark.pieces[..., 1])
    return np.stack([WIDTH * across, HEIGHT * (1 - up)], axis=-1)


def _key(look: Look) -> str:
    """A sample of the look, for a box 28 wide and 12 high."""
    line, area = [(1, 6), (27, 6)], [(8, 0), (20, 0), (20, 12), (8, 12)]
    corners = {"line": line, "dashes": line, "area": area}.get(look.shape, [(14, 6)])
    return _svg(look, np.array([corners]))


def _svg(look: Look, pieces: Array) -> str:
    """Areas get a path each, so that they darken where they overlap."""
    outlines = [_outline(look, piece) for piece in pieces.round().astype(int).tolist()]
    paths = outlines if look.shape == "area" else ["".join(outlines)]
    pen = f"stroke='{look.colour}' stroke-opacity='{look.opacity}'"
    pen += f" stroke-width='{look.size * PIXELS_PER_POINT:.1f}'"
    if look.shape == "area":
        pen += f" fill='{look.colour}' fill-opacity='{FAINT}'"
    return f"<g class='{look.shape}' {pen}>" + "".join(f"<path d='{d}'/>" for d in paths) + "</g>"


def _outline(look: Look, corners: list[list[int]]) -> str:
    """A point is a stroke of no length, whose cap keeps its size on a narrow screen."""
    if look.shape in ("dot", "square"):
        return "".join(f"M{x} {y}h0" for x, y in corners)
    return "M" + " ".join(f"{x} {y}" for x, y in corners) + ("z" if look.shape == "area" else "")
