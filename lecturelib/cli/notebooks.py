"""`lecturelib notebooks DIR`."""

from pathlib import Path

import click

from lecturelib.publishing.chapters import chapter_number, notebook_sources, page_name


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def notebooks(folder: Path) -> None:
    """Run the chapters and appendices, and save them in DIR as notebooks.

    Each chapter has a second notebook for its exercises. A notebook that is already there is kept
    as it is. Delete one to get a fresh copy.
    """
    from lecturelib.coursework.exercises.catalogue import chapter_exercises  # slow to import
    from lecturelib.coursework.practice.notebook import save_exercises

    try:
        from lecturelib.publishing.export import export_pages
    except ModuleNotFoundError as error:
        raise click.ClickException(
            f"Notebooks need the package {error.name}. Install lecturelib again with its "
            "'notebooks' extra: in a copy of the course, pip install \".[notebooks]\"."
        ) from error
    folder.mkdir(parents=True, exist_ok=True)
    missing = {}
    for name, source in notebook_sources().items():
        if (folder / name).exists():
            click.echo(f"Kept your {folder / name}")
        else:
            missing[folder / name] = source
        if (chapter := chapter_number(page_name(source))) and chapter_exercises(chapter):
            save_exercises(chapter, folder)
    for done, target in enumerate(export_pages(missing), start=1):
        click.echo(f"Wrote {target} ({done} of {len(missing)})")
    click.echo(f'Open them with: jupyter lab "{folder}"')
