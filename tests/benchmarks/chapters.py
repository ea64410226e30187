"""Each chapter's run time, beside a notebook that only imports statsmodels and pyplot."""

from tempfile import TemporaryDirectory

import jupytext
from nbclient import NotebookClient
from nbformat import v4

from lecturelib.publishing.chapters import chapter_files
from lecturelib.publishing.export import EncryptedKernelManager
from tests.benchmarks.harness import timed
from tests.benchmarks.markdown import duration, judged, print_head, print_row

IMPORTS = "import matplotlib.pyplot as plt\nimport statsmodels.formula.api as smf"
MOST_TIMES = 5


def seconds(notebook):
    """From starting the kernel to stopping it."""
    with TemporaryDirectory() as folder:
        options = {"kernel_manager_class": EncryptedKernelManager}
        return timed(lambda: NotebookClient(notebook, **options).execute(cwd=folder))[0]


def main():
    imports = min(seconds(v4.new_notebook(cells=[v4.new_code_cell(IMPORTS)])) for _ in range(2))
    print_head("Running a chapter", ["Notebook"], ["Time", "Ratio", "Target"])
    print_row("Importing statsmodels and pyplot", duration(imports), "1", "")
    for chapter in chapter_files():
        ours = seconds(jupytext.read(chapter))
        goal = judged(f"at most {MOST_TIMES}", ours > MOST_TIMES * imports)
        print_row(chapter.stem, duration(ours), f"{ours / imports:.1f}", goal)
