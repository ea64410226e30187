"""The marks given by hand. A workbook that a person has saved is read, and never written again."""

import re
import unicodedata
from collections import defaultdict
from pathlib import Path

from lecturelib.coursework.grading.marks.marked_rows import NAMING, MarkedRow, read_marked_rows
from lecturelib.coursework.grading.marks.outcome import Task, place_code
from lecturelib.coursework.grading.marks.workbooks import MARKING, OVERRIDES, Layout, allot
from lecturelib.coursework.grading.memory import Memory
from lecturelib.coursework.staging import untouched
from lecturelib.foundations.errors import DataError

OTHER_FORMATS = {".ods", ".xls", ".xlsm", ".csv", ".numbers"}
UNMARKED = {"mark": "", "comment": ""}


class HandMarks:
    """Gives each task its mark from the folder's workbooks. The memory keeps those that count.

    A task that has no row in them gets one in a new workbook, with any mark that it once had.
    """

    def __init__(self, folder: Path, layout: Layout, tasks: list[Task], memory: Memory) -> None:
        self._layout, self._markers = layout, memory.markers if layout is MARKING else []
        files = sorted(p for p in folder.glob("*") if p.name.lower().startswith(layout.stem))
        self.unused = untouched(folder, files)
        self.unread = [path.name for path in files if path.suffix in OTHER_FORMATS]
        self._theirs = [
            path for path in files if path.suffix == ".xlsx" and path not in self.unused
        ]
        self._rows = _by_code([row for path in self._theirs for row in self._read(path)], tasks)
        typed = {code: _typed(rows, layout.says) for code, rows in self._rows.items()}
        self._typed = memory.marks | typed
        earlier = {_place(code): each["mark"] for code, each in self._typed.items() if each["mark"]}
        for task in tasks:
            self._enter(task, earlier.get(task.place, ""))
            if task.earned is None:
                memory.marks.pop(task.code, None)
            else:
                memory.marks[task.code] = self._typed[task.code]
        self._new = self._share(sorted(tasks, key=lambda t: (t.exercise, t.answer)), memory.shares)

    def write(self, folder: Path) -> None:
        """The workbooks of new rows, in which all the answers to one question stand together."""
        for name, tasks in self._new.items():
            marks = [_number(self._typed.get(task.code, UNMARKED)["mark"]) for task in tasks]
            self._layout.write(folder / name, list(zip(tasks, marks, strict=True)))

    def _read(self, path: Path) -> list[MarkedRow]:
        rows = read_marked_rows(path)
        stems = "|".join(map(self._layout.stem_of, ["", *self._markers]))
        if rows is None and re.fullmatch(rf"({stems})(-\d+)?", path.stem):
            raise DataError(
                f"No tab of {path.name} has the headings 'mark' and 'code'. Put them back, or "
                "rename the file if it is your own. Nothing was written."
            )
        return rows or []

    def _enter(self, task: Task, earlier: str) -> None:
        typed, rows = self._typed.get(task.code, UNMARKED), self._rows.get(task.code, [])
        task.comment = typed["comment"]
        if not typed["mark"]:
            task.note = f"changed since it was given {earlier}" if earlier else ""
        elif fault := _row_fault(task, rows) or _mark_fault(task, typed["mark"]):
            task.note = fault
        elif self._layout is OVERRIDES and not task.comment:
            task.note = f"the mark '{typed['mark']}' needs a reason"
        else:
            task.earned = float(_number(typed["mark"])) / task.out_of * task.points

    def _share(self, tasks: list[Task], shares: dict[str, str]) -> dict[str, list[Task]]:
        """The tasks that need a row, by its workbook. A marker gets their own row of each."""
        if self._markers:
            allot([t for t in tasks if t.is_waiting or t.place in shares], self._markers, shares)
        new: dict[str, list[Task]] = {}
        if self._layout is MARKING and not self._markers and not self._theirs:
            new[self._layout.free_name([], "")] = []
        for task in tasks:
            marker, rows = shares.get(task.place, ""), self._rows.get(task.code, [])
            stem = self._layout.stem_of(marker)
            if found := [r for r in rows if r["mark"] or r.workbook.lower().startswith(stem)]:
                task.workbook = max(found, key=lambda row: row["mark"]).workbook
            else:
                task.workbook = self._layout.free_name(self._theirs, marker)
                new.setdefault(task.workbook, []).append(task)
        return new


def _by_code(rows: list[MarkedRow], tasks: list[Task]) -> dict[str, list[MarkedRow]]:
    """A row without a code goes by its student and text. Any other row is the teacher's own."""
    texts = {task.code: _plain(task.text) for task in tasks}
    codes = {(_place(code), text): code for code, text in texts.items()}
    all_texts, found = set(texts.values()), defaultdict(list)
    for row in rows:
        place, text = place_code(*(row[column] for column in NAMING)), _plain(row["text"])
        if not re.fullmatch(r"p\w{12}-t\w{12}", code := row["code"]):
            code = codes.get((place, text), place)
        elif (all(row[column] for column in NAMING) and place != _place(code)) or (
            text and text in all_texts and text != texts.get(code, text)
        ):
            raise DataError(
                f"{row.where}: the code belongs to another row, as after sorting only some of the "
                "columns. Undo that. Or see that each row's student, text and mark belong "
                "together, and empty the column 'code'. Nothing was written."
            )
        if code != place or row["mark"]:
            found[code].append(row)
    return found


def _typed(rows: list[MarkedRow], says: str) -> dict[str, str]:
    """A task may have a row on several tabs, of which one is filled in."""
    comments = dict.fromkeys(row[says] for row in rows if row[says])
    return {"mark": max(row["mark"] for row in rows), "comment": " ".join(comments)}


def _row_fault(task: Task, rows: list[MarkedRow]) -> str:
    marked = [row for row in rows if row["mark"]]
    if len({_number(row["mark"]) for row in marked}) > 1:
        places = " and ".join(f"{row['mark']} in {row.where}" for row in marked)
        return f"it has different marks, so keep one: {places}"
    for row in marked:
        if row["out_of"] and _number(row["out_of"]) != task.out_of:
            return f"out_of was changed in {row.where}: mark it out of {task.out_of:g}, as set"
    return ""


def _mark_fault(task: Task, typed: str) -> str:
    if isinstance(mark := _number(typed), float) and mark <= task.out_of:
        return ""
    advice = ": give points, in a cell not formatted as a percentage" if "%" in typed else ""
    return f"the mark '{typed}' is not from 0 to {task.out_of:g}{advice}"


def _place(code: str) -> str:
    return code.partition("-")[0]


def _plain(text: str) -> str:
    return " ".join(text.split())


def _number(typed: str) -> float | str:
    """A mark with a decimal point or comma as a number; anything else as it is."""
    plain = unicodedata.normalize("NFKC", typed).replace(",", ".")
    return float(plain) if re.fullmatch(r"\d+\.?\d*|\.\d+", plain) else typed
