"""The columns of a table for a paper: their headings, and how their numbers are rounded."""

from collections.abc import Callable, Sequence
from math import inf, isnan
from typing import Any

import pandas as pd

from lecturelib.reporting.writing.markup import Italic, Phrase, Subscript
from lecturelib.reporting.writing.rounding import (
    bounded,
    degrees,
    estimate_texts,
    fixed,
    p_text,
    ratio_texts,
)

Column = Sequence[Phrase]  # a heading, and then its cells


def p_cell(p_value: float) -> str:
    """A p-value under its heading, where it needs no equals sign."""
    return p_text(p_value).removeprefix("= ")


STATISTICS: dict[str, tuple[Phrase, Callable[[float], str]]] = {
    "t": (Italic("t"), fixed),
    "z": (Italic("z"), fixed),
    "deviance": ("Deviance", fixed),
    "chi_squared": ("χ²", fixed),
    "df": (Italic("df"), degrees),
    "df_1": ([Italic("df"), Subscript("1")], degrees),
    "df_2": ([Italic("df"), Subscript("2")], degrees),
    "f": (Italic("F"), fixed),
    "p_value": (Italic("p"), p_cell),
    "partial_eta_sq": ("Partial η²", bounded),
}


def cells(values: "pd.Series[Any]", rounded: Callable[[float], str]) -> list[str]:
    """Numbers as text, with a blank where there is none."""
    return ["" if isnan(value) else rounded(value) for value in values]


def statistic_column(table: pd.DataFrame, name: str) -> Column:
    """A column that has no unit, such as t or p."""
    heading, rounded = STATISTICS[name]
    return [heading, *cells(table[name], rounded)]


def estimate_columns(
    table: pd.DataFrame, name: Phrase, level: float, unit: float = inf
) -> list[Column]:
    """The estimates, their standard errors if the table has them, their intervals and tests."""
    error = [Italic("SE")] if "std_error" in table else []
    heads = [name, *error, f"{100 * level:g}% CI"]
    rows = [row_texts(row, unit) for _, row in table.iterrows()]
    tests = [statistic_column(table, key) for key in STATISTICS if key in table]
    return [*zip(heads, *rows, strict=True), *tests]


def row_texts(row: "pd.Series[Any]", unit: float = inf) -> tuple[str, ...]:
    """An estimate, its standard error if it has one, and its interval."""
    estimate, low, high = row[["estimate", "ci_low", "ci_high"]]
    if "std_error" in row:
        return estimate_texts(estimate, row["std_error"], low, high, unit)
    return ratio_texts(estimate, low, high, unit)
