"""Whose each file is."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from lecturelib.coursework.files import printable
from lecturelib.coursework.grading.inbox.attempts import attempts, latest
from lecturelib.coursework.grading.inbox.roster import Roster
from lecturelib.coursework.grading.inbox.senders import Sender
from lecturelib.coursework.grading.inbox.submission import Submission
from lecturelib.coursework.homework.dealer import standard_id

NOTHING = "nothing was received"
NOT_THE_SENDERS = "the id in the notebook, '{}', is not the sender's"
NAMESAKE = (
    "several students are called {0.name}, and the roster does not show which of them has the "
    "platform_id {0.number}"
)


@dataclass
class Entry:
    """A row of the gradebook. With a `reason`, it cannot be marked. `flags` are for the teacher."""

    key: str  # the roster's for this student, or else their standard id
    student_id: str
    submission: Submission | None
    reason: str = ""
    flags: list[str] = field(default_factory=list)
    confirmed: bool = False  # whether the platform vouches for the id
    disputed: bool = False  # whether another entry has the same id
    name: str = ""  # as the roster has it

    @property
    def label(self) -> str:
        """Never empty: Moodle's import gives a row without an id to the student above it."""
        return self.student_id or "no id"

    @property
    def sender(self) -> Sender | None:
        """Who sent the file, if the platform says."""
        return self.submission.sender if self.submission else None

    @property
    def is_unchecked(self) -> bool:
        """Whether it has an id and a sender, but nothing links the two."""
        return bool(self.student_id and self.sender and not self.confirmed)

    @property
    def origin(self) -> str:
        """Where the file came from."""
        file = self.submission
        return printable(str(file.sender or file.label)) if file else ""


def entries(submissions: Sequence[Submission], roster: Roster) -> list[Entry]:
    """An entry for each file that counts, and for each student on the roster who has none."""
    sent = [_entry(files, roster) for files in attempts(submissions, roster)]
    _hold_namesakes(sent, roster)
    claims = defaultdict(list)
    for entry in sent:
        claims[entry.key].append(entry)
    found = claims.pop("", [])
    found += [entry for rivals in claims.values() for entry in _settled(rivals)]
    for key, spelling in roster.ids.items():
        if key not in claims:
            found.append(Entry(key, spelling, None, roster.faults.get(key, NOTHING)))
    _flag_duplicates(found)
    for entry in found:
        entry.name = roster.names.get(entry.key, "")
    places = {key: place for place, key in enumerate(roster.ids)}
    return sorted(found, key=lambda e: (places.get(e.key, len(places)), not e.key, e.key.zfill(30)))


def passed_over(submissions: Iterable[Submission], found: Iterable[Entry]) -> list[str]:
    """The files that are no homework, and that no entry reports."""
    reported = {entry.submission.name for entry in found if entry.submission}
    return [each.name for each in submissions if not each.is_homework and each.name not in reported]


def _entry(files: list[Submission], roster: Roster) -> Entry:
    file = latest(files)
    owner = _owner(file, roster)
    key = owner or standard_id(file.typed_id)
    entry = Entry(key, roster.ids.get(key, file.typed_id), file, confirmed=bool(owner))
    entry.reason = roster.faults.get(key) or file.fault or _id_fault(file, owner, roster)
    if owner in roster.free and not entry.reason:
        entry.student_id = file.typed_id
    if not entry.reason and file.sender and not owner and roster.known_as:
        entry.flags.append(f"check the id: the sender, {entry.origin}, is not on the roster")
    if replaced := [_account(f) for f in files if f.is_homework and f.content != file.content]:
        entry.flags.append(f"{file.label} replaces {', '.join(replaced)}")
    return entry


def _account(file: Submission) -> str:
    return f"{file.label} ({file.fault})" if file.fault else file.label


def _owner(file: Submission, roster: Roster) -> str:
    """The key of the file's sender, if that can be known."""
    if file.sender is None:
        return ""
    typed, candidates = standard_id(file.typed_id), roster.candidates(file.sender)
    if len(candidates) == 1:
        return min(candidates)
    return typed if typed in (candidates or {standard_id(file.sender.number)}) else ""


def _id_fault(file: Submission, owner: str, roster: Roster) -> str:
    typed = standard_id(file.typed_id)
    if not typed:
        return "the student id is missing"
    if owner in roster.free:
        return NOT_THE_SENDERS.format(file.typed_id) if typed in roster.ids else ""
    if typed != owner and file.sender and roster.candidates(file.sender):
        return NOT_THE_SENDERS.format(file.typed_id)
    if roster.ids and typed not in roster.ids and not roster.free:
        return f"the id '{file.typed_id}' is unknown: it is not on the roster"
    return ""


def _hold_namesakes(sent: list[Entry], roster: Roster) -> None:
    """Students who share a name are believed only if each has sent one of their ids."""
    claims = Counter(entry.key for entry in sent if entry.confirmed)
    for entry in sent:
        if entry.sender and len(namesakes := roster.candidates(entry.sender)) > 1:
            entry.confirmed = False
            if not entry.reason and any(claims[key] != 1 for key in namesakes):
                entry.reason = NAMESAKE.format(entry.sender)


def _settled(rivals: list[Entry]) -> list[Entry]:
    """The entries that remain of those with one id."""
    if sum(entry.confirmed for entry in rivals) == 1:
        rivals = list(map(_unless_borrowed, rivals))
    disowned = [entry for entry in rivals if not entry.key]
    return _without_mended([entry for entry in rivals if entry.key]) + disowned


def _flag_duplicates(found: list[Entry]) -> None:
    holders = [entry for entry in found if entry.submission and standard_id(entry.student_id)]
    counts = Counter(standard_id(entry.student_id) for entry in holders)
    for entry in holders:
        if (count := counts[standard_id(entry.student_id)]) > 1:
            entry.disputed = True
            entry.flags.append(f"duplicate id: {count} files have it, this from {entry.origin}")


def _unless_borrowed(entry: Entry) -> Entry:
    """Once the platform has shown whose an id is, any other sender loses it."""
    if entry.confirmed or not entry.sender:
        return entry
    return Entry("", "", entry.submission, NOT_THE_SENDERS.format(entry.student_id))


def _without_mended(rivals: list[Entry]) -> list[Entry]:
    """One sound notebook replaces those that cannot be marked, unless two senders are involved."""
    sound = [entry for entry in rivals if not entry.reason]
    if len(sound) != 1 or sum(bool(entry.sender) for entry in rivals) > 1:
        return rivals
    for entry in rivals:
        if entry.reason:
            replaced = "an upload" if entry.sender else entry.origin
            sound[0].flags.append(f"{sound[0].origin} replaces {replaced} ({entry.reason})")
    return sound
