"""An exercise file becomes an `Exercise`, or an error that says what to mend."""

import keyword
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from lecturelib.coursework.exercises.answers import LETTERS, Answer
from lecturelib.coursework.exercises.exercise import (
    DIFFICULTIES,
    KINDS,
    Exercise,
    Mistake,
    Question,
    code_of,
)
from lecturelib.coursework.exercises.running import (
    LIBRARIES,
    assigned_names,
    parameters_of,
    with_lines_of,
)
from lecturelib.coursework.exercises.sections import (
    Option,
    one_line,
    split_blocks,
    split_front_matter,
    split_options,
    split_sections,
)
from lecturelib.coursework.files import naming, read_settings, read_text
from lecturelib.foundations.errors import DataError, require_choice

SETTINGS = ["title", "kind", "difficulty", "answers"]
BANK_SETTINGS = ["number", "moved_to", "replaces", "keeps_revision"]
SECTIONS = ["Statement", "Data", "Practice", "Figure", "Hint", "Solution", "Mistakes", "On paper"]
OWN_SECTION = {"choice": "Choices", "function": "Calls", "text": "Rubric"}
ID_PATTERN = r"[a-z][a-z0-9]*(-[a-z0-9]+)*"


def read_exercise(path: Path, chapter: int | None = None) -> Exercise:
    """The exercise in a Markdown file."""
    with naming(path):
        if not re.fullmatch(ID_PATTERN, path.stem):
            raise DataError("Name the file in lower case with hyphens, such as slope-by-hand.md.")
        front_matter, body = split_front_matter(read_text(path))
        settings = read_settings(front_matter, SETTINGS, optional=["on_paper", *BANK_SETTINGS])
        try:
            return _exercise(path.stem, chapter, settings, split_sections(body))
        except SyntaxError as error:
            raise DataError(f"This is not Python ({error.msg}): {error.text}") from error


def _exercise(
    name: str, chapter: int | None, settings: dict[str, Any], sections: dict[str, str]
) -> Exercise:
    answers = _answers(settings["answers"])
    _require_sections(sections, answers)
    own = {a.name: sections[_heading(a)] for a in answers if a.kind in OWN_SECTION}
    options = {a.name: _options(own[a.name]) for a in answers if a.kind == "choice"}
    solution = split_blocks(sections["Solution"])
    answers = [_completed(each, own.get(each.name, ""), code_of(solution)) for each in answers]
    if not str(number := settings.get("number", 0)).isdecimal():
        raise DataError("'number' is the exercise's place in its chapter: 1, 2, 3 and so on.")
    question = _question(name, settings, sections, answers)
    practice = code_of(split_blocks(sections.get("Practice", "")))
    return Exercise(
        question=question,
        solution=solution,
        mistakes=_mistakes(sections.get("Mistakes", ""), answers),
        right_letters={name: _ticked(each) for name, each in options.items()},
        reasons={name: {o.letter: o.reason for o in each} for name, each in options.items()},
        rubrics={a.name: own[a.name] for a in answers if a.kind == "text"},
        number=int(number),
        chapter=chapter,
        moved_to=_place(str(settings["moved_to"])) if "moved_to" in settings else None,
        replaces=str(settings.get("replaces", "")),
        kept_revision=str(settings.get("keeps_revision", "")),
        practice_code=with_lines_of(practice, question.data_code) if practice else "",
        added_reasons=frozenset(o.reason for each in options.values() for o in each if o.added),
        paper_statement=split_blocks(sections.get("On paper", "")),
        paper_answers=_paper_answers(settings.get("on_paper", []), answers),
    )


def _paper_answers(listed: Any, answers: list[Answer]) -> tuple[str, ...]:
    names = [name.strip() for name in listed.split(",")] if isinstance(listed, str) else listed
    for name in names:
        require_choice("answer under 'on_paper'", str(name), [each.name for each in answers])
    return tuple(names)


def _place(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d+)\.(\d+)", text)):
        raise DataError("'moved_to' is a chapter and a number in it, such as 19.3.")
    return int(match[1]), int(match[2])


def _question(
    name: str, settings: dict[str, Any], sections: dict[str, str], answers: list[Answer]
) -> Question:
    require_choice("kind", settings["kind"], list(KINDS))
    require_choice("difficulty", settings["difficulty"], DIFFICULTIES)
    data_code = code_of(split_blocks(sections.get("Data", "")))
    if clash := {each.name for each in answers} & set(assigned_names(data_code)):
        raise DataError(f"'{min(clash)}' is the name of both an answer and the data.")
    figure = split_blocks(sections.get("Figure", ""))
    if figure and [block.role for block in figure] != ["prose", "code"]:
        raise DataError("Figure holds a description of the picture, then one ```python block.")
    return Question(
        id=name,
        title=one_line(str(settings["title"])),
        kind=settings["kind"],
        difficulty=settings["difficulty"],
        statement=sections["Statement"],
        hint=sections["Hint"],
        answers=tuple(answers),
        data_code=data_code,
        figure_code=code_of(figure),
        figure_text=one_line(figure[0].text) if figure else "",
    )


def _answers(listed: object) -> list[Answer]:
    if not isinstance(listed, dict) or not listed:
        raise DataError("Under 'answers', give each its own line, such as 'slope: 2 decimals'.")
    return [_answer(str(name), str(wanted)) for name, wanted in listed.items()]


def _answer(name: str, wanted: str) -> Answer:
    if not name.isidentifier() or keyword.iskeyword(name) or name in [*LIBRARIES, "homework"]:
        raise DataError(f"'{name}' cannot name an answer: choose another Python variable name.")
    if match := re.fullmatch(r"(\d) decimals?", wanted):
        return Answer(name, "decimals", int(match[1]))
    if match := re.fullmatch(r"([2-9]) significant( digits)?", wanted):
        return Answer(name, "significant", int(match[1]))
    kinds = ["2 decimals", "3 significant", "exact", "word", *OWN_SECTION]
    require_choice("sort of answer", wanted, kinds)
    return Answer(name, wanted)  # type: ignore[arg-type]


def _heading(answer: Answer) -> str:
    return f"{OWN_SECTION[answer.kind]}: {answer.name}"


def _require_sections(sections: dict[str, str], answers: list[Answer]) -> None:
    own = [_heading(each) for each in answers if each.kind in OWN_SECTION]
    for heading in sections:
        require_choice("section", heading, SECTIONS + own)
    for heading in ["Statement", "Hint", "Solution", *own]:
        if not sections.get(heading):
            raise DataError(f"The section '## {heading}' is missing or empty.")


def _completed(answer: Answer, own_section: str, key_code: str) -> Answer:
    """The answer with what its own section and the solution say about it."""
    if answer.kind == "choice":
        options = _options(own_section)
        texts = tuple(each.text for each in options)
        return replace(answer, options=texts, several=len(_ticked(options)) > 1)
    if answer.kind == "function":
        calls = tuple(filter(str.strip, code_of(split_blocks(own_section)).split("\n")))
        parameters = parameters_of(answer.name, key_code)
        if not calls or parameters is None:
            raise DataError(f"Define '{answer.name}' in Solution, and call it in Calls.")
        return replace(answer, calls=calls, parameters=parameters)
    if answer.kind != "text" and answer.name not in assigned_names(key_code):
        raise DataError(f"No unindented line of the solution's code sets '{answer.name}'.")
    return answer


def _options(text: str) -> list[Option]:
    options = split_options(text)
    if not 2 <= len(options) <= len(LETTERS) or not _ticked(options):
        raise DataError(f"Give 2 to {len(LETTERS)} options, and tick the right one: '- [x] '.")
    for option in options:
        if not option.right and not option.reason:
            raise DataError(f"Say why this is wrong, on a line that starts with >: {option.text}")
    return options


def _ticked(options: list[Option]) -> str:
    return "".join(each.letter for each in options if each.right)


def _mistakes(text: str, answers: list[Answer]) -> tuple[Mistake, ...]:
    blocks = split_blocks(text)
    if [block.role for block in blocks] != ["prose", "code"] * (len(blocks) // 2):
        raise DataError("Each mistake is a message followed by one ```python block.")
    pairs = zip(blocks[::2], blocks[1::2], strict=True)
    mistakes = tuple(Mistake(one_line(message.text), code.text) for message, code in pairs)
    computed = {each.name for each in answers if each.is_computed}
    for mistake in mistakes:
        if not computed & set(assigned_names(mistake.code)):
            raise DataError(f"The code of this mistake sets no answer: {mistake.message}")
    return mistakes
