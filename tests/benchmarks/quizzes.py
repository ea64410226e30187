"""`lecturelib quiz` with 100 variants of each week, from start-up to the last file."""

from pathlib import Path
from tempfile import TemporaryDirectory

from lecturelib.coursework.homework.assignment import ready_made_names
from tests.benchmarks.grading import PROGRAM, timed
from tests.benchmarks.markdown import duration, judged, print_head, print_row


def main():
    print_head("Moodle quizzes", ["Assignment"], ["Files", "Time", "Target"])
    for name in (each for each in ready_made_names() if each.startswith("week")):
        with TemporaryDirectory() as folder:
            seconds = timed(PROGRAM, "quiz", name, "-o", folder)
            files = len(list(Path(folder).glob("*.xml")))
        print_row(f"`{name}`", f"{files}", duration(seconds), judged("under 30 s", seconds > 30))
