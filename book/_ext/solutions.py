"""Write a page of worked solutions for each chapter, from the exercise bank.

The setting `withheld_solutions` lists exercises and chapters whose solutions are never written,
and so reach neither the site, nor its search index, nor its downloads.
"""

from pathlib import Path

import jupytext
from nbformat import NotebookNode, v4
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError
from sphinx.util.matching import Matcher

from lecturelib.coursework.display.cells import taking
from lecturelib.coursework.display.solution import SHORT_NUMBERS, notebook_of, worked_cells
from lecturelib.coursework.display.statement import choices, paragraphs, task
from lecturelib.coursework.exercises.catalogue import chapter_exercises, find
from lecturelib.coursework.exercises.exercise import Exercise
from lecturelib.coursework.exercises.running import IMPORTS
from lecturelib.coursework.keys.key import Key, book_key
from lecturelib.foundations.errors import DataError

SETUP = f"""{IMPORTS}

{SHORT_NUMBERS}
ll.plots.use_style()"""


def is_withheld(exercise: Exercise, config: Config) -> bool:
    """A successor is withheld with the exercise that it replaces, whose method it shares."""
    names = {exercise.id, exercise.replaces, exercise.chapter, exercise.place[0]}
    return bool(names & set(config.withheld_solutions))


def require_known(config: Config) -> None:
    """A mistyped entry would publish the solution that it was meant to hide."""
    if not isinstance(config.withheld_solutions, list):
        raise ConfigError("withheld_solutions is a list, such as [vitamin-d-line, 4].")
    for entry in config.withheld_solutions:
        try:
            if not (isinstance(entry, int) and chapter_exercises(entry)):
                find(str(entry))
        except DataError as error:
            raise ConfigError(f"withheld_solutions: {error}") from error


def question_box(key: Key) -> str:
    body = paragraphs(task(key.problem), choices(key.problem), f"Its id is `{key.exercise.id}`.")
    return f"````{{admonition}} The question\n:class: dropdown\n\n{body}\n````"


def solution_cells(exercise: Exercise, chapter: Path) -> list[NotebookNode]:
    key = book_key(exercise)
    heading = f"(solution-{exercise.id})=\n## {exercise.label}. {exercise.question.title}"
    data = [v4.new_code_cell(code) for code in [taking(exercise.question, "ll")] if code]
    back = f"[Back to {exercise.label.lower()}](../chapters/{chapter.name}#{exercise.id})"
    opening = v4.new_markdown_cell(paragraphs(heading, question_box(key)))
    return [opening, *data, *worked_cells(key), v4.new_markdown_cell(back)]


def page_text(chapter: Path, config: Config) -> str:
    number = int(chapter.name[:2])
    exercises = chapter_exercises(number)
    shown = [each for each in exercises if not is_withheld(each, config)]
    opening = paragraphs(
        f"# Solutions to chapter {number}",
        f"These go with the exercises of [](../chapters/{chapter.name}).",
        "Your teacher has kept some solutions back." if shown != exercises else "",
    )
    setup = v4.new_code_cell(SETUP, metadata={"tags": ["remove-cell"]})
    cells = [v4.new_markdown_cell(opening), setup]
    cells += [cell for exercise in shown for cell in solution_cells(exercise, chapter)]
    return str(jupytext.writes(notebook_of(cells), "md:myst"))


def pages(app: Sphinx) -> dict[Path, Path]:
    """Each chapter's file, and that of its solutions."""
    book = Path(app.srcdir, "book")
    return {each: book / "solutions" / each.name for each in book.glob("chapters/[0-9][0-9]-*.md")}


def reserve_pages(app: Sphinx, config: Config) -> None:
    """The pages must exist before the table of contents is read."""
    folder, wanted = Path(app.srcdir, "book", "solutions"), set(pages(app).values())
    folder.mkdir(exist_ok=True)
    present = set(folder.glob("[0-9][0-9]-*.md"))
    for page in present - wanted:
        page.unlink()
    for page in wanted - present:
        page.touch()


def write_pages(app: Sphinx, config: Config) -> None:
    """A chapter that the table of contents leaves out loses its solutions too."""
    require_known(config)
    is_excluded = Matcher(config.exclude_patterns)
    for chapter, page in pages(app).items():
        names = [each.relative_to(app.srcdir).as_posix() for each in (chapter, page)]
        if any(map(is_excluded, names)):
            config.exclude_patterns.append(names[1])
        elif (text := page_text(chapter, config)) != page.read_text(encoding="utf-8"):
            page.write_text(text, encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.add_config_value("withheld_solutions", [], "env")
    app.connect("config-inited", reserve_pages, priority=800)
    app.connect("config-inited", write_pages, priority=950)  # the contents are read at 900
