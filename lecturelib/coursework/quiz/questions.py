"""One draw of an exercise as questions: a cloze for what Moodle marks, an essay for the rest.

Moodle draws each question of a quiz by itself. So an essay that belongs to a cloze has no numbers
of its own, and points to the question before it.
"""

import re
from base64 import b64decode
from html import escape
from urllib.parse import quote

from lecturelib.coursework.display.markup import block
from lecturelib.coursework.display.solution import full_answer, solution
from lecturelib.coursework.display.statement import data_tables, hint, joined, paragraphs, task
from lecturelib.coursework.exercises.exercise import Exercise
from lecturelib.coursework.keys.key import Key
from lecturelib.coursework.keys.problem import Problem
from lecturelib.coursework.quiz.boxes import answer_boxes
from lecturelib.coursework.quiz.moodle_xml import Text, inert, question

EMBEDDED = re.compile(r'(?<=src=")data:image/png;base64,([^"]+)')
TYPING = "<p><small>Type numbers like -0.25 or 1.5e-6, with a point for the decimals.</small></p>"


def variant(key: Key, name: str, hinted: bool) -> bytes:
    """The question that holds the statement: an essay if every answer is written."""
    exercise, answers = key.exercise, key.exercise.question.judged
    statement, files = _statement(key.problem)
    asking = answer_boxes(key, answers)
    if any(each.is_computed and each.kind != "word" for each in answers):
        asking += TYPING
    if exercise.rubrics:
        asking += _request(exercise, "in the next question" if answers else "below")
    if hinted:
        asking += f"<details><summary>Hint</summary>{inert(block(hint(key.problem)))}</details>"
    text, worked = Text(statement + asking, files), Text(inert(solution(key)))
    if answers:
        return question("cloze", name, questiontext=text, generalfeedback=worked)
    return question(
        "essay", name, questiontext=text, generalfeedback=worked, graderinfo=_rubric(exercise)
    )


def written_part(exercise: Exercise) -> bytes:
    """The essay that follows an exercise's cloze."""
    title, rubric = exercise.question.title, _rubric(exercise)
    text = Text(_title(f"{title}, continued") + _request(exercise, "for the question before this"))
    name = f"{title}, written part"
    return question("essay", name, questiontext=text, generalfeedback=rubric, graderinfo=rubric)


def description(name: str, lines: list[str]) -> bytes:
    """Plain text that asks nothing."""
    text = Text(inert(f"<p>{'<br>'.join(map(escape, lines))}</p>"))
    return question("description", name, questiontext=text)


def _statement(problem: Problem) -> tuple[str, dict[str, bytes]]:
    """The task's HTML, and its figures and data as files."""
    files: dict[str, bytes] = {}

    def attach(name: str, content: bytes) -> str:
        files[name] = content
        return f"@@PLUGINFILE@@/{quote(name)}"

    html = EMBEDDED.sub(
        lambda figure: attach(f"figure{len(files) + 1}.png", b64decode(figure[1])),
        block(task(problem)),
    )
    html = html.replace("<img ", '<img class="img-fluid" ')
    html = html.replace('<table class="table">', '<table class="table table-sm w-auto">')
    for name, table in data_tables(problem).items():
        link = attach(f"{name}.csv", table.to_csv(index=False, lineterminator="\n").encode())
        html += f'<p>Data: <a href="{link}">{name}.csv</a>, rows 0 to {len(table) - 1}</p>'
    return _title(problem.question.title) + inert(html), files


def _title(title: str) -> str:
    return f"<p><strong>{inert(escape(title))}</strong></p>"


def _request(exercise: Exercise, where: str) -> str:
    names = joined([f"<code>{name}</code>" for name in exercise.rubrics])
    return f"<p>Give {names} in your own words, {where}.</p>"


def _rubric(exercise: Exercise) -> Text:
    rubrics = paragraphs(*(full_answer(exercise, name) for name in exercise.rubrics))
    return Text(inert(block(rubrics)))
