"""A chapter's exercises, and the notebook in which a student answers them.

That notebook has its own kernel, so an answer can never change a variable of the chapter.
"""

from pathlib import Path

import nbformat
from nbformat import NotebookNode, v4

from lecturelib.coursework.display.cells import answer_cell
from lecturelib.coursework.display.solution import notebook_of
from lecturelib.coursework.display.statement import Markdown, character, paragraphs, statement
from lecturelib.coursework.exercises.catalogue import chapter_exercises, moved_from
from lecturelib.coursework.exercises.running import IMPORTS
from lecturelib.coursework.keys.key import book_key
from lecturelib.coursework.practice.self_check import exercise
from lecturelib.foundations.errors import DataError

GUIDANCE = """\
Run the cell below first. Then, in the cell under each exercise, fill in your answers and run it. \
`ll.check` says whether they are right. You may add cells."""


def exercises(chapter: int) -> Markdown:
    """Show a chapter's exercises, and save a notebook to answer them in.

    The notebook, such as `03-exercises.ipynb`, goes into the working folder. One that is already
    there is kept as it is.
    """
    if not isinstance(chapter, int) or not (found := chapter_exercises(chapter)):
        raise DataError(f"There are no exercises for chapter {chapter!r}. Give a chapter's number.")
    name = save_exercises(chapter, Path()).name
    link = (
        f"**Answer these in the notebook [{name}]({name}),** which checks your answers. "
        "If it is not beside this notebook, run the cell above to make it."
    )
    return Markdown.joined(link, *(exercise(each.id) for each in found), moved_away(chapter))


def save_exercises(chapter: int, folder: Path) -> Path:
    """The chapter's notebook of exercises in this folder. It is written only if it is absent."""
    path = folder / exercises_name(chapter)
    if not path.exists():
        save_new(exercises_notebook(chapter), path)
    return path


def exercises_name(chapter: int) -> str:
    """The file name of the chapter's notebook of exercises."""
    return f"{chapter:02}-exercises.ipynb"


def exercises_notebook(chapter: int) -> NotebookNode:
    """Each exercise of the chapter, with a cell for its answers."""
    opening = paragraphs(f"# Exercises of chapter {chapter}", GUIDANCE, moved_away(chapter))
    cells = [v4.new_markdown_cell(opening), v4.new_code_cell(IMPORTS)]
    for each in chapter_exercises(chapter):
        heading = f"## {each.label}. {each.question.title}\n\n{character(each.question)}"
        cells.append(v4.new_markdown_cell(statement(book_key(each).problem, heading).text))
        cells.append(v4.new_code_cell(answer_cell(each.question)))
    return notebook_of(cells)


def moved_away(chapter: int) -> str:
    """Where to find the exercises that have this chapter's numbers but are shown in another."""
    return " ".join(
        f"Exercise {chapter}.{each.number} is in chapter {each.place[0]}, as {each.label.lower()}."
        for each in moved_from(chapter)
    )


def save_new(notebook: NotebookNode, path: Path) -> None:
    """Write the notebook, or raise FileExistsError: a student's file is never replaced."""
    text = nbformat.writes(notebook)
    with path.open("x", encoding="utf-8") as file:
        file.write(text)
