"""`lecturelib grade`."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from lecturelib.cli.assignments import assignment_argument, folder_option, term_option
from lecturelib.coursework.grading.grade import grade_folder
from lecturelib.coursework.grading.inbox.roster import read_roster
from lecturelib.coursework.grading.inbox.sources import read_sources
from lecturelib.coursework.grading.marks.outcome import Outcome, waiting
from lecturelib.coursework.grading.marks.workbooks import marker_names
from lecturelib.coursework.grading.memory import recall
from lecturelib.coursework.homework.assignment import read_assignment

EXISTING = click.Path(exists=True, path_type=Path)


@click.command()
@assignment_argument
@click.argument("submissions", nargs=-1, type=EXISTING)
@folder_option
@click.option(
    "--roster",
    type=EXISTING,
    help="Moodle's grading worksheet, or a CSV file or workbook with a student_id column.",
)
@term_option
@click.option(
    "--accept-revised",
    "accepted",
    metavar="ID",
    multiple=True,
    help="Mark this exercise by the key that you have corrected since setting it.",
)
@click.option(
    "--leave-out",
    metavar="FILE",
    multiple=True,
    help="Stop counting this file. Name it as the gradebook's status does.",
)
@click.option("--bring-back", metavar="FILE", multiple=True, help="Undo --leave-out.")
@click.option(
    "--markers",
    metavar="NAMES",
    help='Share the written answers between workbooks for these people, such as "Eva, Jan".',
)
def grade(
    source: str,
    submissions: tuple[Path, ...],
    folder: Path,
    roster: Path | None,
    term: str | None,
    accepted: tuple[str, ...],
    leave_out: tuple[str, ...],
    bring_back: tuple[str, ...],
    markers: str | None,
) -> None:
    """Mark the handed-in notebooks, without running them.

    SUBMISSIONS are folders, notebooks, or zips from Moodle or Canvas. Enter marks for written
    answers in DIR/marking.xlsx, and any in place of automatic marks in DIR/overrides.xlsx. Then
    run the command again. DIR remembers the files, the roster and your decisions.
    """
    assignment = read_assignment(source, term)
    memory = recall(folder, assignment)
    memory.accept(accepted, assignment)
    if markers is not None:
        memory.share_between(marker_names(markers))
    if roster:
        memory.roster = read_roster(roster)
    memory.receive(read_sources(submissions, assignment))
    memory.leave_out(leave_out, bring_back)
    outcomes, notices = grade_folder(folder, assignment, memory)
    _report(outcomes, folder)
    for notice in notices:
        click.echo(notice)


def _report(outcomes: Sequence[Outcome], folder: Path) -> None:
    states = Counter(outcome.state for outcome in outcomes)
    click.echo(", ".join(f"{states[s]} {s}" for s in ("graded", "pending", "not graded")) + ".")
    attention = sum(bool(outcome.concerns) for outcome in outcomes)
    click.echo(f"Summary, with {attention} for your attention: {folder / 'summary.html'}")
    if unchecked := sum(outcome.entry.is_unchecked for outcome in outcomes):
        click.echo(
            f"In {unchecked} of the files the id may not be the sender's own. Compare them in the "
            "summary, or give a --roster that tells the senders apart by name or platform_id."
        )
    for name, count in Counter(name for each in outcomes for name in each.revised).items():
        click.echo(
            f"'{name}' is not as it was in {count} of the notebooks. Restore it, or add "
            f"--accept-revised {name} if it still asks the same."
        )
    for name, count in waiting(outcomes).items():
        click.echo(f"Mark {count} in {folder / name}, then run this command again.")
    click.echo(f"Gradebook: {folder / 'gradebook.csv'}")
