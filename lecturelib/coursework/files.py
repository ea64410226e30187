"""The text files that a teacher writes, and those that lecturelib keeps for itself."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml

from lecturelib.foundations.errors import DataError, require_choice

MOST_BYTES = 1_000_000


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Put the name of what is being read in front of any complaint about it."""
    try:
        yield
    except DataError as error:
        raise DataError(f"{source}: {error}") from error


def read_text(path: Path) -> str:
    """A small UTF-8 file, with or without a byte-order mark."""
    if path.stat().st_size > MOST_BYTES:
        raise DataError(f"The file is larger than {MOST_BYTES:,} bytes.")
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise DataError("The file is not UTF-8 text. Save it again as UTF-8.") from error


def read_stored(path: Path, version: int) -> dict[str, Any]:
    """What lecturelib stored as JSON in this format, or nothing if there is no such file."""
    if not path.exists():
        return {}
    try:
        stored: dict[str, Any] = json.loads(path.read_bytes())
        found = stored["format"]
    except (ValueError, TypeError, KeyError) as error:
        raise DataError(f"{path} is damaged. Restore it, or delete it to start afresh.") from error
    if found != version:
        raise DataError(f"{path} is not in format {version}. Install a newer lecturelib.")
    return stored


def write_stored(path: Path, version: int, values: dict[str, Any]) -> None:
    """Store the values for `read_stored`."""
    path.write_text(json.dumps({"format": version} | values))


class _TextLoader(yaml.BaseLoader):
    """Keeps every value as text, so `no` and `2027` stay as typed, and refuses a repeated name."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        names = [str(name.value) for name, _ in node.value]
        if len(set(names)) < len(names):
            raise DataError(f"'{max(names, key=names.count)}' is listed twice.")
        return super().construct_mapping(node, deep)


def read_settings(text: str, required: Sequence[str], optional: Sequence[str]) -> dict[str, Any]:
    """YAML that has all the required names and no unknown ones."""
    try:
        settings = yaml.load(text, _TextLoader)
    except yaml.YAMLError as error:
        advice = "Indent with plain spaces, and quote any text that holds a colon."
        raise DataError(f"This is not valid YAML. {advice}\n{error}") from error
    if not isinstance(settings, dict):
        raise DataError(f"Write each setting on its own line, such as '{required[0]}: ...'.")
    for name in settings:
        require_choice("setting", name, [*required, *optional])
    for name in required:
        if not settings.get(name):
            raise DataError(f"The setting '{name}' is missing or empty.")
    return settings


def printable(text: str) -> str:
    """A student's text with nothing in it that a file cannot hold."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]", "\ufffd", text)
