"""The table that describes each group at the start of a study: "Table 1"."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lecturelib.foundations.columns import (
    Array,
    Mask,
    as_categories,
    column_of,
    left_out_note,
    read_column,
    read_numbers,
    refuse_numbers_as_text,
    require_frame,
)
from lecturelib.foundations.errors import DataError
from lecturelib.foundations.precision import is_constant
from lecturelib.model.formula.design import present_levels
from lecturelib.reporting.models import checked_labels
from lecturelib.reporting.writing.markup import Italic, Phrase, joined
from lecturelib.reporting.writing.paper_table import PaperTable, Row
from lecturelib.reporting.writing.rounding import fixed, measured
from lecturelib.statistics.predictors import listed

MOST_LEVELS = 30
NO_VALUE = "—"


class Entry(NamedTuple):
    """One group's figures, as the table prints them and as a sentence does."""

    cell: str
    phrase: Phrase


class Line(NamedTuple):
    """A row of the table: what follows the variable's name, and an entry for each group."""

    level: str
    measure: Phrase
    entries: list[Entry]


@dataclass(frozen=True, repr=False)
class BaselineTable(PaperTable):
    """A finished table that keeps a sentence for each of its rows."""

    _sentences: Mapping[str, Phrase] = field(default_factory=dict)


def baseline_table(
    data: pd.DataFrame,
    by: str | None = None,
    columns: Any = None,
    *,
    medians: Any = (),
    labels: Mapping[str, str] | None = None,
) -> PaperTable:
    """Each group's size, and its mean and SD or its counts for each variable. It has no p-values.

    Like `regression_table`, it has `to_html()` (for Word), `to_markdown()` and `to_latex()`.

    Parameters
    ----------
    by
        The column that forms the groups. Without it, all rows form one.
    columns
        The variables to describe; by default all the others. Text, categories and columns of
        0 and 1 are counted.
    medians
        Numeric variables to describe by a median and quartiles, which suit a skewed one.
    labels
        Words to print in place of the names of the variables.

    Examples
    --------
    >>> from lecturelib import load
    >>> baseline_table(load("anorexia"), by="Treat", columns=["Prewt"])
    Characteristic  Cont (n = 26)  CBT (n = 29)   FT (n = 17)
    Prewt, M (SD)    81.56 (5.71)  82.69 (4.85)  83.23 (5.02)
    Note. N = 72.
    """
    data = require_frame(data)
    groups = _groups(data, by)
    names = [name for name in data.columns if name != by] if columns is None else listed(columns)
    names += [name for name in listed(medians) if name not in names]
    variables = {str(name): column_of(data, name) for name in names}
    if not variables:
        raise DataError("There is no variable to describe. Name some with columns=[...].")
    words = checked_labels(labels, list(variables))
    sizes = [[f"{group} (", Italic("n"), f" = {mask.sum():,})"] for group, mask in groups.items()]
    rows: list[Row] = [["Characteristic", *sizes]]
    sentences, notes = {}, []
    for name, values in variables.items():
        lines = _lines(values, name, list(groups.values()), name in listed(medians))
        if missing := _missing(values, groups):
            notes = ["Each figure is of the cases that have a value."]
        for level, measure, entries in lines + missing:
            rows.append([[words[name], level, ", ", *measure], *(e.cell for e in entries)])
            sentences[name + level] = _sentence(list(groups), entries)
    n = sum(int(mask.sum()) for mask in groups.values())
    notes += left_out_note(len(data) - n, "without a group")
    note = [Italic("N"), " ".join([f" = {n:,}.", *notes])]
    return BaselineTable(rows, note, 0, sentences)


def _groups(data: pd.DataFrame, by: str | None) -> dict[str, Mask]:
    labels = pd.Series(["All"] * len(data)) if by is None else column_of(data, by)
    if labels.isna().all():
        raise DataError("No row has a group. If you filtered the data, check the condition.")
    return _levels(labels, str(by))


def _levels(values: "pd.Series[Any]", name: str) -> dict[str, Mask]:
    """Which rows have each value that occurs."""
    groups = as_categories(values, name).remove_unused_categories()
    labels = [str(level) for level in present_levels(groups)]
    if len(labels) > MOST_LEVELS or len(set(labels)) < len(labels):
        raise DataError(
            f"'{name}' has {len(labels)} different values, and a table takes up to {MOST_LEVELS}, "
            "each with its own name. Leave identifiers and comments out with columns=[...]."
        )
    return {label: groups.codes == code for code, label in enumerate(labels)}


def _lines(values: "pd.Series[Any]", name: str, groups: list[Mask], median: bool) -> list[Line]:
    present = values.notna().to_numpy()
    column = read_column(values, name)
    if isinstance(column, pd.Categorical) and not isinstance(values.dtype, pd.CategoricalDtype):
        refuse_numbers_as_text(column, name, "convert it with .astype('category')")
    if not median and (isinstance(column, pd.Categorical) or set(column[present]) <= {0, 1}):
        return [
            Line(f": {level}", [Italic("n"), " (%)"], [_count(has[g & present]) for g in groups])
            for level, has in _levels(values, name).items()
        ]
    x = read_numbers(values, name)
    unit = float(np.std(x[present])) if present.any() and not is_constant(x[present]) else 1.0
    if median:
        measure = [Italic("Mdn"), " [quartiles]"]
        return [Line("", measure, [_median(x[g & present], unit) for g in groups])]
    measure = [Italic("M"), " (", Italic("SD"), ")"]
    return [Line("", measure, [_mean(x[g & present], unit) for g in groups])]


def _missing(values: "pd.Series[Any]", groups: Mapping[str, Mask]) -> list[Line]:
    counts = [int(values.isna().to_numpy()[mask].sum()) for mask in groups.values()]
    entries = [Entry(f"{count:,}", [Italic("n"), f" = {count:,}"]) for count in counts]
    return [Line(": no value", [Italic("n")], entries)] if any(counts) else []


def _count(has: Mask) -> Entry:
    share = fixed(100 * has.mean(), 1) if has.size else NO_VALUE
    return Entry(f"{has.sum():,} ({share})", [f"{has.sum():,} of {has.size:,} ({share}%)"])


def _mean(x: Array, unit: float) -> Entry:
    mean = _rounded(x.mean(), unit) if x.size else NO_VALUE
    sd = _rounded(x.std(ddof=1), unit) if x.size > 1 else NO_VALUE
    return Entry(f"{mean} ({sd})", [Italic("M"), f" = {mean}, ", Italic("SD"), f" = {sd}"])


def _median(x: Array, unit: float) -> Entry:
    low, middle, high = (
        _rounded(np.quantile(x, share), unit) if x.size else NO_VALUE for share in (0.25, 0.5, 0.75)
    )
    phrase = [Italic("Mdn"), f" = {middle}, quartiles {low} and {high}"]
    return Entry(f"{middle} [{low}, {high}]", phrase)


def _rounded(value: float, unit: float) -> str:
    """Two decimals are too many where the SD has two or three whole digits."""
    return measured(value, unit) if unit < 10 else fixed(value, 1 if unit < 100 else 0)


def _sentence(groups: list[str], entries: list[Entry]) -> Phrase:
    if len(entries) == 1:
        return entries[0].phrase
    named = zip(groups, entries, strict=True)
    return joined("; ", ([f"{group}: ", *entry.phrase] for group, entry in named))
