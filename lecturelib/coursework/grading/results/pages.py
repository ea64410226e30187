"""The feedback pages and the class summary. Each is one HTML file that needs nothing else."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean, median
from typing import Any, NamedTuple

import numpy as np

from lecturelib.coursework.display.markup import templates
from lecturelib.coursework.display.prose import shown, with_minus_signs
from lecturelib.coursework.files import printable
from lecturelib.coursework.grading.inbox.identity import NOTHING, Entry
from lecturelib.coursework.grading.marks.outcome import Outcome, Part, waiting
from lecturelib.coursework.homework.assignment import Assignment, Item

MOST_MISTAKES = 10
WINDOWS_DEVICES = r"(?i)con|prn|aux|nul|com\d|lpt\d"

_TEMPLATES = templates(Path(__file__).with_name("templates"))
_TEMPLATES.filters["shown"] = lambda value: with_minus_signs(shown(value))
_TEMPLATES.tests["matrix"] = lambda value: np.ndim(value) == 2
_TEMPLATES.filters["points"] = lambda value: f"{round(value, 2):g}"


class Difficulty(NamedTuple):
    """The mean share of an exercise's points that was earned, and by how many students."""

    item: Item
    share: float
    students: int


def write_pages(
    folder: Path,
    assignment: Assignment,
    outcomes: Sequence[Outcome],
    passed_over: list[str],
    left_out: list[str],
) -> dict[str, Outcome]:
    """A page for each entry in `feedback`, and `summary.html`. Gives the entries by file name."""
    (folder / "feedback").mkdir()
    pages = dict(zip(_file_names(outcomes), outcomes, strict=True))
    for name, outcome in pages.items():
        _render("feedback.html", folder / "feedback" / name, assignment=assignment, outcome=outcome)
    totals = [outcome.total for outcome in outcomes if outcome.total is not None]
    _render(
        "summary.html",
        folder / "summary.html",
        assignment=assignment,
        pages=pages,
        states=Counter(outcome.state for outcome in outcomes),
        waiting=waiting(outcomes),
        NOTHING=NOTHING,
        median=median(totals) if totals else None,
        difficulties=sorted(_difficulties(assignment, outcomes), key=lambda each: each.share),
        mistakes=_mistakes(outcomes).most_common(MOST_MISTAKES),
        passed_over=passed_over,
        left_out=left_out,
    )
    return pages


def _render(template: str, path: Path, **values: Any) -> None:
    path.write_text(printable(_TEMPLATES.get_template(template).render(values)), encoding="utf-8")


def _file_names(outcomes: Sequence[Outcome]) -> Iterator[str]:
    """Names that are safe and distinct on every system, whatever the ids."""
    used: Counter[str] = Counter()
    for outcome in outcomes:
        stem = re.sub(r"[^\w-]+", "_", _page_name(outcome.entry))[:50].lstrip("-")
        if not stem or re.fullmatch(WINDOWS_DEVICES, stem):
            stem += "_"
        used[stem.casefold()] += 1
        count = used[stem.casefold()]
        yield f"{stem}.html" if count == 1 else f"{stem} ({count}).html"


def _page_name(entry: Entry) -> str:
    """Where the id does not tell whose page it is, the sender's name does."""
    name = entry.student_id or "no-id"
    is_unclear = entry.disputed or not entry.student_id
    return f"{name} from {entry.sender.name}" if entry.sender and is_unclear else name


def _difficulties(assignment: Assignment, outcomes: Sequence[Outcome]) -> Iterator[Difficulty]:
    for place, item in enumerate(assignment.items):
        parts = [outcome.parts[place] for outcome in outcomes if outcome.parts]
        if shares := [share for share in map(_share, parts) if share is not None]:
            yield Difficulty(item, fmean(shares), len(shares))


def _share(part: Part) -> float | None:
    """The share earned of those points that have been decided."""
    item = part.item
    if part.points is not None:
        return part.points / item.points
    decided = sum(verdict.outcome != "written" for verdict in part.verdicts)
    return part.automatic / (decided * item.share) if decided else None


def _mistakes(outcomes: Sequence[Outcome]) -> Counter[tuple[str, str]]:
    """How many students made each mistake, by its exercise's title and its message."""
    return Counter(
        (part.item.exercise.question.title, message)
        for outcome in outcomes
        for part in outcome.parts
        for message in dict.fromkeys(m for each in part.verdicts for m in each.mistakes)
    )
