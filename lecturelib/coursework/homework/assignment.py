"""An assignment: a title, and exercises with their points."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from lecturelib.coursework.exercises.catalogue import find
from lecturelib.coursework.exercises.exercise import Exercise
from lecturelib.coursework.exercises.sections import one_line
from lecturelib.coursework.files import naming, read_settings, read_text
from lecturelib.coursework.homework.dealer import NO_POOL, Dealer
from lecturelib.coursework.homework.trial import Trial, try_out
from lecturelib.coursework.keys.key import Key
from lecturelib.foundations.errors import DataError, require_choice, unknown

FORMAT = 1
READY_MADE = Path(__file__).with_name("ready_made")
OPTIONAL = ["format", "term", "private", "instructions", "due", "hints"]
SWITCH = {"true": True, "false": False, "yes": True, "no": False}


@dataclass(frozen=True)
class Item:
    """An exercise as it is set. Its answers share its points equally."""

    exercise: Exercise
    points: float

    @property
    def share(self) -> float:
        """The points for each answer."""
        return self.points / len(self.exercise.question.answers)


@dataclass(frozen=True)
class Assignment:
    """Students' data depend on the `name`, which is that of the file, and on the `term`."""

    name: str
    title: str
    term: str
    items: tuple[Item, ...]
    instructions: str = ""  # plain text, which may have several lines
    due: str = ""  # as the teacher wrote it
    hints: bool = True

    @property
    def points(self) -> float:
        """The most that a student can earn."""
        return round(sum(item.points for item in self.items), 2)

    @property
    def dealer(self) -> Dealer:
        """What deals out its data."""
        return Dealer(self.name, self.term)

    @cached_property
    def trials(self) -> dict[str, Trial]:
        """What trying each private exercise shows, by its id."""
        trials = {}
        for exercise in (item.exercise for item in self.items if item.exercise.chapter is None):
            with naming(exercise.id):
                trials[exercise.id] = try_out(exercise, self.dealer)
        return trials

    def key(self, exercise: Exercise, student: str) -> Key:
        """A student's data and key in a notebook that is set now."""
        trial = self.trials.get(exercise.id)
        return self.dealer.key(exercise, student, trial.pool if trial else NO_POOL)


def ready_made_names() -> list[str]:
    """The assignments that come with the course."""
    return sorted(path.stem for path in READY_MADE.glob("*.yaml"))


def term_phrase(term: str) -> str:
    """A term as messages name it."""
    return f"the term '{term}'" if term else "no term"


def term_advice(term: str) -> str:
    """How to grade with this term."""
    return f'grade with --term "{term}"'


def read_assignment(source: str, term: str | None = None) -> Assignment:
    """A ready-made assignment by its name, or a YAML file. `term` overrides the file's."""
    path = READY_MADE / f"{source}.yaml" if source in ready_made_names() else Path(source)
    if not path.is_file():
        raise DataError(f"{unknown('assignment', source, ready_made_names())} Or give a YAML file.")
    with naming(path):
        settings = read_settings(read_text(path), ["title", "exercises"], OPTIONAL)
        if settings.get("format", str(FORMAT)) != str(FORMAT):
            raise DataError(f"This lecturelib reads only format {FORMAT}. Install a newer one.")
        private = _private_folder(path, one_line(_text(settings, "private")))
        return Assignment(
            name=path.stem,
            title=one_line(_text(settings, "title")),
            term=one_line(_text(settings, "term") if term is None else term),
            items=_items(settings["exercises"], private),
            instructions=_text(settings, "instructions"),
            due=one_line(_text(settings, "due")),
            hints=_switch(settings, "hints"),
        )


def _text(settings: dict[str, object], name: str) -> str:
    value = settings.get(name, "")
    if not isinstance(value, str):
        raise DataError(f"The setting '{name}' is text. Put it in quotes, or below '{name}: |'.")
    return value.strip()


def _switch(settings: dict[str, object], name: str) -> bool:
    value = str(settings.get(name, "true")).lower()
    require_choice(f"value of '{name}'", value, list(SWITCH))
    return SWITCH[value]


def _private_folder(path: Path, folder: str) -> Path | None:
    if not folder:
        return None
    private = path.parent / Path(folder).expanduser()
    if not private.is_dir():
        raise DataError(f"There is no folder '{private}' of private exercises.")
    return private


def _items(listed: object, private: Path | None) -> tuple[Item, ...]:
    if not isinstance(listed, dict):
        raise DataError("Under 'exercises', indent a line for each, such as 'vitamin-d-line: 2'.")
    return tuple(Item(find(name, private), _points(name, each)) for name, each in listed.items())


def _points(name: str, text: object) -> float:
    if not re.fullmatch(r"\d{1,4}(\.\d\d?)?", str(text)) or float(str(text)) == 0:
        raise DataError(f"'{name}' needs points above zero, such as 2 or 1.5, not '{text}'.")
    return float(str(text))
