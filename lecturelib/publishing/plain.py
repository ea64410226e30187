"""A page of the book, once run, as a notebook that needs no MyST."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from nbformat import NotebookNode, from_dict, v4

from lecturelib.coursework.display.solution import notebook_of
from lecturelib.publishing.chapters import chapter_number
from lecturelib.publishing.markdown import Site, relinked, with_anchors, without_admonitions
from lecturelib.publishing.values import Values

HIDING_TAGS = {"hide-input", "hide-cell", "remove-input", "remove-cell"}


def prose(cell: NotebookNode) -> str:
    """What a cell says in words: its Markdown, or the caption of its figure."""
    if cell.cell_type == "markdown":
        return str(cell.source)
    return str(cell.metadata.get("mystnb", {}).get("figure", {}).get("caption", ""))


@dataclass(frozen=True)
class Page:
    """A page that has been run. `name` is its path in the book, without the suffix."""

    name: str
    notebook: NotebookNode
    values: Values
    site: Site = field(default_factory=Site)

    def plain_notebook(self) -> NotebookNode:
        """The page with its values filled in, in plain Markdown, and with its outputs."""
        figures = count(1)
        cells = [new for cell in self.notebook.cells for new in self._cells(cell, figures)]
        if chapter := chapter_number(self.name):
            cells[0].source = re.sub(r"^# ", f"# {chapter}. ", cells[0].source)
        return notebook_of(cells)

    def _cells(self, cell: NotebookNode, figures: Iterator[int]) -> Iterator[NotebookNode]:
        words = self._markdown(self.values.fill(prose(cell)))
        if cell.cell_type == "markdown":
            yield v4.new_markdown_cell(with_anchors(words))
            return
        yield self._code(cell)
        if words:
            yield v4.new_markdown_cell(self._caption(cell, words, next(figures)))

    def _markdown(self, text: str) -> str:
        return relinked(without_admonitions(text), self.name, self.site).strip()

    def _code(self, cell: NotebookNode) -> NotebookNode:
        code: NotebookNode = v4.new_code_cell(cell.source, outputs=from_dict(cell.outputs))
        tags = cell.metadata.get("tags", [])
        if "exercises" in tags:
            code.metadata.tags = ["exercises"]
        if HIDING_TAGS.intersection(tags):
            code.metadata.jupyter = {"source_hidden": True}
        for output in code.outputs:
            output.get("metadata", {}).pop("explorable", None)  # only the site can show it
            if "execution_count" in output:
                output.execution_count = None  # the student has not run the cell yet
            if "text/markdown" in output.get("data", {}):
                output.data["text/markdown"] = self._markdown(output.data["text/markdown"])
        return code

    def _caption(self, cell: NotebookNode, caption: str, figure: int) -> str:
        chapter = chapter_number(self.name)
        label = f"**Figure {chapter}.{figure}**" if chapter else "**Figure**"
        alt = cell.metadata.mystnb.get("image", {}).get("alt", "").strip()
        return f"{label} {caption}" + (f"\n\n*Description:* {alt}" if alt else "")
