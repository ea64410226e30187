"""Who sent a file, by the name that Moodle or Canvas gave it.

Moodle (mod/assign/classes/downloader.php) makes a folder, or a prefix, for each student:
`Ada Byron_4711_assignsubmission_file`. The number is theirs for that assignment only.

Canvas (lib/content_zipper.rb) makes the prefix `byronada_4711_90210_`, with `LATE_` or `late_`
before the student's number if the work was late. The second number is the upload's, and grows with
time. The name keeps combining marks, which Ruby counts as parts of a word and Python does not.
"""

import re
from dataclasses import dataclass

MOODLE = re.compile(r"(?P<name>[^_]+)_(?P<number>\d+)_assignsubmission_")
CANVAS = re.compile(
    r"(?P<name>[a-z0-9_\x80-\U0010ffff]+?)_(?:LATE_|late_)?(?P<number>[1-9]\d*)_"
    r"(?:(?P<upload>[1-9]\d{0,19})_|(?:text|link)\.html$)"
)
ANONYMOUS_CANVAS = re.compile(
    r"(?:LATE_)?(?P<name>anon)_(?P<number>[^\W_]{5})_(?P<upload>\d{1,20})_"
)


@dataclass(frozen=True)
class Sender:
    """A student as the platform knows them. Its `number` is seldom their student id."""

    name: str
    number: str
    platform: str

    @property
    def is_doubtful(self) -> bool:
        """Whether an ordinary name, such as week_3_20411_x.ipynb, could have given it."""
        return self.platform == "Canvas" and self.name != "anon"

    def __str__(self) -> str:
        return f"{self.name} ({self.number})"


def sender_of(path: str) -> tuple[Sender | None, int]:
    """The file's sender if its path tells, and the upload's number if it has one.

    >>> sender_of("Ada Byron_4711_assignsubmission_file/week1.ipynb")
    (Sender(name='Ada Byron', number='4711', platform='Moodle'), 0)
    >>> sender_of("byronada_LATE_4711_90210_week1-1.ipynb")
    (Sender(name='byronada', number='4711', platform='Canvas'), 90210)
    """
    parts = path.split("/")
    # Each pattern starts a name, and outer folders come first: a student chooses only the end.
    matches = [
        *map(MOODLE.match, parts),
        ANONYMOUS_CANVAS.match(parts[-1]),
        CANVAS.match(parts[-1]),
    ]
    match = next(filter(None, matches), None)
    if match is None:
        return None, 0
    sender = Sender(match["name"], match["number"], "Moodle" if match.re is MOODLE else "Canvas")
    return sender, int(match.groupdict().get("upload") or 0)
