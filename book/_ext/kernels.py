"""Run the pages side by side, for which Jupyter Book has no setting. Windows runs them in turn.

Each page is read in a process of its own. So what an extension learns while a page is read must go
into the page's doctree or into `env.metadata[page]`, which Sphinx brings back. Pages are then
written in one process.
"""

import gc
from pathlib import Path
from secrets import token_hex
from tempfile import gettempdir
from typing import Any

from myst_nb.core.execute.inline import ModifiedNotebookClient
from sphinx import builders
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.parallel import parallel_available

from lecturelib.publishing.export import EncryptedKernelManager, kernels_at_once


class SideBySideKernelManager(EncryptedKernelManager):
    """Talks through socket files. Two processes that start kernels at once may pick one port."""

    def __init__(self, **options: Any) -> None:
        address = Path(gettempdir(), f"kernel-{token_hex(6)}")
        super().__init__(**options, transport="ipc", ip=str(address))


def one_by_one(pages: list[str], processes: int) -> list[list[str]]:
    """In Sphinx's own batches, one process would get most chapters and report only at its end."""
    return [[page] for page in pages]


def start(app: Sphinx, env: BuildEnvironment, pages: list[str]) -> None:
    app.parallel = kernels_at_once()
    for extension in app.extensions.values():
        if extension.parallel_read_safe is None:
            extension.parallel_read_safe = True


def stop(app: Sphinx, env: BuildEnvironment) -> None:
    app.parallel = 0


def setup(app: Sphinx) -> None:
    gc.set_threshold(100_000)  # or Python keeps searching the pages' trees for garbage
    builders.make_chunks = one_by_one  # type: ignore[attr-defined, assignment]
    app.connect("env-before-read-docs", start)
    app.connect("env-updated", stop)
    manager = SideBySideKernelManager if parallel_available else EncryptedKernelManager
    ModifiedNotebookClient.kernel_manager_class = manager  # myst-nb has no setting for it
    ModifiedNotebookClient.coalesce_streams = True  # its own way breaks a line that came in parts
