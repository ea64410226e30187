"""Which files are one student's attempts, and which of those counts."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from lecturelib.coursework.grading.inbox.roster import Roster
from lecturelib.coursework.grading.inbox.senders import Sender
from lecturelib.coursework.grading.inbox.submission import Submission
from lecturelib.coursework.homework.dealer import standard_id

TOGETHER = 60  # seconds. Moodle stamps each file with the moment at which it was zipped.


def attempts(submissions: Sequence[Submission], roster: Roster) -> list[list[Submission]]:
    """Each sender's files together, and other homework if it has both name and id in common."""
    senders = _true_senders(submissions, roster)
    files = [each if each.sender in senders else _loose(each) for each in submissions]
    vouched = {each.content for each in files if each.sender}
    loose = {
        each.content if each.typed_id else each.label: each
        for each in files
        if not each.sender and (each.is_homework or each.name.lower().endswith(".ipynb"))
    }
    groups = defaultdict(list)
    for each in files:
        if each.sender:
            groups[str(each.sender), each.sender.platform].append(each)
    for content, each in loose.items():
        if content not in vouched:
            groups[each.name, standard_id(each.typed_id) or each.label].append(each)
    return list(groups.values())


def latest(files: list[Submission]) -> Submission:
    """The last that can be marked. Files that came together go by when they were answered."""
    last = max(files, key=lambda file: (_rank(file), file.time))
    together = [f for f in files if _rank(f) == _rank(last) and f.time > last.time - TOGETHER]
    return max(together, key=lambda f: (max((each.time for each in f.records), default=""), f.copy))


def _rank(file: Submission) -> tuple[bool, bool, int]:
    return file.is_homework, not file.fault, file.number


def _true_senders(files: Sequence[Submission], roster: Roster) -> set[Sender]:
    """A name like Canvas's needs support from the roster, or from the files that came with it."""
    sent = defaultdict(list)
    for each in files:
        if each.sender:
            sent[each.sender].append(each)
    return {
        sender
        for sender, own in sent.items()
        if not sender.is_doubtful or roster.named(sender) or _is_one_student(sender, own, roster)
    }


def _is_one_student(sender: Sender, files: list[Submission], roster: Roster) -> bool:
    ids = {standard_id(each.typed_id) for each in files} - {""}
    is_plausible = len(ids) < 2 or bool(roster.candidates(sender))
    return is_plausible and any(each.in_download for each in files)


def _loose(file: Submission) -> Submission:
    """Off the platform, a file's time tells only when it was last copied."""
    return replace(file, sender=None, number=0, time=0)
