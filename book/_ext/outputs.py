"""What a page takes from its run, beyond myst-nb's outputs: values in prose, and live figures."""

from docutils import nodes
from downloads import executed_page
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxRole
from theme import html

from lecturelib.publishing.values import NoValue, probe, probed_value

logger = logging.getLogger(__name__)


class Eval(SphinxRole):
    """Replaces myst-nb's {eval}, which finds no value after a cell that ends in a semicolon.

    It keeps the values, so that the downloadable notebooks carry them without a second run.
    """

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        try:
            value = self.evaluate()
        except NoValue as error:
            logger.warning(str(error), location=self.get_location())
            value = "?"
        self.env.metadata[self.env.docname].setdefault("values", []).append((self.text, value))
        return [nodes.Text(value)], []

    def evaluate(self) -> str:
        notebook = self.inliner.document.get("nb_renderer")
        if notebook is None:
            raise NoValue("{eval} needs a page with a kernelspec in its front matter.")
        return probed_value(self.text, notebook.renderer.nb_client.eval_variable(probe(self.text)))


def add_web_versions(app: Sphinx, doctree: nodes.document) -> None:
    """Put each explorable figure's web version into its cell, for explorables.js."""
    cells = [each for each in doctree.findall(nodes.container) if "cell_index" in each]
    if not cells:
        return
    notebook = executed_page(app, app.env.docname).notebook
    for cell in cells:
        for output in notebook.cells[cell["cell_index"]].outputs:
            if web_version := output.get("metadata", {}).get("explorable"):
                cell += html(web_version)


def setup(app: Sphinx) -> None:
    app.add_role("eval", Eval(), override=True)
    app.connect("doctree-read", add_web_versions)
