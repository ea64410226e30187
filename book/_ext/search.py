"""The index that search.js reads: an entry for each section, exercise, function and glossary term.

Sphinx's own index knows only pages. Pagefind knows sections, but needs a web server, and the site
must work from disk.
"""

import json
import posixpath
from collections.abc import Iterator
from typing import Any

from bs4 import Tag
from sphinx.application import Sphinx
from theme import page_body

Entry = dict[str, Any]

GLOSSARY = "book/appendix/glossary"
UNREAD = """script, style, template, form, .headerlink, .toctree-wrapper, .cell_output .output,
.hide, .explorable, .course-map, .aside, .worked, .solution-link, .progress-page,
#exercise-notebook"""
PARTS = "section[id], .exercise[id], dl.py:has(> dt[id])"
# Where a word is taught counts for more than where it is used. By page, or else by folder.
WEIGHTS = {"bibliography": 0.3, "solutions": 0.3, "appendix": 0.6, "teaching": 0.7}
ASIDES = "#exercises, #cross-check, #summary, #common-mistakes, .exercise, .property"

entries: list[Entry] = []


def words(part: Tag) -> str:
    return " ".join(part.get_text().split())


def parts(body: Tag, page: str) -> Iterator[Entry]:
    """Inner parts are taken out first, so that each passage belongs to one entry."""
    place = words(body("h1", limit=1)[0])
    weight = next((WEIGHTS[name] for name in reversed(page.split("/")) if name in WEIGHTS), 1.0)
    for part in reversed(body.select(PARTS)):
        title = next(part.extract().css.iselect("h1, h2, h3, h4, h5, dt, p")).extract()
        anchor = part.get("id") or title["id"]
        yield {
            "url": f"{page}.html#{anchor}",
            "title": words(title).partition("(")[0] if part.name == "dl" else words(title),
            "place": place,
            "prose": [words(each) for each in part.select("p:not(tr p), tr, dt")],
            "code": " ".join(map(words, part("pre"))),
            "weight": weight * (0.5 if part.css.match(ASIDES) else 1),
        }


def terms(body: Tag) -> Iterator[Entry]:
    """A term leads to the section that teaches it, or to the glossary if none does."""
    for term in body.select("dt"):
        meaning, letter = term.find_next_sibling("dd"), term.find_parent("section")
        assert meaning and letter
        link = meaning.select_one("a.internal:not([href^='#'])")
        address = link["href"] if link else f"glossary.html#{letter['id']}"
        yield {
            "url": posixpath.normpath(f"{posixpath.dirname(GLOSSARY)}/{address}"),
            "title": words(term),
            "place": "Glossary",
            "prose": [words(meaning)],
            "code": "",
            "weight": 1.0,
            "term": True,
        }


def read(app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object) -> None:
    if doctree is not None:
        body = page_body(context)
        for unread in body.select(UNREAD):
            unread.extract()
        entries.extend(terms(body) if page == GLOSSARY else parts(body, page))


def write(app: Sphinx, error: Exception | None) -> None:
    if app.builder.format == "html":
        index = json.dumps(entries, ensure_ascii=False, separators=(",", ":"))
        (app.outdir / "searchindex.js").write_text(f"const ENTRIES = {index};", encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", read)
    app.connect("build-finished", write)
