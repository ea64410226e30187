"""The files that practice on the site needs: scripts, further draws, and {exercise-progress}.

The draws are made while the chapter is read, so side by side with other chapters. They are kept
between builds until lecturelib changes, and only those that a chapter still uses are published.
"""

import shutil
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.docutils import SphinxDirective
from theme import containers, html

from lecturelib.coursework.display.markup import templates
from lecturelib.coursework.exercises.exercise import Exercise
from lecturelib.publishing.answering import all_drawn, as_json
from lecturelib.publishing.chapters import chapter_number

PARTS = templates(Path(__file__).parents[1] / "_templates")
FOLDER = "practice"  # beside the chapters' pages
SCRIPTS = {  # by what a page's metadata holds
    "exercises": ["numbers", "verdicts", "store", "draws", "tables", "fields", "exercise"],
    "shows_progress": ["store", "progress"],
}


def web_part(name: str, *arguments: Any) -> nodes.raw:
    """A macro of book/_templates/exercise.html."""
    return html(str(getattr(PARTS.get_template("exercise.html").module, name)(*arguments)))


def store(env: BuildEnvironment) -> Path:
    return Path(env.doctreedir, FOLDER, env.config.source_digest)


def draws_file(env: BuildEnvironment, exercise: Exercise) -> tuple[str, int]:
    """The address of the exercise's draws, and how many there are."""
    if not (path := next(store(env).glob(f"{exercise.id}.*.js"), None)):
        draws = all_drawn(exercise)
        path = store(env) / f"{exercise.id}.{len(draws)}.js"
        path.write_text(f"receiveDraws({as_json(exercise.id)}, {as_json(draws)});\n", "utf-8")
    env.metadata[env.docname].setdefault("practice_files", []).append(path.name)
    return f"{FOLDER}/{path.name}", int(path.suffixes[0][1:])


def drop_outdated(app: Sphinx, env: BuildEnvironment, pages: list[str]) -> None:
    store(env).mkdir(parents=True, exist_ok=True)
    for folder in set(store(env).parent.iterdir()) - {store(env)}:
        shutil.rmtree(folder)


def publish(app: Sphinx, page: str, template: str, context: dict[str, Any], _: object) -> None:
    metadata = app.env.metadata.get(page, {})
    folder = (app.outdir / page).with_name(FOLDER)
    for name in metadata.get("practice_files", []):
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(store(app.env) / name, folder / name)
    for name in [name for part in SCRIPTS if part in metadata for name in SCRIPTS[part]]:
        app.add_js_file(f"practice/{name}.js", loading_method="defer")


class Progress(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        self.env.metadata[self.env.docname]["shows_progress"] = True
        return [nodes.container(classes=["exercise-progress"])]


class ListExercises(SphinxPostTransform):
    """Only now have all the chapters been read."""

    default_priority = 199
    formats = ("html",)

    def run(self, **kwargs: Any) -> None:
        for box in containers(self.document, "exercise-progress"):
            pages = [p for p in sorted(self.env.found_docs) if "exercises" in self.env.metadata[p]]
            box.parent.replace(box, web_part("progress", list(map(self.chapter, pages))))

    def chapter(self, page: str) -> dict[str, Any]:
        return {
            "title": f"{chapter_number(page)}. {self.env.titles[page].astext()}",
            "address": self.app.builder.get_relative_uri(self.env.docname, page),
            "exercises": self.env.metadata[page]["exercises"],
        }


def setup(app: Sphinx) -> None:
    app.connect("env-before-read-docs", drop_outdated)
    app.connect("html-page-context", publish)
    app.add_directive("exercise-progress", Progress)
    app.add_post_transform(ListExercises)
