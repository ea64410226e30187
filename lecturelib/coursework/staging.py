"""Writing into a person's folder: all the files or none, and never over one that they changed."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from secrets import token_hex
from shutil import rmtree

from lecturelib.coursework.files import read_stored, write_stored
from lecturelib.foundations.errors import DataError, listing

LEDGER = ".written.json"  # a fingerprint of each file that lecturelib has put in the folder
FORMAT = 1


@contextmanager
def staged(
    folder: Path, outdated: Collection[Path] = (), unguarded: Collection[Path] = ()
) -> Iterator[Path]:
    """A scratch folder, whose files move into `folder` only once all have been written.

    The `outdated` files are then removed, unless a person has changed them. Only the `unguarded`
    may be replaced or removed whoever wrote them.
    """
    for leftover in folder.glob(".unfinished-*"):  # of a run that was killed
        rmtree(leftover, ignore_errors=True)
    stage = folder / f".unfinished-{token_hex(4)}"
    stage.mkdir(parents=True)  # on Windows, files from tempfile's folders stay private
    try:
        yield stage
        _move_in(stage, folder, outdated, unguarded)
    finally:
        rmtree(stage, ignore_errors=True)


def untouched(folder: Path, paths: Collection[Path]) -> set[Path]:
    """Those of the folder's files that are still as lecturelib wrote them."""
    written = _ledger(folder)
    return {path for path in paths if path.is_file() and _fingerprint(folder, path) in written}


def _move_in(
    stage: Path, folder: Path, outdated: Collection[Path], unguarded: Collection[Path]
) -> None:
    moves = {folder / path.relative_to(stage): path for path in stage.rglob("*") if path.is_file()}
    ours = untouched(folder, {*moves, *outdated}) | set(unguarded)
    theirs = [old for old, new in moves.items() if old not in ours and _differs(old, new)]
    if theirs:
        raise DataError(
            f"Nothing was written, so as to keep what may be your own work in {listing(theirs)}. "
            "Rename or delete each, or choose another folder with -o."
        )
    for path in ours.union(moves):
        _require_writable(path)
    # The ledger goes first and forgets nothing, so that it is true wherever a run is killed.
    written = _ledger(folder) | {_fingerprint(stage, path) for path in moves.values()}
    write_stored(stage / LEDGER, FORMAT, {"files": sorted(written)})
    (stage / LEDGER).replace(folder / LEDGER)
    for path in ours.difference(moves):
        path.unlink(missing_ok=True)
    for old, new in moves.items():
        new.replace(old)


def _ledger(folder: Path) -> set[str]:
    return set(read_stored(folder / LEDGER, FORMAT).get("files", []))


def _fingerprint(folder: Path, path: Path) -> str:
    name = ascii(path.relative_to(folder).as_posix().casefold())
    return sha256(name.encode() + path.read_bytes()).hexdigest()[:16]


def _differs(old: Path, new: Path) -> bool:
    return old.exists() and old.read_bytes() != new.read_bytes()


def _require_writable(path: Path) -> None:
    """Windows cannot replace a file that is open in Excel."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        if path.exists():
            path.open("r+b").close()
    except PermissionError as error:
        raise DataError(f"{path} cannot be replaced. Close it and try again.") from error
