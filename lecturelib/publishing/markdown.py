"""MyST's links and admonitions, rewritten so that they work in every Jupyter front end."""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from textwrap import indent

from markdown_it import MarkdownIt
from mdit_py_plugins.colon_fence import colon_fence_plugin

from lecturelib.foundations.markdown import folded
from lecturelib.publishing.chapters import notebook_name

# Code is matched too, so that what looks like a link or a heading inside it is left alone.
CODE = r"(?P<ticks>`+)(?s:.+?)(?P=ticks)"
LINK = re.compile(CODE + r"|\[(?P<text>[^\[\]]*)\]\((?P<path>[\w./-]+)\.md(#(?P<slug>[^)\s]+))?\)")
HEADING = re.compile(CODE + r"|^##+ (?P<title>.+)", re.MULTILINE)
LABEL = re.compile(r"^\([\w-]+\)=\n", re.MULTILINE)  # MyST's own way to name a heading
PARSER = MarkdownIt().use(colon_fence_plugin)
DIRECTIVE = "{admonition}"
OPTIONS = re.compile(r"(?::\w+:.*\n)*")
DISPLAY_MATHS = re.compile(r"\$\$.+?\$\$", re.DOTALL)


@dataclass(frozen=True)
class Site:
    """What is known of the website. `pages` has each page's ids, by the anchors that links give."""

    address: str = ""
    pages: Mapping[str, Mapping[str, str]] = field(default_factory=dict)


def with_anchors(text: str) -> str:
    r"""The text with the site's anchor before each heading. Front ends each make their own kind.

    >>> with_anchors("## Why n - 1?")
    '<span id="why-n---1"></span>\n\n## Why n - 1?'
    """
    return HEADING.sub(lambda heading: _anchor(heading["title"]) + heading[0], LABEL.sub("", text))


def _anchor(title: str | None) -> str:
    if title is None:
        return ""
    slug = re.sub(r"\$.*?\$|[^\w -]", "", title.lower()).replace(" ", "-")
    return f'<span id="{slug}"></span>\n\n'


def relinked(text: str, page: str, site: Site) -> str:
    """The text of a page, its links pointing at the site or else at neighbouring notebooks.

    >>> text = "[one](01-a.md), [help](../teaching/running.md#on-binder)"
    >>> relinked(text, "book/chapters/02-b", Site())
    '[one](01-a.ipynb), help (on the course website)'
    >>> site = Site("https://example.org/", {"book/chapters/01-a": {"r²": "r2"}})
    >>> relinked("[one](01-a.md#r²), [three](03-c.md)", "book/chapters/02-b", site)
    '[one](https://example.org/book/chapters/01-a.html#r2), three'
    """
    return LINK.sub(lambda link: _link(link, page, site) if link["path"] else link[0], text)


def _link(link: re.Match[str], page: str, site: Site) -> str:
    target = posixpath.normpath(posixpath.join(posixpath.dirname(page), link["path"]))
    text, slug = link["text"] or posixpath.basename(target), link["slug"] or ""
    if site.pages and target not in site.pages:  # left out of a trimmed course
        return text
    if site.address:
        anchor = site.pages.get(target, {}).get(slug, slug)
        return f"[{text}]({site.address.rstrip('/')}/{target}.html{_fragment(anchor)})"
    if notebook := notebook_name(target):
        return f"[{text}]({notebook}{_fragment(slug)})"
    return f"{text} (on the course website)"


def _fragment(anchor: str) -> str:
    return f"#{anchor}" if anchor else ""


def without_admonitions(text: str) -> str:
    r"""The text with each admonition as a block quote, or as a fold if it is a dropdown.

    >>> without_admonitions("```{admonition} Note\n:class: key\nLook.\n```").strip()
    '> **Note**\n>\n> Look.'
    """
    lines = text.split("\n")
    for fence in reversed(PARSER.parse(text)):
        if fence.map and fence.info.startswith(DIRECTIVE):
            start, stop = fence.map
            margin = lines[start].partition(fence.markup)[0]
            box = _box(fence.info.removeprefix(DIRECTIVE).strip(), fence.content)
            lines[start:stop] = ["", indent(box, margin), ""]
    return "\n".join(lines)


def _box(title: str, content: str) -> str:
    body = OPTIONS.sub("", content, count=1)
    is_dropdown = "dropdown" in content.removesuffix(body)
    body = without_admonitions(body).strip()
    if is_dropdown:  # the title may hold maths, so it stands outside
        return f"**{title}**\n\n" + folded("Click to open", f"{body}\n\n---")
    # Jupyter would take the quote marks inside a formula of several lines for "greater than".
    body = DISPLAY_MATHS.sub(lambda maths: maths[0].replace("\n", " "), body)
    return "\n".join(f"> {line}".rstrip() for line in f"**{title}**\n\n{body}".split("\n"))
