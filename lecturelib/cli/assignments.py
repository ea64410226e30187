"""`lecturelib assign`, `quiz` and `exam`: three ways to set an assignment."""

from pathlib import Path

import click

from lecturelib.coursework.exams.on_paper import obstacle
from lecturelib.coursework.exercises.catalogue import shown_exercises
from lecturelib.coursework.homework.assignment import read_assignment, term_advice
from lecturelib.coursework.keys.key import book_key
from lecturelib.coursework.staging import staged

LARGE_CLASS = 300

assignment_argument = click.argument("source", metavar="ASSIGNMENT")
term_option = click.option(
    "--term", help="Any text, such as 2027-spring. Each term has other data."
)
folder_option = click.option(
    "-o",
    "--output",
    "folder",
    metavar="DIR",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write to.",
)


@click.command()
@assignment_argument
@folder_option
@term_option
@click.option(
    "--repository",
    metavar="URL",
    help="The public copy of the course that a notebook installs on Colab, such as "
    "https://github.com/you/course. The default is the one that you installed.",
)
@click.option("--branch", default="", help="The branch of --repository.")
def assign(
    source: str, folder: Path, term: str | None, repository: str | None, branch: str
) -> None:
    """Write a homework's notebook for the class, and one with the solutions.

    ASSIGNMENT is a YAML file, or one of week1 to week12, mock-exam-a and mock-exam-b.
    """
    import nbformat  # slow to import, and of no use to grade

    from lecturelib.coursework.homework.handouts import notebooks
    from lecturelib.coursework.repository import own_source, pip_source

    if branch and not repository:
        raise click.UsageError("--branch needs --repository.")
    course = pip_source(repository, branch) if repository else own_source()
    assignment = read_assignment(source, term)
    name, made = f"{assignment.name}.ipynb", notebooks(assignment, course)
    with staged(folder) as stage:
        for reader, notebook in made.items():
            (stage / reader).mkdir()
            nbformat.write(notebook, stage / reader / name)
    click.echo(f"Hand out:  {folder / 'student' / name}")
    click.echo(f"Keep back: {folder / 'teacher' / name}")
    click.echo(
        f"On Colab it installs {course}"
        if course
        else "It cannot install the course on Colab. For that, add --repository URL."
    )
    for exercise, trial in assignment.trials.items():
        if (sharing := round(trial.sharing(LARGE_CLASS))) > 1:
            click.echo(
                f"In a class of {LARGE_CLASS}, about {sharing} students would share the data of "
                f"'{exercise}'. For fewer, draw from wider ranges or ask for more digits."
            )
    if term:
        click.echo(f"When they come back, {term_advice(assignment.term)}.")


@click.command()
@assignment_argument
@folder_option
@click.option(
    "--variants",
    type=click.IntRange(1, 1000),
    default=100,
    show_default=True,
    help="How many sets of data to draw for each exercise.",
)
@term_option
def quiz(source: str, folder: Path, variants: int, term: str | None) -> None:
    """Write an assignment as Moodle quiz questions, which Moodle deals out and marks.

    ASSIGNMENT is a YAML file or a ready-made name, as for assign.
    """
    from lecturelib.coursework.quiz.quiz import make_quiz, write_quiz  # slow to import

    made = make_quiz(read_assignment(source, term), variants)
    paths = write_quiz(made, folder)
    _section("Import into Moodle's question bank, as Moodle XML. Keep from students:", paths)
    _section(
        "Add one random question from each category to a quiz, and set its maximum mark:",
        [each.path[-1] for each in made.categories],
    )
    if made.opening:
        click.echo(f"Before them, add the question 'Instructions' from '{made.title}'.")
    if made.assignment.due:
        click.echo(f"Set the quiz to close at the due date, {made.assignment.due}.")
    _section("Note:", made.remarks)


def _section(heading: str, lines: list[Path] | list[str]) -> None:
    if lines:
        click.echo("\n  ".join([heading, *map(str, lines)]))


def _list_exercises(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if not wanted:
        return
    for each in sorted(shown_exercises(), key=lambda each: each.place):
        if not obstacle(book_key(each)):
            numbers = "own numbers" if each.question.is_personal else ""
            place = "{}.{}".format(*each.place)
            click.echo(f"{place:6}{each.id:40}{each.question.difficulty:8}{numbers}".rstrip())
    context.exit()


@click.command()
@assignment_argument
@folder_option
@term_option
@click.option(
    "--versions",
    type=click.IntRange(1, 26),
    default=4,
    show_default=True,
    help="How many papers with different numbers.",
)
@click.option(
    "--list",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_list_exercises,
    help="List the bank's exercises that can be done with a calculator, and stop.",
)
def exam(source: str, folder: Path, term: str | None, versions: int) -> None:
    """Write papers to print from a browser, and a marking key for each.

    ASSIGNMENT is a YAML file, midterm or final. A new DIR gets new numbers, and then keeps them.
    """
    from lecturelib.coursework.exams.papers import write_exam  # slow to import

    shared = write_exam(folder, read_assignment(source, term), versions)
    click.echo(f"Print:     {folder / 'papers'}")
    click.echo(f"Keep back: {folder / 'keys'}, and the seed.json that makes the numbers")
    if shared:
        click.echo(f"Questions that versions share: {', '.join(map(str, shared))}")
