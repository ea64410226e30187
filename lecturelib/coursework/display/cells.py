"""The code of the cell that a student answers in."""

from lecturelib.coursework.display.statement import paragraphs
from lecturelib.coursework.exercises.answers import Answer
from lecturelib.coursework.exercises.exercise import Question

LONGEST_LINE = 88


def answer_cell(question: Question, draw: int = 0) -> str:
    """The data, the blanks and the self-check, for the book's data or a fresh draw."""
    options = [f"draw={draw}"] if draw else []
    data, check = taking(question, "ll", *options), handing_in(question, "ll.check", *options)
    return paragraphs(data, blanks(question), check)


def taking(question: Question, source: str, *options: str) -> str:
    """The line that fetches the data, if there are any."""
    names, arguments = ", ".join(question.given_names), ", ".join([f'"{question.id}"', *options])
    return f"{names} = {source}.given({arguments})" if names else ""


def blanks(question: Question) -> str:
    """A blank to fill in for each answer."""
    return "\n".join(map(_blank, question.answers)).strip()


def handing_in(question: Question, function: str, *options: str) -> str:
    """The call that takes the answers."""
    answers = [f"{each.name}={each.name}" for each in question.answers]
    return bracketed(f"{function}(", [f'"{question.id}"', *options, *answers], ")")


def bracketed(opening: str, items: list[str], closing: str) -> str:
    """The items between brackets: on one line if they fit, and otherwise each on its own."""
    line = f"{opening}{', '.join(items)}{closing}"
    if len(line) <= LONGEST_LINE:
        return line
    return "\n".join([opening, *(f"    {item}," for item in items), closing])


def _blank(answer: Answer) -> str:
    if answer.kind == "function":
        return f"def {answer.name}({answer.parameters}):\n    ...\n"
    if answer.kind == "text":
        return f'{answer.name} = r"""\n\n"""'
    empty = '""' if answer.kind in ("choice", "word") else "..."
    return f"{answer.name} = {empty}  # {answer.request}"
