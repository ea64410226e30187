"""A table as a journal prints it, with horizontal rules only and a note below."""

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import fill

from lecturelib.reporting.writing.markup import (
    HTML,
    LATEX,
    MARKDOWN,
    NO_MATHS,
    PLAIN,
    Italic,
    Markup,
    Phrase,
)

Row = Sequence[Phrase]
RULE = "1px solid gray"


@dataclass(frozen=True, repr=False)
class PaperTable:
    """A finished table, which can be copied from Jupyter into a word processor."""

    _rows: list[Row]  # the first is the heading
    _note: Phrase
    _foot: int = 0  # how many rows at the end describe whole models

    def to_html(self) -> str:
        """HTML with its styles inline. Word and LibreOffice open it from a file named .html."""
        head, *body = (self._html_row(i, row) for i, row in enumerate(self._cells(HTML)))
        style = "border-collapse: collapse; margin: 0 0 4pt"  # LibreOffice needs cellpadding too
        start = f'<table cellpadding="5" style="{style}">\n<thead>{head}</thead>\n<tbody>'
        return "\n".join([start, *body, "</tbody>\n</table>", f"<p>{self._noted(HTML)}</p>"])

    def to_markdown(self) -> str:
        """A pipe table, as Jupyter, GitHub and Pandoc read it."""
        lines = _aligned(self._cells(MARKDOWN))
        widths = [len(cell) - 1 for cell in lines[0]]
        lines.insert(1, [":" + "-" * widths[0], *("-" * width + ":" for width in widths[1:])])
        table = [f"| {' | '.join(line)} |" for line in lines]
        return "\n".join([*table, "", self._noted(MARKDOWN)])

    def to_latex(self) -> str:
        """A tabular that needs no package. Names in Chinese, say, need a font that has them."""
        lines = [r"\begin{tabular}{l" + "r" * (len(self._rows[0]) - 1) + "}", r"\hline"]
        for i, row in enumerate(self._cells(LATEX)):
            # The \\ of the row above would take a leading [ or * as its own.
            guard = "{}" if row[0].lstrip().startswith(("[", "*")) else ""
            lines.append(guard + " & ".join(row) + r" \\")
            if self._rule_below(i):
                lines.append(r"\hline")
        return "\n".join([*lines, r"\end{tabular}", "", r"\smallskip", self._noted(LATEX)])

    def __repr__(self) -> str:
        lines = ["  ".join(line).rstrip() for line in _aligned(self._cells(PLAIN))]
        return "\n".join([*lines, fill(self._noted(PLAIN), 88)])

    def _repr_html_(self) -> str:
        return f'<div class="{NO_MATHS}">{self.to_html()}</div>'

    def _cells(self, markup: Markup) -> list[list[str]]:
        return [[markup.write(cell) for cell in row] for row in self._rows]

    def _noted(self, markup: Markup) -> str:
        return f"{markup.write(Italic('Note.'))} {markup.write(self._note)}"

    def _rule_below(self, i: int) -> bool:
        last = len(self._rows) - 1
        return i in (0, last - self._foot, last)

    def _html_row(self, i: int, row: list[str]) -> str:
        tag = "td" if i else "th"
        style = "padding: 2pt 6pt; font-weight: normal"
        if i == 0:
            style += f"; border-top: {RULE}"
        if self._rule_below(i):
            style += f"; border-bottom: {RULE}"
        label = f'<{tag} style="text-align: left; {style}">{row[0]}</{tag}>'
        # LibreOffice keeps an interval on one line only for this attribute, not for a style.
        start = f'<{tag} nowrap="nowrap" style="text-align: right; {style}">'
        return f"<tr>{label}{''.join(f'{start}{cell}</{tag}>' for cell in row[1:])}</tr>"


def _aligned(rows: list[list[str]]) -> list[list[str]]:
    """Cells padded into columns: labels to the left and numbers to the right."""
    first, *rest = (max(3, *map(len, column)) for column in zip(*rows, strict=True))
    return [[row[0].ljust(first), *map(str.rjust, row[1:], rest)] for row in rows]
