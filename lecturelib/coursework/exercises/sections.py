"""The pieces of an exercise's Markdown: front matter, headed sections, code blocks and options."""

import re
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from lecturelib.coursework.exercises.exercise import Block
from lecturelib.foundations.errors import DataError

ROLES = {"python": "code", "python extra": "extra"}
_MARKDOWN = MarkdownIt().disable("inline")


class Option(NamedTuple):
    """One option of a multiple-choice question."""

    letter: str
    text: str
    right: bool
    reason: str
    added: bool  # whether the reason starts with >>, and so is no part of the revision


def split_front_matter(text: str) -> tuple[str, str]:
    """The YAML between the opening pair of `---` lines, and the rest."""
    match = re.fullmatch(r"\s*---[ \t]*\n(.*?)\n---[ \t]*\n(.*)", text, re.DOTALL)
    if not match:
        raise DataError("The file must open with its title and answers between two --- lines.")
    return match[1], match[2]


def split_sections(text: str) -> dict[str, str]:
    """The text under each `## Heading`."""
    lines = text.split("\n")
    starts = [start for token, start, _ in _outer_tokens(text) if token.markup == "##"]
    sections: dict[str, str] = {}
    for start, end in pairwise([*starts, len(lines)]):
        heading = lines[start].strip("# \t")
        if heading in sections:
            raise DataError(f"There are two sections headed '{heading}'.")
        sections[heading] = "\n".join(lines[start + 1 : end]).strip()
    return sections


def split_blocks(text: str) -> tuple[Block, ...]:
    """Prose and Python blocks, in order."""
    lines, blocks, position = text.split("\n"), [], 0
    for token, start, end in _outer_tokens(text):
        if token.type == "fence" and token.info.startswith("python"):
            if token.info.strip() not in ROLES:
                raise DataError("A code block opens with ```python or ```python extra.")
            blocks.append(Block("prose", "\n".join(lines[position:start]).strip()))
            blocks.append(Block(ROLES[token.info.strip()], token.content.rstrip()))
            position = end
    blocks.append(Block("prose", "\n".join(lines[position:]).strip()))
    return tuple(block for block in blocks if block.text)


def split_options(text: str) -> list[Option]:
    """Options written as `- [ ] wrong` or `- [x] right`, each above its `> reason`."""
    before, *parts = re.split(r"^- \[([ xX])\] ", text, flags=re.MULTILINE)
    if before:
        raise DataError("Each option starts with '- [ ] ', or with '- [x] ' if it is right.")
    options: list[Option] = []
    for tick, body in zip(parts[::2], parts[1::2], strict=True):
        right = tick != " "
        added = right and bool(re.search(r"^\s*>>", body, flags=re.MULTILINE))
        wording, *reason = re.split(r"^\s*>>" if added else r"^\s*>", body, flags=re.MULTILINE)
        letter = chr(ord("A") + len(options))
        options.append(Option(letter, one_line(wording), right, one_line(" ".join(reason)), added))
    return options


def one_line(text: str) -> str:
    """The text with its line breaks taken out."""
    return " ".join(text.split())


def _outer_tokens(text: str) -> list[tuple[Token, int, int]]:
    tokens = _MARKDOWN.parse(text)
    return [(each, each.map[0], each.map[1]) for each in tokens if each.map and not each.level]
