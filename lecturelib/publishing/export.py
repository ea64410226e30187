"""Run the book's pages and save them as plain notebooks, without the book's build tools."""

import os
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from tempfile import TemporaryDirectory

import jupytext

# On a new machine this builds the font cache, which would otherwise print a warning in a chapter.
import matplotlib.font_manager  # noqa: F401
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat import NotebookNode, v4
from traitlets import default

from lecturelib.coursework.practice.notebook import save_new
from lecturelib.publishing.chapters import page_name
from lecturelib.publishing.plain import Page, prose
from lecturelib.publishing.values import Values, expressions, probe, probed_value

MOST_KERNELS = 4  # a container may see all of its host's cores, and have little of its memory


def run_page(source: Path) -> Page:
    """Run a page, with a probe for each value at the place where the prose quotes it."""
    notebook = jupytext.read(source, fmt="md:myst")
    cells: list[NotebookNode] = []
    probes: list[tuple[str, NotebookNode]] = []
    for cell in notebook.cells:
        quoted = [(each, v4.new_code_cell(probe(each))) for each in expressions(prose(cell))]
        cells += [cell, *(code for _, code in quoted)]
        probes += quoted
    if any(cell.cell_type == "code" for cell in cells):
        _execute(cells)
    values = Values((each, probed_value(each, code.outputs)) for each, code in probes)
    return Page(page_name(source), notebook, values)


def _execute(cells: list[NotebookNode]) -> None:
    """Fill in the cells' outputs. Files that they write go to a folder that is thrown away."""
    notebook = v4.new_notebook()
    notebook.cells = cells
    client = NotebookClient(
        notebook, kernel_manager_class=EncryptedKernelManager, coalesce_streams=True
    )
    with TemporaryDirectory() as folder:
        client.execute(cwd=folder)


def export_page(source: Path, target: Path) -> None:
    """Write the page's plain notebook. A file that is already there is never replaced."""
    save_new(run_page(source).plain_notebook(), target)


def export_pages(sources: Mapping[Path, Path]) -> Iterator[Path]:
    """Write each target from its source, several at once, and yield each when it is written."""
    pool = ThreadPoolExecutor(kernels_at_once())  # the work is done in the kernels' processes
    try:
        jobs = {pool.submit(export_page, sources[target], target): target for target in sources}
        for job in as_completed(jobs):
            job.result()
            yield jobs[job]
    finally:
        pool.shutdown(cancel_futures=True)


def kernels_at_once() -> int:
    """How many pages to run at the same time."""
    return min(os.cpu_count() or 1, MOST_KERNELS)


class EncryptedKernelManager(AsyncKernelManager):
    """Encrypts the kernel's traffic where it can. Otherwise each kernel prints a warning."""

    @default("transport_encryption")
    def _encrypt(self) -> str:
        return "auto"
