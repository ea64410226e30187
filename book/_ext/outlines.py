"""A chapter's slides, from its outline in book/slides and its finished page.

In an outline, each `## heading` starts a slide and is its message. A line such as `@figure some
words` stands for the first figure of the chapter that holds those words. A quotation is a note
for the speaker. A chapter with no outline gets its boxes and the cells that are tagged `slide`.
"""

import re
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from pathlib import Path

from bs4 import BeautifulSoup, Tag
from sphinx.util import logging

from lecturelib.coursework.exercises.markup import block, inline

logger = logging.getLogger(__name__)

FIGURE = ".cell:has(figure)"
KINDS = {
    "figure": FIGURE,
    "top": FIGURE,  # the upper half of a tall figure
    "bottom": FIGURE,
    "formula": "div.math:not(details *)",  # not in a folded proof
    "table": "table",
    "text": "p",
    "box": ".admonition",
}
MARKED = ".admonition:is(.objectives, .key, .summary), .tag_slide"
# What ends a line of a formula in its sentence. After a backslash or \right, the sign is LaTeX's.
LINE_END = r"\s*(\\\\|\\end\{|\\\])"
PUNCTUATION = re.compile(rf"(?<!\\)(?<!\\right)[.,;](?={LINE_END})|(?<=\w{{3}})\.(?=}}{LINE_END})")


@dataclass
class Slide:
    title: str
    body: str = ""
    notes: str = ""
    anchor: str = ""

    def write(self, markdown: str) -> None:
        text = BeautifulSoup(block(markdown), "html.parser")
        self.notes += "".join(note.extract().decode_contents() for note in text("blockquote"))
        self.body += str(text)

    def show(self, part: Tag, kind: str = "figure") -> None:
        self.anchor = self.anchor or str(section_of(part)["id"])
        part = copy(part)
        for title in part.select(".admonition-title"):
            title.decompose()
        if kind == "formula":
            part.string = PUNCTUATION.sub("", part.get_text())
        self.notes += "".join(each.extract().decode_contents() for each in part("figcaption"))
        if image := part.select_one("figure img"):
            live = part.select_one(".explorable") or ""
            self.body += f'<div class="cell {kind}"><figure>{image}</figure>{live}</div>'
        else:
            self.body += str(part.select_one(".cell_output") or part)


def section_of(part: Tag) -> Tag:
    section = part.find_parent("section")
    assert section is not None
    return section


def letters(text: str) -> str:
    """Text without the spaces and punctuation, which the build may have changed."""
    return re.sub(r"\W", "", text)


def find(chapter: Tag, kind: str, words: str) -> Tag | None:
    parts = chapter.select(KINDS[kind]) if kind in KINDS else []
    wanted = letters(words)
    return next((p for p in parts if wanted in letters((p.figcaption or p).get_text())), None)


def outlined(chapter: Tag, outline: Path) -> Iterator[Slide]:
    for text in re.split(r"^## ", outline.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]:
        title, _, body = text.partition("\n")
        slide = Slide(inline(title))
        for piece in re.split(r"^(@.*)", body, flags=re.MULTILINE):
            kind, _, words = piece[1:].partition(" ")
            if not piece.startswith("@"):
                slide.write(piece)
            elif part := find(chapter, kind, words):
                slide.show(part, kind)
            else:
                problem = (
                    f'The chapter has nothing that matches "{piece}". Mend or remove that line.'
                )
                logger.warning(problem, location=f"{outline}:")
        yield slide


def marked(chapter: Tag) -> Iterator[Slide]:
    """A box is headed by its own title, and a figure by that of its section."""
    for part in chapter.select(MARKED):
        title = part.select_one(".admonition-title") or section_of(part).select("h1, h2, h3, h4")[0]
        slide = Slide(title.decode_contents())
        slide.show(part)
        yield slide


def chapter_slides(chapter: Tag, outline: Path) -> list[Slide]:
    return list(outlined(chapter, outline) if outline.exists() else marked(chapter))
