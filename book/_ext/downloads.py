"""Offer each page that runs as a plain notebook, and write Colab's notebooks into _build/colab.

A chapter's exercises have a notebook of their own, to which a line above them leads.
"""

import os
import shutil
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from launch import notebook_links
from sphinx.application import Sphinx
from sphinx.util import logging
from theme import containers, html

from lecturelib.coursework.display.statement import joined
from lecturelib.coursework.practice.notebook import exercises_name, exercises_notebook
from lecturelib.coursework.repository import pip_source
from lecturelib.publishing.chapters import chapter_number, notebook_name
from lecturelib.publishing.colab import for_colab
from lecturelib.publishing.markdown import Site
from lecturelib.publishing.plain import Page
from lecturelib.publishing.values import NoValue, Values

logger = logging.getLogger(__name__)


def executed_page(app: Sphinx, page: str) -> Page:
    """The page as myst-nb ran it, with the values that the {eval} role kept."""
    path = app.outdir.parent / "jupyter_execute" / f"{page}.ipynb"
    values = Values(app.env.metadata[page].get("values", []))
    return Page(page, nbformat.read(path, as_version=4), values, built_site(app))


def built_site(app: Sphinx) -> Site:
    address = app.config.html_baseurl or os.environ.get("SITE_URL", "")  # the workflow sets this
    return Site(address, {page: heading_ids(app, page) for page in app.env.found_docs})


def heading_ids(app: Sphinx, page: str) -> dict[str, str]:
    slugs = app.env.metadata.get(page, {}).get("myst_slugs", {})
    return {slug: html_id for slug, (_, html_id, _) in slugs.items()}


def save(notebook: nbformat.NotebookNode, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)


def colab_notebooks(app: Sphinx) -> Path:
    return app.outdir.parent / "colab"


def save_for_colab(app: Sphinx, notebook: nbformat.NotebookNode, name: str, chapter: int) -> None:
    settings = app.config.launch
    if settings["colab"]:
        source = pip_source(settings["address"], settings["branch"])
        exercises = settings["colab"] + exercises_name(chapter)
        save(for_colab(notebook, source, exercises), colab_notebooks(app) / name)


def offer(app: Sphinx, page: str, template: str, context: dict[str, Any], _: object) -> None:
    if "kernelspec" not in app.env.metadata.get(page, {}) or page == app.config.root_doc:
        return
    try:
        notebook = executed_page(app, page).plain_notebook()
    except NoValue as error:
        logger.warning(str(error), location=page)
        return
    save(notebook, app.outdir / "_sources" / f"{page}.ipynb")
    context["ipynb_source"] = f"{page}.ipynb"  # the theme makes the button
    if chapter := chapter_number(page):
        save_for_colab(app, notebook, str(notebook_name(page)), chapter)


def offer_exercises(app: Sphinx, doctree: nodes.document, page: str) -> None:
    boxes = containers(doctree, "exercise")
    if app.builder.format != "html" or not boxes or not (chapter := chapter_number(page)):
        return
    name, notebook = exercises_name(chapter), exercises_notebook(chapter)
    save(notebook, app.outdir / "_sources" / name)
    save_for_colab(app, notebook, name, chapter)
    links = notebook_links(app.config.launch, name).items()
    ways = [f'<a href="{url}" target="_blank">run it on {service}</a>' for service, url in links]
    ways.append(f'<a href="../../_sources/{name}" download>download it</a>')
    line = f"These exercises are also a notebook that checks your code: {joined(ways, 'or')}."
    offer = html(f'<p id="exercise-notebook">{line}</p>')
    boxes[0].parent.insert(boxes[0].parent.index(boxes[0]), offer)


def clear(app: Sphinx) -> None:
    if app.builder.format == "html":
        shutil.rmtree(colab_notebooks(app), ignore_errors=True)


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", clear)
    app.connect("doctree-resolved", offer_exercises)
    app.connect("html-page-context", offer)
