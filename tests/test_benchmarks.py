"""`make bench` leaves out no public function and no command."""

import lecturelib as ll
from lecturelib.cli.main import main
from tests.benchmarks.calls import OF_FIXED_SIZE, OF_ROWS
from tests.benchmarks.commands import COMMANDS


def test_every_public_function_is_timed():
    modules = ll, ll.plots, ll.explorables
    public = {name for each in modules for name in each.__all__ if callable(getattr(each, name))}
    timed = {name.partition(",")[0] for name in OF_ROWS | OF_FIXED_SIZE}
    assert timed == public - {"DataError", "Fit"}


def test_every_command_is_timed():
    with_own_tables = {"grade", "notebooks", "quiz"}
    assert {*COMMANDS, *with_own_tables} == set(main.commands)
