"""Moodle's XML format for questions, in files small enough to upload."""

import re
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape

from lecturelib.coursework.files import printable

MOST_BYTES = 2_000_000  # PHP takes uploads of 2 MiB unless it is set to take more
OPENING, CLOSING = b'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n', b"</quiz>\n"


@dataclass(frozen=True)
class Text:
    """HTML, and the files that it links to as `@@PLUGINFILE@@/name`."""

    html: str
    files: Mapping[str, bytes] = field(default_factory=dict)


@dataclass(frozen=True)
class Category:
    """Questions as XML, filed under a path of names."""

    path: Sequence[str]
    questions: Sequence[bytes]


def question(kind: str, name: str, **texts: Text) -> bytes:
    """A question of one of Moodle's types. `texts` go by their elements' names."""
    parts = [f"<name>{_text(escape(name, quote=False))}</name>"]
    for tag, text in texts.items():
        files = "".join(_file(*each) for each in text.files.items())
        parts.append(f'<{tag} format="html">{_text(text.html)}{files}</{tag}>')
    return _question(kind, "\n".join(parts))


def documents(categories: Sequence[Category]) -> Iterator[bytes]:
    """The files' contents. A category that does not fit into one goes on in the next."""
    body = bytearray()
    for category in categories:
        heading = pending = _heading(category.path)
        for each in category.questions:
            if body and len(body) + len(OPENING + pending + each + CLOSING) > MOST_BYTES:
                yield OPENING + body + CLOSING
                body, pending = bytearray(), heading
            body += pending + each
            pending = b""
    yield OPENING + body + CLOSING


def inert(html: str) -> str:
    r"""HTML in which Moodle finds no box and no smiley, such as (y). It looks the same.

    >>> print(inert(r"len(y), \(b_{1}\)"))
    len&#40;y&#41;, \(b_&#123;1&#125;\)
    """
    return as_entities(r"[{}]|(?<!\\)[()]", html)


def as_entities(pattern: str, text: str) -> str:
    """The text, with each character that matches written as an HTML entity."""
    return re.sub(pattern, lambda found: f"&#{ord(found[0])};", text)


def _heading(path: Sequence[str]) -> bytes:
    names = [escape(name, quote=False).replace("/", "&#47;") for name in path]
    return _question("category", f"<category>{_text('/'.join(['top', *names]))}</category>")


def _question(kind: str, content: str) -> bytes:
    return f'<question type="{kind}">\n{content}\n</question>\n'.encode()


def _text(html: str) -> str:
    """Outside CDATA, Moodle drops a space that stands between two entities."""
    return f"<text><![CDATA[{printable(html).replace(']]>', ']]&gt;')}]]></text>"


def _file(name: str, content: bytes) -> str:
    encoded = b64encode(content).decode()
    return f'<file name="{escape(name)}" path="/" encoding="base64">{encoded}</file>'
