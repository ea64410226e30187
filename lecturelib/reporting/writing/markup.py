"""One phrase in four formats. Whatever a user's names hold, they come out as text."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import NamedTuple

from lecturelib.foundations.markdown import literal
from lecturelib.reporting.writing.rounding import MINUS, SUPERSCRIPTS

NO_MATHS = "tex2jax_ignore mathjax_ignore"  # HTML classes that keep MathJax off a label's "$"


class Italic(str):
    """A statistical symbol."""


class Subscript(str):
    """The small letter after a symbol."""


Phrase = Sequence[str]  # one piece of text or a list of them, which may be Italic or Subscript


def joined(separator: str, phrases: Iterable[Phrase]) -> Phrase:
    """Several lists of pieces as one."""
    return [piece for phrase in phrases for piece in (separator, *phrase)][1:]


def capitalised(phrase: Phrase) -> Phrase:
    """A list of pieces as a heading."""
    first, *rest = phrase
    return [first if isinstance(first, Italic) else first[0].upper() + first[1:], *rest]


class Markup(NamedTuple):
    """How a format protects text, and how it marks italics and subscripts."""

    protect: Callable[[str], str]
    italic: str = "{}"
    subscript: str = "{}"

    def write(self, phrase: Phrase) -> str:
        """The phrase in this format, on one line."""
        forms: dict[type, str] = {Italic: self.italic, Subscript: self.subscript}
        pieces = [phrase] if isinstance(phrase, str) else phrase
        return "".join(forms.get(type(p), "{}").format(self.protect(_one_line(p))) for p in pieces)


def _one_line(text: str) -> str:
    return re.sub(r"[\s\x00-\x1f\x7f]+", " ", text)


def _html(text: str) -> str:
    """Pure ASCII, so that a word processor need not guess the file's encoding."""
    return escape(text).encode("ascii", "xmlcharrefreplace").decode()


GREEK_CAPITALS = "ΓΔΘΛΞΠΣΦΨΩ"  # LaTeX has no command for those that look like Latin letters
GREEK = "αβγδεζηθικλμνξπρστυφχψω" + GREEK_CAPITALS


def _greek_command(letter: str) -> str:
    name = unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
    return rf"$\{name.title() if letter in GREEK_CAPITALS else name}$"


LATEX_CHARACTERS = str.maketrans(
    {character: "\\" + character for character in "#$%&_{}"}
    | {letter: _greek_command(letter) for letter in GREEK}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": "$<$", ">": "$>$", "|": "$|$", '"': r"\texttt{\char34}", "`": r"\textasciigrave{}"}
    | {MINUS: "$-$", "×": r"$\times$", "≤": r"$\leq$", "≥": r"$\geq$"}
)
RAISED = {raised: plain for plain, raised in SUPERSCRIPTS.items()}


def _latex(text: str) -> str:
    """Also keeps -- from becoming a dash, and writes raised digits as mathematics."""
    text = re.sub("-(?=-)", "-{}", text.translate(LATEX_CHARACTERS))
    return re.sub(
        f"[{''.join(map(chr, RAISED))}]+", lambda m: f"$^{{{m[0].translate(RAISED)}}}$", text
    )


PLAIN = Markup(str)
HTML = Markup(_html, "<i>{}</i>", "<sub>{}</sub>")
MARKDOWN = Markup(literal, "*{}*", "<sub>{}</sub>")
LATEX = Markup(_latex, r"\textit{{{}}}", r"\textsubscript{{{}}}")
