"""A slide deck for each week, cut from the finished chapters so that it cannot drift from them.

In a chapter's outline in book/slides, each `## heading` starts a slide. A line such as `@figure
some words` stands for the first figure that holds those words, and a quotation is a note for the
speaker. A chapter with no outline gets its boxes and the cells that are tagged `slide`.

A page links to a deck with `[text](slides:week1)`. A week whose chapters are all left out has no
deck, and a link to it becomes plain text.
"""

import re
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging
from theme import page_body

from lecturelib.coursework.display.markup import block, inline
from lecturelib.publishing.chapters import chapter_number

DECKS = "book/slides"  # as deep as the chapters, so that the paths to their images hold
logger = logging.getLogger(__name__)

FIGURE = ".cell:has(figure)"
KINDS = {
    "figure": FIGURE,
    "top": FIGURE,  # the upper half of a tall figure
    "bottom": FIGURE,
    "formula": "div.math:not(details *)",  # not in a folded proof
    "table": "table",
    "output": ".cell_output pre",
    "text": "p",
    "box": ".admonition",
}
MARKED = ".admonition:is(.objectives, .key, .summary), .tag_slide"
# What ends a line of a formula in its sentence. After a backslash or \right, the sign is LaTeX's.
LINE_END = r"\s*(\\\\|\\end\{|\\\])"
PUNCTUATION = re.compile(rf"(?<!\\)(?<!\\right)[.,;](?={LINE_END})|(?<=\w{{3}})\.(?=}}{LINE_END})")

chapters: dict[int, dict[str, Any]] = {}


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


def find(parts: list[Tag], words: str) -> Tag | None:
    wanted = letters(words)
    return next((p for p in parts if wanted in letters((p.figcaption or p).get_text())), None)


def outlined(chapter: Tag, outline: Path) -> Iterator[Slide]:
    select = cache(chapter.select)
    for text in re.split(r"^## ", outline.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]:
        title, _, body = text.partition("\n")
        slide = Slide(inline(title))
        for piece in re.split(r"^(@.*)", body, flags=re.MULTILINE):
            kind, _, words = piece[1:].partition(" ")
            if not piece.startswith("@"):
                slide.write(piece)
            elif kind in KINDS and (part := find(select(KINDS[kind]), words)):
                slide.show(part, kind)
            else:
                fault = f'The chapter has nothing that matches "{piece}". Mend or remove that line.'
                logger.warning(fault, location=f"{outline}:")
        yield slide


def marked(chapter: Tag) -> Iterator[Slide]:
    """A box is headed by its own title, and a figure by that of its section."""
    for part in chapter.select(MARKED):
        title = part.select_one(".admonition-title") or section_of(part).select("h1, h2, h3, h4")[0]
        slide = Slide(title.decode_contents())
        slide.show(part)
        yield slide


def cut_slides(app: Sphinx, page: str, template: str, context: dict[str, Any], _: object) -> None:
    if number := chapter_number(page):
        body = page_body(context)
        for link in body("a", class_="headerlink"):
            link.decompose()
        for link in body("a", class_="internal"):
            link.unwrap()
        for printed in body.select(KINDS["output"]):  # a slide has room for one paragraph
            runs = printed.get_text().strip("\n").split("\n\n")
            printed.replace_with(*(body.new_tag("pre", string=run) for run in runs))
        title = body("h1", limit=1)[0].decode_contents()
        outline = Path(app.srcdir, DECKS, f"{Path(page).name}.md")
        slides = list(outlined(body, outline) if outline.exists() else marked(body))
        aims = "".join(map(str, body.select(".objectives > :is(p, ul)")))
        chapters[number] = {"page": page, "title": title, "aims": aims, "slides": slides}


def decks(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    for week, (name, numbers) in enumerate(app.config.slide_decks.items(), start=1):
        included = [chapters[number] for number in numbers if number in chapters]
        if included:
            yield f"{DECKS}/{name}", {"week": week, "chapters": included}, "slides.html"


class LinkDecks(SphinxPostTransform):
    default_priority = 8  # MyST resolves links at 9, and warns of a deck that we do not know

    def run(self, **kwargs: Any) -> None:
        for link in list(self.document.findall(pending_xref)):
            scheme, _, name = link["reftarget"].partition(":")
            if scheme == "slides" and name in self.config.slide_decks:
                link.parent.replace(link, self.linked(link, name))

    def linked(self, link: pending_xref, name: str) -> nodes.Node:
        built = set(map(chapter_number, self.env.found_docs))
        if built.isdisjoint(self.config.slide_decks[name]) or self.app.builder.format != "html":
            return link.children[0]
        address = self.app.builder.get_relative_uri(link["refdoc"], f"{DECKS}/{name}")
        return nodes.reference("", "", *link.children[0].children, refuri=address, internal=True)


def setup(app: Sphinx) -> None:
    app.add_config_value("slide_decks", {}, "html")
    app.add_post_transform(LinkDecks)
    app.connect("html-page-context", cut_slides)
    app.connect("html-collect-pages", decks)
