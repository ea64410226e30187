"""An exercise's Markdown where MathJax does not run: in a file to print, and in a spreadsheet."""

import html
import re
import unicodedata
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring

from markupsafe import Markup
from math_core import LatexError, LatexToMathML

from lecturelib.coursework.display.markup import parser
from lecturelib.foundations.errors import DataError

ACCENTS = {"¯": "\N{COMBINING MACRON}", "ˆ": "\N{COMBINING CIRCUMFLEX ACCENT}"}
SCRIPTS = {"msub": "{}_{}", "msup": "{}^{}", "msubsup": "{}_{}^{}", "munderover": "{}_{}^{}"}
LAYOUTS = SCRIPTS | {"munder": "{}_{}", "mfrac": "({}/{})"}
SEPARATORS = {"mtable": "; ", "mtr": ", ", "tr": " | "}
FRAMES = {"msqrt": "√({})", "li": "• {}\n", "mphantom": "", "mspace": " "}
LINES = {"p", "tr", "div", "pre"}
_CONVERTER = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)


def _mathml(tex: str, options: dict[str, bool]) -> str:
    try:
        return _CONVERTER.convert_with_local_state(tex, displaystyle=options["display_mode"])
    except LatexError as error:
        raise DataError(f"The maths ${tex.strip()}$ cannot be typeset. {error}") from error


_MARKDOWN = parser(_mathml)


def typeset(markdown: str) -> Markup:
    """Paragraphs as HTML, with the maths as MathML, which a browser draws by itself."""
    return Markup(_MARKDOWN.render(markdown))


@lru_cache(1000)  # much of an exercise's prose is the same for every student
def plain_text(markdown: str) -> str:
    r"""Paragraphs as lines of text.

    >>> plain_text(r"Find **`t`** from $\frac{b - 1}{\sqrt{s_b^2}}$, if $\mathbf{X}'y < 2$.")
    'Find t from ((b−1)/(√(s_b^2))), if X′y < 2.'
    """
    xml = re.sub(r"&\w+;", lambda name: html.escape(html.unescape(name[0])), typeset(markdown))
    lines = _text(fromstring(f"<div>{xml}</div>")).splitlines()
    return "\n".join(" ".join(line.split()) for line in lines if line.strip())


def _text(element: Element) -> str:
    tag, parts = element.tag, [_text(child) for child in element]
    if tag == "mi":
        return unicodedata.normalize("NFKC", element.text or "")  # 𝐗 becomes X
    if tag == "mo":
        sign = (element.text or "").strip("\N{FUNCTION APPLICATION}")
        return f" {sign} " if sign in list("=<>≈±×") else sign
    if tag == "mover" or (tag == "msup" and parts[1] == "′"):
        return parts[0] + ACCENTS.get(parts[1], parts[1])
    if tag in LAYOUTS:
        return LAYOUTS[tag].format(
            *(p if re.fullmatch(r"[\w.]+|.", p) else f"({p})" for p in parts)
        )
    if tag in SEPARATORS:
        inside = SEPARATORS[tag].join(parts)
    else:
        texts = [element.text, *(each.tail for each in element)]
        spaced = [(text or "").replace("\n", "\n" if tag == "code" else " ") for text in texts]
        inside = "".join(text + part for text, part in zip(spaced, [*parts, ""], strict=True))
    return f"{inside}\n" if tag in LINES else FRAMES.get(tag, "{}").format(inside)
