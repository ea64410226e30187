"""The group that holds the commands."""

from typing import Any

import click

from lecturelib.cli.assignments import assign, exam, quiz
from lecturelib.cli.grade import grade
from lecturelib.cli.notebooks import notebooks
from lecturelib.foundations.errors import DataError


class Commands(click.Group):
    """Reports bad input as a message, not a traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (DataError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=Commands, commands=[assign, exam, grade, notebooks, quiz])
@click.version_option(package_name="lecturelib")
def main() -> None:
    """The course's notebooks, homework, quizzes and exams."""
