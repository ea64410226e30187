"""The student's and the teacher's notebook for an assignment."""

from pprint import pformat

from nbformat import NotebookNode, v4

from lecturelib.coursework.display.cells import blanks, handing_in, taking
from lecturelib.coursework.display.solution import SHORT_NUMBERS, notebook_of, worked_cells
from lecturelib.coursework.display.statement import character, counted, paragraphs, statement
from lecturelib.coursework.exercises.running import IMPORTS
from lecturelib.coursework.files import naming
from lecturelib.coursework.homework.assignment import Assignment, Item
from lecturelib.coursework.homework.session import briefing
from lecturelib.coursework.keys.key import Key
from lecturelib.coursework.repository import installing
from lecturelib.foundations.markdown import literal

TEACHER = "teacher"
CARRY_ON = "raises-exception"  # Run All goes on after an error in a cell with this tag
FOR_STUDENTS = """\
1. Type your student id between the quotes below, then run every cell. The questions appear, with \
data that are yours alone.
2. Put your work and your answers in the cell under each question, above its `homework.record` \
line, and run it. You may add cells.
3. Before you hand in, choose *Restart Kernel and Run All Cells* (on Colab, *Restart session and \
run all*), see that every answer says "recorded" and shows your id, and **save**. An error can \
stop the cells below it from running. Hand in this `.ipynb` file with its outputs, since only \
those are marked.

Keep all your digits until the last step. More digits than a question asks for do no harm."""
FOR_TEACHERS = f"""\
**This notebook holds the solutions. Do not hand it out.** To see a student's data and key, type \
their id below and run every cell. Numbers in the prose stay those of the id "{TEACHER}"."""


def notebooks(assignment: Assignment, source: str = "") -> dict[str, NotebookNode]:
    """The two notebooks, by whom they are for. They install a missing lecturelib from `source`."""
    setup = _setup(assignment, source)
    questions, solutions = [], [_fixed_cell(SHORT_NUMBERS)]
    for number, item in enumerate(assignment.items, start=1):
        with naming(item.exercise.id):
            key = assignment.key(item.exercise, TEACHER)
            statement(key.problem, "")  # a fault in it should stop the teacher, not the class
            questions += [*_question(number, item), _blank_answer(key)]
            solutions += [*_question(number, item), *_solution(key)]
    return {
        "student": _notebook([*_opening(assignment, FOR_STUDENTS, ""), setup, *questions]),
        "teacher": _notebook([*_opening(assignment, FOR_TEACHERS, TEACHER), setup, *solutions]),
    }


def _notebook(cells: list[NotebookNode]) -> NotebookNode:
    numbered = [NotebookNode(cell, id=f"cell-{number}") for number, cell in enumerate(cells)]
    return notebook_of(numbered)


def _opening(assignment: Assignment, guidance: str, student: str) -> list[NotebookNode]:
    facts = ", ".join(filter(None, [literal(assignment.term), counted(assignment.points)]))
    due = f"**Due:** {literal(assignment.due)}" if assignment.due else ""
    instructions = "  \n".join(map(str.strip, literal(assignment.instructions).splitlines()))
    text = paragraphs(f"# {literal(assignment.title)}", facts, due, instructions, "---", guidance)
    return [v4.new_markdown_cell(text), v4.new_code_cell(f'STUDENT_ID = "{student}"')]


def _setup(assignment: Assignment, source: str) -> NotebookNode:
    carried = pformat(briefing(assignment), width=96, sort_dicts=False)
    code = paragraphs(
        installing(source), IMPORTS, f"homework = ll.Homework(STUDENT_ID,\n{carried})"
    )
    return _fixed_cell(f"# Run this cell as it is.\n{code}")


def _question(number: int, item: Item) -> list[NotebookNode]:
    question = item.exercise.question
    heading = f"## {number}. {question.title}\n\n{character(question)}, {counted(item.points)}"
    return [v4.new_markdown_cell(heading), _fixed_cell(f'homework.exercise("{question.id}")')]


def _fixed_cell(code: str) -> NotebookNode:
    folded = {"source_hidden": "\n" in code}
    return v4.new_code_cell(code, metadata={"editable": False, "jupyter": folded})


def _blank_answer(key: Key) -> NotebookNode:
    question = key.problem.question
    parts = taking(question, "homework"), blanks(question), handing_in(question, "homework.record")
    return v4.new_code_cell(paragraphs(*parts), metadata={"tags": [CARRY_ON]})


def _solution(key: Key) -> list[NotebookNode]:
    """The key's code runs again before recording, in case an `extra` block has reused a name."""
    exercise, question = key.exercise, key.exercise.question
    data = taking(question, "homework")
    worded = exercise.right_letters | dict.fromkeys(exercise.rubrics, "See the solution above.")
    answers = "\n".join(f'{name} = "{text}"' for name, text in worded.items())
    has_extras = any(block.role == "extra" for block in exercise.solution)
    again = paragraphs(data, exercise.key_code) if has_extras else ""
    closing = paragraphs(again, answers, handing_in(question, "homework.record"))
    opening = [v4.new_code_cell(data)] if data else []
    return [*opening, *worked_cells(key), v4.new_code_cell(closing)]
