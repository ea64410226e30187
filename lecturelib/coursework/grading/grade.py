"""Grading from start to finish."""

from pathlib import Path
from shutil import copy2

from lecturelib.coursework.grading.inbox.identity import entries, passed_over
from lecturelib.coursework.grading.inbox.roster import Roster
from lecturelib.coursework.grading.marks.automatic import Marker
from lecturelib.coursework.grading.marks.by_hand import HandMarks
from lecturelib.coursework.grading.marks.outcome import Outcome
from lecturelib.coursework.grading.marks.workbooks import MARKING, OVERRIDES
from lecturelib.coursework.grading.memory import MEMORY, OLD_LABEL, Memory
from lecturelib.coursework.grading.results.gradebook import write_gradebook
from lecturelib.coursework.grading.results.moodle import UPLOADS, write_uploads
from lecturelib.coursework.grading.results.pages import write_pages
from lecturelib.coursework.homework.assignment import Assignment
from lecturelib.coursework.staging import staged
from lecturelib.foundations.errors import DataError
from lecturelib.foundations.progress import progress

EARLIER = "earlier"
RESULTS = ["gradebook.csv", "gradebook.xlsx", "summary.html", "feedback/*.html"]


def grade_folder(
    folder: Path, assignment: Assignment, memory: Memory
) -> tuple[list[Outcome], list[str]]:
    """Mark all that the folder has been given, and write the results. Gives notices too."""
    if not memory.files:
        raise DataError(f"{folder} has been given no homework. Name a zip, folder or notebook.")
    marker = Marker(assignment, memory.accepted)
    found = entries(memory.counted, Roster(memory.roster))
    outcomes = []
    with progress("Marking", len(found)) as advance:
        for entry in found:
            outcomes.append(marker.outcome(entry))
            advance(1)
    tasks = [task for each in outcomes for task in each.tasks]
    marking = HandMarks(folder, MARKING, [t for t in tasks if t.automatic is None], memory)
    overrides = HandMarks(folder, OVERRIDES, [t for t in tasks if t.automatic is not None], memory)
    earlier = _earlier_results(folder)
    outdated = [*folder.glob("feedback/*.html"), *(folder / name for name in UPLOADS)]
    outdated += [*marking.unused, *overrides.unused]
    with staged(folder, outdated, unguarded=[folder / MEMORY, *earlier]) as stage:
        for path in earlier:
            copy = stage / EARLIER / path.relative_to(folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy2(path, copy)
        memory.write(stage)
        marking.write(stage)
        overrides.write(stage)
        write_gradebook(stage, assignment, outcomes)
        others = passed_over(memory.counted, found)
        pages = write_pages(stage, assignment, outcomes, others, memory.left_out)
        notices = write_uploads(stage, memory.roster, assignment.points, pages)
    for name in [*marking.unread, *overrides.unread]:
        notices.append(f"{name} is not read. If it has marks, save it as xlsx.")
    if earlier:
        notices.append(
            f"The results from before are kept in {folder / EARLIER}. The folder has no record "
            "of the files behind them, so name any late ones once more."
        )
    return outcomes, notices


def _earlier_results(folder: Path) -> list[Path]:
    """Nothing shows whether a person has changed the results of 0.1.0 and 0.2.0."""
    is_results = (folder / OLD_LABEL).exists() or (folder / "marking.xlsx").exists()
    if not is_results or (folder / MEMORY).exists():
        return []
    return [path for pattern in RESULTS for path in folder.glob(pattern)]
