"""An exercise in two parts: the question, which students get, and what marks it."""

from dataclasses import astuple, dataclass, replace
from functools import cached_property
from hashlib import sha256

from lecturelib.coursework.exercises.answers import Answer
from lecturelib.coursework.exercises.running import assigned_names, is_hidden, used_names

KINDS = {
    "paper": "On paper",
    "proof": "Proof",
    "function": "Write the function",
    "analysis": "Analysis",
    "interpretation": "Interpretation",
    "choice": "Multiple choice",
    "mistake": "Spot the mistake",
}
DIFFICULTIES = ("easy", "medium", "hard")


@dataclass(frozen=True)
class Block:
    """A piece of a worked solution: `prose`, `code`, or `extra` code that is not in the key."""

    role: str
    text: str


@dataclass(frozen=True)
class Mistake:
    """A usual mistake: what to tell the student, and code that sets the answers it gives."""

    message: str
    code: str


@dataclass(frozen=True)
class Question:
    """All that a student may see of an exercise."""

    id: str
    title: str
    kind: str
    difficulty: str
    statement: str
    hint: str
    answers: tuple[Answer, ...]
    data_code: str = ""
    figure_code: str = ""
    figure_text: str = ""

    @property
    def given_names(self) -> list[str]:
        """The data that the student gets."""
        return [name for name in assigned_names(self.data_code) if not is_hidden(name)]

    @property
    def is_personal(self) -> bool:
        """Whether each student gets other data."""
        return "draw" in used_names(self.data_code)

    @property
    def judged(self) -> list[Answer]:
        """The answers that have a key, which are all but the written ones."""
        return [each for each in self.answers if each.kind != "text"]

    @property
    def has_function(self) -> bool:
        """Whether it asks for a Python function."""
        return any(each.kind == "function" for each in self.answers)

    @property
    def asked(self) -> str:
        """A fingerprint of what to hand in: the names, precisions, options and trial calls."""
        return digest(ascii([astuple(answer) for answer in self.answers]))


@dataclass(frozen=True)
class Exercise:
    """A question with its solution. The dictionaries go by the answers' names."""

    question: Question
    solution: tuple[Block, ...]
    mistakes: tuple[Mistake, ...]
    right_letters: dict[str, str]
    reasons: dict[str, dict[str, str]]  # by the options' letters
    rubrics: dict[str, str]
    number: int
    chapter: int | None  # None for a teacher's private exercise
    moved_to: tuple[int, int] | None = None  # the chapter and number under which the book shows it
    replaces: str = ""  # the id of an exercise that the book no longer shows
    kept_revision: str = ""  # its revision before an edit that changed no mark
    practice_code: str = ""  # Data's code for practice draws, where it differs
    added_reasons: frozenset[str] = frozenset()  # written after the exercise was first set
    paper_statement: tuple[Block, ...] = ()  # what an exam prints in place of the statement
    paper_answers: tuple[str, ...] = ()  # those that an exam asks for, if not all

    @property
    def id(self) -> str:
        """The file's name, which never changes."""
        return self.question.id

    @property
    def place(self) -> tuple[int | None, int]:
        """The chapter that shows it, and its number there."""
        return self.moved_to or (self.chapter, self.number)

    @property
    def label(self) -> str:
        """What the book calls it."""
        return "Exercise {}.{}".format(*self.place)

    @cached_property
    def key_code(self) -> str:
        """The solution's code that computes the answers."""
        return code_of(self.solution)

    @cached_property
    def revision(self) -> str:
        """Changes with anything that could change a mark, and with nothing else."""
        asked = astuple(replace(self.question, title="", hint="", kind="", difficulty=""))
        marking = self.key_code, [each.code for each in self.mistakes], self.right_letters
        # The reasons are here so that nobody can find the right letters by trying each.
        reasons = {
            name: tuple("" if reason in self.added_reasons else reason for reason in each.values())
            for name, each in self.reasons.items()
        }
        return self.kept_revision or digest(ascii((asked, marking, reasons)))


def code_of(blocks: tuple[Block, ...]) -> str:
    """The code of these blocks, without the `extra` ones."""
    return "\n".join(block.text for block in blocks if block.role == "code")


def prose_of(blocks: tuple[Block, ...]) -> str:
    """The prose of these blocks."""
    return "\n\n".join(block.text for block in blocks if block.role == "prose")


def digest(text: str) -> str:
    """A short fingerprint of a text."""
    return sha256(text.encode()).hexdigest()[:12]
