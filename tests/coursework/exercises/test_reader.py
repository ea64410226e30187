import pytest

from lecturelib import DataError
from lecturelib.coursework.exercises.reader import read_exercise
from lecturelib.coursework.keys.key import book_key


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("## Hint", "## Hints", "Did you mean 'Hint'"),
        ("## Rubric: unit", "", "'## Rubric: unit' is missing"),
        ("## Mistakes", "## Solution", "two sections"),
        ("kind: paper", "kind: essay", "no kind 'essay'"),
        ("1 decimal", "roughly", "no sort of answer 'roughly'"),
        ("title: The", "title: A: The", "not valid YAML"),
        ("  unit: text", "  variance: text", "listed twice"),
        ("variance = squares.sum() / 4", "var = 1", "sets 'variance'"),
        ("variance = squares.sum() / 5", "var = 1", "sets no answer"),
        ("/ 4", "/ / 4", "not Python"),
        ("/ 4", "/ four", "stopped with NameError"),
        ("/ 4", "/ np.nan", "NaN"),
        ("/ 5", "/ 4.0001", "too close together"),
        ("np.sqrt(variance)", "variance * 0.8", "too close together"),
    ],
)
def test_a_faulty_file_says_what_to_mend(desk, old, new, complaint):
    desk.edit(desk.pulses, old, new)
    with pytest.raises(DataError, match=complaint) as error:
        book_key(read_exercise(desk.pulses))
    assert "spread-of-pulses" in str(error.value)


def test_windows_line_ends_and_a_byte_order_mark_change_nothing(desk):
    before = read_exercise(desk.pulses)
    text = desk.pulses.read_text(encoding="utf-8")
    desk.pulses.write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert read_exercise(desk.pulses) == before


@pytest.mark.parametrize(
    ("old", "new", "revised"),
    [
        ("Start from", "Begin with", False),
        ("Add the squared", "Sum the squared", False),
        ("sample `variance`", "population `variance`", True),
        ("55, 90", "50, 90", True),
        ("/ 4", "/ 3", True),
    ],
)
def test_only_what_could_change_a_mark_is_a_revision(desk, old, new, revised):
    before = read_exercise(desk.pulses).revision
    desk.edit(desk.pulses, old, new)
    assert (read_exercise(desk.pulses).revision != before) == revised


def test_a_solution_prints_nothing(desk, capsys):
    desk.edit(desk.pulses, "/ 4", "/ 4\nprint(variance)")
    book_key(read_exercise(desk.pulses))
    assert capsys.readouterr().out == ""
