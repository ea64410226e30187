"""A plain notebook as Colab needs it. Colab opens it from GitHub, alone and without lecturelib."""

from copy import deepcopy
from urllib.parse import quote

from nbformat import NotebookNode, v4

from lecturelib.coursework.display.statement import paragraphs
from lecturelib.coursework.repository import GITHUB, installing
from lecturelib.foundations.markdown import without_myst

KEEPING = "To keep your work, choose **File > Save a copy in Drive** before you begin."
HIDDEN = "# @title Code that you need not read"  # Colab folds a cell up to such a title


def colab_folder(colab: str, address: str, branch: str) -> str:
    """Where Colab finds a branch's notebooks: on the branch that .github/publish-colab makes.

    >>> colab_folder("https://colab.example", "https://github.com/uni/stats", "term/1")
    'https://colab.example/github/uni/stats/blob/colab-term-1/'
    """
    notebooks = quote(f"colab-{branch}".replace("/", "-"))
    return f"{colab.rstrip('/')}/github/{address.removeprefix(GITHUB)}/blob/{notebooks}/"


def for_colab(notebook: NotebookNode, source: str, exercises: str = "") -> NotebookNode:
    """The notebook, with a first cell that installs the course from `source`.

    A chapter's last cell saves a file for the exercises, which Colab cannot open. So it gives way
    to a link to `exercises`.
    """
    title, *cells = [_cell(deepcopy(cell), exercises) for cell in notebook.cells]
    setup = v4.new_code_cell(f"# Run this cell first.\n{installing(source)}")
    title.source = paragraphs(title.source, KEEPING)
    metadata = {**notebook.metadata, "colab": {"toc_visible": True}}
    return v4.new_notebook(cells=[title, setup, *cells], metadata=metadata)


def _cell(cell: NotebookNode, exercises: str) -> NotebookNode:
    if cell.cell_type == "markdown":
        cell.source = without_myst(cell.source)
    elif "exercises" in cell.metadata.get("tags", []):
        return v4.new_markdown_cell(f"**[Open the exercises]({exercises})** in a new notebook.")
    elif cell.metadata.get("jupyter", {}).get("source_hidden"):
        cell.source = f"{HIDDEN}\n{cell.source}"
        cell.metadata.cellView = "form"
    return cell
