"""Reading the zips, folders and notebooks that the teacher names. No zip is unpacked to disk."""

from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import mktime
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from lecturelib.coursework.grading.inbox.submission import (
    MOST_NOTEBOOK_BYTES,
    Submission,
    Upload,
    read_submission,
)
from lecturelib.coursework.homework.assignment import Assignment, term_advice, term_phrase
from lecturelib.coursework.homework.dealer import standard_id
from lecturelib.foundations.errors import DataError
from lecturelib.foundations.progress import progress

MOST_FILES = 20_000
MOST_UNPACKED_GB = 5


def read_sources(sources: Sequence[Path], assignment: Assignment) -> list[Submission]:
    """The submissions in all the sources."""
    batches = {source: _read(source, assignment) for source in sources}
    files = [each for batch in batches.values() for each in batch]
    if sources and not any(each.is_homework or each.sender for each in files):
        raise DataError(f"There is no homework in {sources[0]}. If it holds a zip, name the zip.")
    for source, batch in batches.items():
        if len(batch) > 1 or not any(each.records for each in files):  # one file stops no others
            _require_ours(source, batch, assignment)
    return files


def _read(source: Path, assignment: Assignment) -> list[Submission]:
    with ExitStack() as opened:
        uploads, files = _uploads(source, opened), []
        with progress("Reading", len(uploads)) as advance:
            for upload in uploads:
                files.append(read_submission(upload, assignment))
                advance(1)
    in_download = _is_download(source, files)
    return [replace(each, in_download=in_download) for each in files]


def _is_download(source: Path, files: list[Submission]) -> bool:
    """In a platform's download, most students' files start with a name of their own."""
    names = {each.sender.name for each in files if each.sender}
    students = {standard_id(each.typed_id) for each in files} - {""}
    return len(names) > len(students) / 2 and (len(names) > 1 or source.suffix.lower() == ".zip")


def _require_ours(source: Path, files: list[Submission], assignment: Assignment) -> None:
    """If all were set for something else, the slip is probably the teacher's."""
    others = Counter(each.set_for for each in files if each.set_for)
    if not others or any(each.records for each in files):
        return
    (name, term), _ = others.most_common(1)[0]
    holds = f"Nothing was written: {source} holds homework for '{name}' with {term_phrase(term)}."
    if name == assignment.name:
        raise DataError(f"{holds} To mark it, {term_advice(term)}.")
    raise DataError(f"{holds} Name that assignment, or other files.")


def _uploads(source: Path, opened: ExitStack) -> list[Upload]:
    """The files in a folder or a zip, or a lone notebook. A zip stays open on the stack."""
    if source.is_dir():
        found = [_on_disk(path, source) for path in source.rglob("*") if path.is_file()]
    elif source.suffix.lower() == ".ipynb":
        found = [_on_disk(source, source.parent)]
    else:
        found = _in_zip(source, opened)
    if len(found) > MOST_FILES:
        raise DataError(f"{source} holds more than {MOST_FILES:,} files, the limit.")
    return sorted((each for each in found if not _is_litter(each.name)), key=lambda each: each.name)


def _on_disk(path: Path, folder: Path) -> Upload:
    name = path.relative_to(folder).as_posix()
    return Upload(name, path.stat().st_mtime, lambda: path.open("rb"))


def _in_zip(path: Path, opened: ExitStack) -> list[Upload]:
    try:
        archive = opened.enter_context(ZipFile(path))
    except (BadZipFile, NotImplementedError, UnicodeError) as error:
        raise DataError(f"{path} is no folder, notebook or sound zip. Fetch it again.") from error
    entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    # No more than a notebook's limit is read of any file, so one huge file stops nothing.
    if sum(min(each.file_size, MOST_NOTEBOOK_BYTES) for each in entries) > MOST_UNPACKED_GB * 1e9:
        raise DataError(f"{path} unpacks to more than {MOST_UNPACKED_GB} GB, the limit.")
    return [_zipped(archive, entry) for entry in entries]


def _zipped(archive: ZipFile, entry: ZipInfo) -> Upload:
    time = mktime((*entry.date_time, 0, 0, -1))
    return Upload(entry.filename.replace("\\", "/"), time, partial(_open, archive, entry))


def _open(archive: ZipFile, entry: ZipInfo) -> IO[bytes]:
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # others cannot be read in part
        raise NotImplementedError("an unusual kind of compression")
    return archive.open(entry)


def _is_litter(name: str) -> bool:
    """What Jupyter and operating systems leave behind."""
    *folders, file = name.split("/")
    in_hiding = bool({".ipynb_checkpoints", "__MACOSX", ".git"} & set(folders))
    return in_hiding or file.startswith("._") or file in (".DS_Store", "Thumbs.db", "desktop.ini")
