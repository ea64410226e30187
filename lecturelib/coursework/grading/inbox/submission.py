"""What one handed-in file says, read as data."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import IO, Any

from lecturelib.coursework.files import printable
from lecturelib.coursework.grading.inbox.senders import Sender, sender_of
from lecturelib.coursework.homework.assignment import Assignment, term_phrase
from lecturelib.coursework.homework.dealer import standard_id
from lecturelib.coursework.homework.record import Record
from lecturelib.foundations.errors import DataError

MOST_NOTEBOOK_BYTES = 20_000_000
LONGEST_NAME = 100
OTHER_ID = "the data differ from what the id gives: it was run under another id"
ID_LINE = r"""STUDENT_ID *= *(?:"([^"\\\n]*)"|'([^'\\\n]*)'|(\d+)) *"""
RECORDING = re.compile(r"""homework\.record\(\s*["']([^"'\n]+)""")


@dataclass(frozen=True)
class Upload:
    """A file that was handed in. `name` is its path in the folder or zip."""

    name: str
    time: float
    open: Callable[[], IO[bytes]]


@dataclass(frozen=True)
class Submission:
    """A file's records for the assignment, or the `fault` for which it has none."""

    name: str
    sender: Sender | None
    number: int  # of the upload, where the platform counts them
    time: float
    is_homework: bool = False  # not a PDF, say, or a chapter's notebook
    content: str = ""  # a fingerprint
    typed_id: str = ""
    records: list[Record] = field(default_factory=list)
    fault: str = ""
    stops: dict[str, str] = field(default_factory=dict)  # the error that cost a record
    set_for: tuple[str, ...] = ()  # the assignment and term, if they are not the ones being graded
    in_download: bool = False  # whether the files that came with it look like Canvas's too
    copy: int = 1  # counts the different files that were received under its name

    @property
    def label(self) -> str:
        """A name that no other file has."""
        return self.name if self.copy == 1 else f"{self.name} #{self.copy}"


def read_submission(upload: Upload, assignment: Assignment) -> Submission:
    """The submission in a file. Whatever is wrong with the file becomes its fault."""
    sender, number = sender_of(upload.name)
    file = Submission(printable(upload.name), sender, number, upload.time)
    if not re.search(r"\.ipynb(\.json|\.txt)?$", upload.name.lower()):  # as browsers rename it
        return replace(file, fault="the file is not a notebook (.ipynb)")
    try:
        with upload.open() as stream:
            content = stream.read(MOST_NOTEBOOK_BYTES + 1)
    except Exception:  # zipfile has no one error for a damaged or locked entry
        return replace(file, is_homework=True, fault="the file is corrupt or locked")
    file = replace(file, is_homework=True, content=sha256(content).hexdigest())
    try:
        return _with_answers(file, _cells(content), assignment)
    except DataError as fault:
        return replace(file, typed_id=_salvaged_id(content), fault=str(fault))


def _cells(content: bytes) -> list[dict[str, Any]]:
    if len(content) > MOST_NOTEBOOK_BYTES:
        raise DataError(f"the file is larger than {MOST_NOTEBOOK_BYTES / 1e6:g} MB")
    try:
        return [cell for cell in json.loads(content)["cells"] if cell["cell_type"] == "code"]
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise DataError("the file is corrupt") from error


def _with_answers(file: Submission, cells: list[Any], assignment: Assignment) -> Submission:
    try:
        code = "\n".join("".join(cell.get("source", "")) for cell in cells)
        outputs = [each.get("data", {}) for cell in cells for each in cell.get("outputs", [])]
        records = list(filter(None, map(Record.from_output, outputs)))
        file = replace(file, stops=dict(_stops(cells, assignment)))
    except (TypeError, AttributeError) as error:
        raise DataError("the file is corrupt") from error
    if not records and "STUDENT_ID" not in code:
        return replace(file, is_homework=False, fault="the notebook is not a homework")
    recorded_id = _short(records[-1].student) if records else ""
    typed = _last_id(rf"(?m)^{ID_LINE}(?:#.*)?$", code) or recorded_id
    ours = [r for r in records if (r.assignment, r.term) == (assignment.name, assignment.term)]
    if not ours:
        set_for = (_short(records[-1].assignment), _short(records[-1].term)) if records else ()
        file = replace(file, typed_id=typed, set_for=set_for)
        return replace(file, fault=_why_none(file, assignment))
    is_own = standard_id(typed) in {standard_id(each.student) for each in ours}
    return replace(file, typed_id=typed, records=ours, fault="" if is_own else OTHER_ID)


def _stops(cells: list[Any], assignment: Assignment) -> Iterator[tuple[str, str]]:
    """The exercises whose answer cell ended in an error, or did not run after one."""
    names, error = {item.exercise.id for item in assignment.items}, ""
    for cell in cells:
        outputs = cell.get("outputs", [])
        raised = [_short(str(each["ename"])) for each in outputs if "ename" in each]
        error = raised[0] if raised else error
        for name in names.intersection(RECORDING.findall("".join(cell.get("source", "")))):
            if raised:
                yield name, f"its cell stopped with {error}"
            elif error and not outputs:
                yield name, f"its cell did not run, since an earlier cell stopped with {error}"


def _why_none(file: Submission, assignment: Assignment) -> str:
    if not file.set_for:
        if file.stops:
            return "no answers are recorded: for {}, {}".format(*next(iter(file.stops.items())))
        return "no answers are recorded: the outputs were cleared, or it was not run and saved"
    name, term = file.set_for
    if name != assignment.name:
        return f"it is the wrong assignment: '{name}', not '{assignment.name}'"
    return f"it was set with {term_phrase(term)}, and graded with {term_phrase(assignment.term)}"


def _salvaged_id(content: bytes) -> str:
    """The id stands near the top, so even a broken file usually shows whose it is."""
    return _last_id(ID_LINE, content[:20_000].decode(errors="replace").replace('\\"', '"'))


def _last_id(pattern: str, text: str) -> str:
    found = re.findall(pattern, text)
    return _short("".join(found[-1])) if found else ""


def _short(text: str) -> str:
    return printable(" ".join(text.split())[:LONGEST_NAME])
