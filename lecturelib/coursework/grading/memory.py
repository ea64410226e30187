"""What a results folder has been given, kept so that a later run loses no mark."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from lecturelib.coursework.files import read_stored, read_text, write_stored
from lecturelib.coursework.grading.inbox.senders import sender_of
from lecturelib.coursework.grading.inbox.submission import Submission
from lecturelib.coursework.homework.assignment import Assignment, term_advice, term_phrase
from lecturelib.coursework.homework.record import Record
from lecturelib.foundations.errors import DataError, require_choice

MEMORY = "received.json"
FORMAT = 1
OLD_LABEL = ".assignment"  # all that 0.1.0 and 0.2.0 kept: the assignment and the term


@dataclass
class Memory:
    """The files' answers, and the teacher's decisions. The fields are the stored format."""

    assignment: str
    term: str
    files: list[Submission] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)  # the files' labels
    roster: list[dict[str, str]] = field(default_factory=list)
    accepted: dict[str, str] = field(default_factory=dict)  # a revision for each exercise
    marks: dict[str, dict[str, str]] = field(default_factory=dict)  # by the task's code
    markers: list[str] = field(default_factory=list)
    shares: dict[str, str] = field(default_factory=dict)  # who marks each task, by its place

    @property
    def counted(self) -> list[Submission]:
        """The files that have not been left out."""
        return [each for each in self.files if each.label not in self.left_out]

    def receive(self, files: Iterable[Submission]) -> None:
        """Add the files. One that is known already keeps its label, and takes the later time."""
        known = {(each.name, each.content): each for each in self.files}
        copies = Counter({each.name: each.copy for each in self.files})
        for new in files:
            if old := known.get((new.name, new.content)):
                time, in_download = max(old.time, new.time), old.in_download or new.in_download
                new = replace(new, copy=old.copy, time=time, in_download=in_download)
            else:
                copies[new.name] += 1
                new = replace(new, copy=copies[new.name])
            known[new.name, new.content] = new
        self.files = list(known.values())

    def accept(self, names: Iterable[str], assignment: Assignment) -> None:
        """Mark these exercises by their present key, until they are revised again."""
        revisions = {item.exercise.id: item.exercise.revision for item in assignment.items}
        for name in names:
            require_choice("exercise", name, list(revisions))
            self.accepted[name] = revisions[name]

    def leave_out(self, labels: Iterable[str], brought_back: Iterable[str]) -> None:
        """Stop counting some files, and count others again."""
        for label in {*labels, *brought_back}:
            require_choice("file", label, [each.label for each in self.files])
        self.left_out = sorted({*self.left_out, *labels}.difference(brought_back))

    def share_between(self, markers: list[str]) -> None:
        """Other markers than before share all that is still unmarked."""
        if set(markers) != set(self.markers):
            self.markers, self.shares = markers, {}

    def write(self, folder: Path) -> None:
        """A file that has neither a sender nor an id is nobody's, and need not be kept."""
        files = [f for f in self.files if f.sender or f.typed_id or f.label in self.left_out]
        write_stored(folder / MEMORY, FORMAT, vars(self) | {"files": list(map(_stored, files))})


def recall(folder: Path, assignment: Assignment) -> Memory:
    """The folder's memory, which must be of this assignment and term."""
    stored = read_stored(folder / MEMORY, FORMAT)
    if not stored and (folder / OLD_LABEL).exists() and (label := read_text(folder / OLD_LABEL)):
        _require_same(Memory(**json.loads(label)), assignment, folder)
    if not stored:
        return Memory(assignment.name, assignment.term)
    del stored["format"]
    stored["files"] = list(map(_restored, stored["files"]))
    memory = Memory(**stored)
    if any(each.records for each in memory.files):  # otherwise that run's term may have been wrong
        _require_same(memory, assignment, folder)
    return replace(memory, assignment=assignment.name, term=assignment.term)


def _require_same(memory: Memory, assignment: Assignment, folder: Path) -> None:
    holds = f"{folder} holds the results of '{memory.assignment}' with {term_phrase(memory.term)}."
    if memory.assignment != assignment.name:
        raise DataError(f"{holds} Choose another folder with -o.")
    if memory.term != assignment.term:
        raise DataError(f"{holds} Choose another folder with -o, or {term_advice(memory.term)}.")


def _stored(file: Submission) -> dict[str, Any]:
    stored = vars(file) | {"records": [each.as_json() for each in file.records]}
    del stored["sender"], stored["set_for"]
    return stored


def _restored(stored: dict[str, Any]) -> Submission:
    stored["records"] = list(map(Record.from_json, stored["records"]))
    return Submission(sender=sender_of(stored["name"])[0], **stored)
