"""The automatic marks: each student's key is computed afresh and set against their records."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from lecturelib.coursework.exercises.exercise import Exercise
from lecturelib.coursework.grading.inbox.identity import Entry
from lecturelib.coursework.grading.inbox.submission import OTHER_ID, Submission
from lecturelib.coursework.grading.marks.outcome import Outcome, Part, judged_tasks, whole_task
from lecturelib.coursework.homework.assignment import Assignment, Item
from lecturelib.coursework.homework.dealer import standard_id
from lecturelib.coursework.homework.record import Record
from lecturelib.coursework.keys.key import Key
from lecturelib.coursework.keys.verdict import judge
from lecturelib.foundations.errors import DataError

REVISED = "the exercise has been revised since this copy of it was made"


class Marker:
    """Marks entries. A revised exercise is marked by its new key only if that is `accepted`."""

    def __init__(self, assignment: Assignment, accepted: Mapping[str, str]) -> None:
        self._items, self._accepted = assignment.items, accepted
        self._dealer = assignment.dealer
        self._shared: dict[str, Key] = {}

    def outcome(self, entry: Entry) -> Outcome:
        """The entry's automatic marks, and what remains for the teacher."""
        if entry.reason or entry.submission is None:
            return Outcome(entry, entry.reason)
        parts = [self._part(item, entry, entry.submission) for item in self._items]
        revised = [part.item.exercise.id for part in parts if part.reason == REVISED]
        if all(reasons := [part.reason for part in parts]):
            return Outcome(entry, "; ".join(dict.fromkeys(reasons)), revised=revised)
        return Outcome(entry, parts=parts, revised=revised)

    def _part(self, item: Item, entry: Entry, file: Submission) -> Part:
        records = [each for each in file.records if each.exercise == item.exercise.id]
        times = len(records)
        remark = f"recorded {times} times, and the last answer counts" if times > 1 else ""
        try:
            if not records:
                cause = file.stops.get(item.exercise.id, "its cell was not run, or was cleared")
                raise DataError(f"no answer is recorded: {cause}")
            key = self._key(item.exercise, entry.student_id, records[-1])
            verdicts = judge(key, records[-1].answers)
        except DataError as error:
            task = whole_task(entry, item, records, str(error), file.content)
            task.key = self._known_key(item.exercise, entry.student_id, records)
            return Part(item, [], [task], str(error), remark)
        return Part(item, verdicts, judged_tasks(entry, item, key, verdicts), remark=remark)

    def _key(self, exercise: Exercise, student: str, record: Record) -> Key:
        """The key for the very question and data that the student had."""
        if standard_id(record.student) != standard_id(student):
            raise DataError(OTHER_ID)
        if record.revision != exercise.revision:
            return self._revised_key(exercise, record)
        for key in self._dealt(exercise, student, record.data):
            if key.problem.fingerprint == record.data:
                return key
        raise DataError("the data differ from what the id gives")

    def _known_key(self, exercise: Exercise, student: str, records: list[Record]) -> Key | None:
        """A key for marking by hand, where it is certain which data the student had."""
        had = records[-1].data if records else ""
        with suppress(DataError):
            for key in self._dealt(exercise, student, had):
                if key.problem.fingerprint == had if records else exercise.chapter:
                    return key
        return None

    def _revised_key(self, exercise: Exercise, record: Record) -> Key:
        if self._accepted.get(exercise.id) != exercise.revision:
            raise DataError(REVISED)
        if not record.fits(exercise.question):
            raise DataError("the revised exercise asks for other answers than this copy did")
        if key := self._dealer.key_for_data(exercise, record.student, record.data):
            return key
        raise DataError("the revised exercise has other data than this copy had")

    def _dealt(self, exercise: Exercise, student: str, had: str) -> Iterable[Key]:
        """The possible keys, found once if the class shares them."""
        found = self._dealer.keys(exercise, student, had)
        if exercise.question.is_personal:
            return found
        if exercise.id not in self._shared:
            self._shared[exercise.id] = next(found)
        return [self._shared[exercise.id]]
