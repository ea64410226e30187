"""Shape the book for print: parts, chapter numbers, a font for Chinese, and no hidden code."""

import re
from typing import Any

from docutils import nodes
from sphinx.addnodes import toctree
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.texescape import escape
from theme import containers

from lecturelib.publishing.chapters import chapter_number

CHINESE = re.compile("([\u3000-\u9fff\uff00-\uffef]+)")


def latex(text: str) -> nodes.raw:
    return nodes.raw("", text, format="latex")


def mark_structure(app: Sphinx, doctree: nodes.document) -> None:
    """The commands are defined in book/_templates/course-print.sty."""
    if app.env.docname == app.config.root_doc:
        for part in list(doctree.findall(toctree)):
            part.parent.insert(0, latex(rf"\coursepart{{{escape(part['caption'] or '')}}}"))
    else:
        chapter = chapter_number(app.env.docname)
        doctree.insert(0, latex(rf"\numbered{{{chapter}}}" if chapter else r"\unnumbered"))


class DropHiddenCode(SphinxPostTransform):
    default_priority = 199
    formats = ("latex",)

    def run(self, **kwargs: Any) -> None:
        for box in containers(self.document, "cell_input"):
            if box.parent.get("hide_mode") in ("input", "all"):
                box.parent.remove(box)


class SetChineseFont(SphinxPostTransform):
    default_priority = 200
    formats = ("latex",)

    def run(self, **kwargs: Any) -> None:
        for text in list(self.document.findall(nodes.Text)):
            pieces = CHINESE.split(text.astext())
            if len(pieces) > 1 and not isinstance(text.parent, nodes.FixedTextElement):
                runs = [
                    latex(rf"{{\chinesefont {piece}}}") if i % 2 else nodes.Text(piece)
                    for i, piece in enumerate(pieces)
                ]
                text.parent.replace(text, runs)


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", mark_structure, priority=900)
    app.add_post_transform(DropHiddenCode)
    app.add_post_transform(SetChineseFont)
