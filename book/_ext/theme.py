"""Where the site departs from Jupyter Book's own pages: folds, scripts and the API reference."""

import re
from typing import Any

from bs4 import BeautifulSoup
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.docstrings import prepare_docstring

UNUSED = ("thebe", "togglebutton")  # scripts. Thebe's is added twice, and so raises an error.
COLOURED_WORD = re.compile(r'<span class="\w\w?">([^<]*)</span>')  # as Pygments writes it


def html(text: str) -> nodes.raw:
    return nodes.raw("", text, format="html")


def containers(document: nodes.document, name: str) -> list[nodes.container]:
    """The containers that have this class."""
    return [each for each in document.findall(nodes.container) if name in each["classes"]]


def page_body(context: dict[str, Any]) -> BeautifulSoup:
    """A finished page, parsed. Its code has no colours, which would double the number of tags."""
    return BeautifulSoup(COLOURED_WORD.sub(r"\1", context["body"]), "html.parser")


class Fold(SphinxPostTransform):
    """Shows an admonition of class `dropdown` as <details>, which needs no script to open."""

    default_priority = 199
    formats = ("html",)

    def run(self, **kwargs: Any) -> None:
        for box in list(self.document.findall(nodes.admonition)):
            if "dropdown" in box["classes"]:
                title, *body = box.children
                summary = [html("<summary>"), *title.children, html("</summary>")]
                fold = [html('<details class="fold">'), *summary, *body, html("</details>")]
                box.parent.replace(box, fold)


def is_used(script: Any) -> bool:
    text = f"{script.filename} {script.attributes.get('body')}"
    return not any(name in text for name in UNUSED)


def drop_scripts(app: Sphinx, page: str, template: str, context: dict[str, Any], _: object) -> None:
    context["script_files"][:] = filter(is_used, context["script_files"])


def restore(app: Sphinx, what: str, name: str, member: Any, options: Any, lines: list[str]) -> None:
    """Napoleon would take whatever comes before a colon in a property's docstring for its type."""
    if what == "property":
        lines[:] = prepare_docstring(member.__doc__)


def setup(app: Sphinx) -> None:
    app.add_post_transform(Fold)
    app.connect("html-page-context", drop_scripts)
    app.connect("autodoc-process-docstring", restore, priority=600)  # after Napoleon
