"""Rows that are not cases. It takes a label, a blank id or a formula, not numbers alone."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from lecturelib.foundations.errors import DataError
from lecturelib.foundations.files.grid import on_lines
from lecturelib.foundations.files.values import Words

KEYWORDS = (  # all but the first kind may also name a group
    r"(?:(?P<mean>means?|avg|average(?= )|průměr|mittelwert|平均值?)"
    r"|(?P<total>(?:sub)?totals?|sum|average|overall|median|sem|st(?:d|andard)?\.? ?(?:dev|err)\w*"
    r"|celkem|součet|gesamt|summe|合计|总计)|(?P<other>s\.?d|s\.?e(?:\.m)?|std|n|count|%?cv"
    r"|min(?:imum)?|max(?:imum)?))"
)
LABEL = re.compile(  # as in "Mean of controls"
    rf"(?i)(?:\S+[ _]){{0,2}}?\(?{KEYWORDS}(?:[ _.:：(]+[^ ]*){{0,2}}+\)?"
)
SOME_KEYWORD = re.compile(rf"[\0 _(]{KEYWORDS}[\0 _.:()]")  # among a column's words
STATISTICS = {"blank": ["sum", "mean"], "other": ["count", "std", "sem", "min", "max"]}
STATISTICS["mean"] = STATISTICS["total"] = ["sum", "mean", "std", "sem"]


def refuse_other_rows(table: pd.DataFrame, columns: list[Words], totals: Any, skip: Any) -> None:
    """One message for all such lines. Those in `totals` have a formula that sums up a column."""
    columns = [each for each in columns if table[each.name].dtype.kind != "M"]  # dates say nothing
    headings = table.index[: _count_headings(table, columns)]
    summaries = table.index[_is_summary(table, columns) | np.isin(table.index, totals)]
    kinds = {"units or headings": headings, "a summary or note": summaries}
    if found := [f"{kind} on {on_lines(at, 200)}" for kind, at in kinds.items() if len(at)]:
        proof = "replace their formulas by values" if totals else "name the labels' column in text="
        raise DataError(
            f"It seems to have {', and '.join(found)}. Delete what is not a case, or pass "
            f"skip={sorted({*skip, *headings.tolist(), *summaries.tolist()})}. "
            f"If they are cases after all, {proof}."
        )


def _count_headings(table: pd.DataFrame, columns: list[Words]) -> int:
    """How many of the first rows have words above numbers, and no number themselves."""
    for row in range(min(len(table), 4)):
        mixed = [each for each in columns if each.strays and each.codes[row] >= 0]
        has_number = any(each.codes[row] not in each.strays for each in mixed)
        if not mixed or has_number or table.select_dtypes("number").iloc[row].notna().any():
            return row
    return 0


def _is_summary(table: pd.DataFrame, columns: list[Words]) -> Any:
    """A plain label counts at the foot of the table; a doubtful one only if its numbers agree."""
    suspects, found = list(_suspects(table, columns)), np.zeros(len(table), bool)
    if not suspects:
        return found
    is_case = ~np.any([marked for _, marked in suspects], axis=0)
    foot, run = np.flatnonzero(is_case)[-3:].min(initial=len(table)), np.cumsum(is_case)
    for kind, marked in suspects:
        rows, is_strong = np.flatnonzero(marked), kind in ("mean", "total")
        is_rare = len(rows) == 1 or (kind == "mean" and 3 * len(rows) <= len(table))
        if kind == "note":
            found[rows[rows > foot]] = True
        elif kind == "id" or (is_strong and is_rare and rows[-1] > foot):
            found[rows] = True
        elif is_strong or rows[-1] > foot:
            tried = rows[is_case[rows - 1]] if kind == "blank" else rows  # the first of each run
            agree = [_agrees(table, row, is_case, STATISTICS[kind]) for row in tried[-9:]]
            found[rows] |= 2 * sum(agree) > len(agree)
    return ~is_case & np.isin(run, run[found])  # SD and n count next to a mean


def _suspects(table: pd.DataFrame, columns: list[Words]) -> Iterator[tuple[str, Any]]:
    """Each kind of label in each column, with the rows that have it."""
    first = table.iloc[:, 0]
    for column in (each for each in columns if not (each.is_text or each.possible_marks)):
        has_labels = SOME_KEYWORD.search(column.numerals.lower())  # far quicker than word by word
        labels = enumerate(map(LABEL.fullmatch, column.words if has_labels else []))
        kinds = {place: str(label.lastgroup) for place, label in labels if label}
        for place in column.strays if column.name == first.name else []:  # among numbered cases
            if not re.search(r"\d", column.words[place]):
                kinds[place] = "id" if place in kinds else "note"
        for kind in set(kinds.values()):
            yield kind, np.isin(column.codes, [place for place in kinds if kinds[place] == kind])
    is_declared = any(each.is_text and each.name == first.name for each in columns)
    if not is_declared and 0 < first.isna().mean() <= 0.5:
        yield "blank", first.isna().to_numpy()


def _agrees(table: pd.DataFrame, row: int, is_case: Any, statistics: list[str]) -> bool:
    """Whether half of a row's numbers sum up the cases just above it, or all of the cases."""
    numbers = table.select_dtypes("number")
    group, values = np.cumsum(~is_case), numbers.iloc[row].dropna()
    above = is_case & (group == group[:row][is_case[:row]].max(initial=-1))
    for cases in (numbers.loc[above, values.index], numbers.loc[is_case, values.index]):
        known, spread = pd.DataFrame([getattr(cases, each)() for each in statistics]), cases.std()
        if (abs(known - values) <= spread / 10 + abs(known) / 500).any()[spread > 0].mean() >= 0.5:
            return True
    return False
