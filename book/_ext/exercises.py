"""Put a chapter's exercises, from the bank, in the place of its cell tagged `exercises`.

On the site each has boxes for its answers, and in print a line that says what to give. An exercise
whose solution is withheld has no boxes, and nothing that is made from its key.
"""

from collections.abc import Iterator
from typing import Any

from docutils import nodes
from docutils.utils import new_document
from myst_parser.parsers.sphinx_ import MystParser
from practice import draws_file, web_part
from solutions import is_withheld
from sphinx.addnodes import only, pending_xref
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from theme import containers, html

from lecturelib.coursework.display.statement import choices, heading, hint, requests, task
from lecturelib.coursework.exercises.catalogue import chapter_exercises
from lecturelib.coursework.exercises.exercise import Exercise
from lecturelib.coursework.keys.key import Key, book_key
from lecturelib.coursework.keys.problem import Problem
from lecturelib.coursework.practice.notebook import moved_away
from lecturelib.publishing.answering import as_json, fields, has_draws, tables, verdicts
from lecturelib.publishing.chapters import chapter_number


def swappable(name: str, parts: list[nodes.Element]) -> list[nodes.Element]:
    """Text that another draw replaces."""
    return [html(f'<div class="{name}-text">'), *parts, html("</div>")]


def solution_link(exercise: Exercise, page: str) -> nodes.paragraph:
    text = nodes.inline("", f"Solution to {exercise.label.lower()}")
    target = {"reftarget": f"solution-{exercise.id}", "refdomain": "std", "reftype": "ref"}
    link = pending_xref("", text, refdoc=page, refexplicit=True, refwarn=True, **target)
    return nodes.paragraph("", "", link, classes=["solution-link"])


class ShowExercises(SphinxTransform):
    default_priority = 200  # before Sphinx curls the quotes, and collects the maths and figures

    def apply(self, **kwargs: Any) -> None:
        chapter = chapter_number(self.env.docname)
        for cell in containers(self.document, "tag_exercises"):
            if chapter:
                boxes = [node for each in chapter_exercises(chapter) for node in self.box(each)]
                ending = web_part("ending", "book/progress" in self.env.found_docs)
                closing = [*self.parsed(moved_away(chapter)), ending]
                cell.parent.replace(cell, [*boxes, *closing])

    def box(self, exercise: Exercise) -> list[nodes.Element]:
        """The exercise, under a target that lets any page link to it by its id."""
        title, metadata = exercise.question.title, self.env.metadata[self.env.docname]
        number = "{}.{}".format(*exercise.place)
        metadata.setdefault("exercises", []).append((exercise.id, number, title))
        metadata.setdefault("myst_slugs", {})[exercise.id] = (0, exercise.id, title)
        target = nodes.target(ids=list(filter(None, [exercise.id, exercise.replaces])))
        return [target, nodes.container("", *self.parts(exercise), classes=["exercise"])]

    def parts(self, exercise: Exercise) -> Iterator[nodes.Node]:
        key, withheld = book_key(exercise), is_withheld(exercise, self.config)
        yield from self.parsed(heading(exercise))
        yield from swappable("task", self.parsed(task(key.problem)))
        asked = self.asked(key.problem)
        yield from asked if withheld else [only("", *asked, expr="not html")]
        yield from self.answering(key, withheld)
        nudge = swappable("hint", self.parsed(hint(key.problem)))
        yield nodes.admonition("", nodes.title("", "Hint"), *nudge, classes=["dropdown"])
        if not withheld and has_draws(exercise):
            yield web_part("worked", exercise.id)
        solutions = self.env.docname.replace("chapters", "solutions")
        if not withheld and solutions in self.env.found_docs:
            yield solution_link(exercise, self.env.docname)

    def asked(self, problem: Problem) -> list[nodes.Element]:
        """The options and what to give, for where there are no boxes."""
        parts = self.parsed(choices(problem))
        for part in parts:
            part["classes"].append("options")
        if any(answer.is_computed for answer in problem.question.answers):
            parts += self.parsed(requests(problem.question))
        return parts

    def answering(self, key: Key, withheld: bool) -> Iterator[nodes.raw]:
        """The form, and what its script needs for the book's data."""
        exercise, data = key.exercise, tables(key.problem)
        needs_python = exercise.question.has_function
        if needs_python or exercise.question.kind == "analysis":
            yield web_part("software", needs_python, bool(data))
        is_repeatable = has_draws(exercise) and not withheld
        address, draws = draws_file(self.env, exercise) if is_repeatable else (None, 0)
        boxes, said = ("", None) if withheld else (fields(key), verdicts(key))
        is_self_marked = withheld or needs_python or not exercise.question.judged
        yield web_part("form", boxes, draws, is_self_marked, withheld)
        lookup = {"id": exercise.id, "address": address, "tables": data, "verdicts": said}
        yield html(f'<script type="application/json">{as_json(lookup)}</script>')

    def parsed(self, markdown: str) -> list[nodes.Element]:
        document = new_document(self.document["source"], self.document.settings)
        MystParser().parse(markdown, document)
        return [part for part in document.children if isinstance(part, nodes.Element)]


def ask_for_mathjax(app: Sphinx, doctree: nodes.document) -> None:
    """Sphinx cannot see the maths in options and in other draws."""
    if "exercises" in app.env.metadata[app.env.docname]:
        app.env.domaindata["math"]["has_equations"][app.env.docname] = True


def setup(app: Sphinx) -> None:
    app.add_transform(ShowExercises)
    app.connect("doctree-read", ask_for_mathjax, priority=900)
