"""An exercise's Markdown as HTML, with its maths marked for MathJax. Typed HTML stays text."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup, escape
from mdit_py_plugins.dollarmath import dollarmath_plugin


def _for_mathjax(tex: str, options: dict[str, bool]) -> str:
    return rf"\[{escape(tex)}\]" if options["display_mode"] else rf"\({escape(tex)}\)"


def parser(maths: Callable[[str, dict[str, bool]], str]) -> MarkdownIt:
    """What renders the Markdown, with this way of writing maths."""
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    markdown.add_render_rule("code_inline", lambda _, tokens, at, *__: _code(tokens[at].content))
    markdown.add_render_rule("table_open", lambda *_: '<div class="scrolls"><table class="table">')
    markdown.add_render_rule("table_close", lambda *_: "</table></div>")
    return markdown.use(dollarmath_plugin, renderer=maths)


MARKDOWN = parser(_for_mathjax)


@cache
def block(markdown: str) -> Markup:
    r"""Paragraphs of Markdown as HTML.

    >>> print(block("Is $b < 0$?"))
    <p>Is <span class="math inline">\(b &lt; 0\)</span>?</p>
    """
    return Markup(MARKDOWN.render(markdown).strip())


@cache
def inline(markdown: str) -> Markup:
    """One line of Markdown as HTML."""
    return Markup(MARKDOWN.renderInline(markdown))


def templates(folder: Path) -> Environment:
    """A folder's HTML templates, which escape every value and refuse a missing one."""
    return Environment(
        loader=FileSystemLoader(folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


def _code(text: str) -> str:
    return f'<code class="literal">{escape(text)}</code>'
