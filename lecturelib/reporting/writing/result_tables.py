"""Tables of tests, means, comparisons and correlations, rounded and headed for a paper."""

from collections.abc import Callable, Mapping
from math import isnan
from typing import Any

import pandas as pd

from lecturelib.foundations.display import Advice, Table
from lecturelib.foundations.errors import DataError
from lecturelib.model.interface import Model
from lecturelib.reporting.models import checked_labels
from lecturelib.reporting.writing.markup import Italic, Phrase, Subscript
from lecturelib.reporting.writing.paper_table import PaperTable, Row
from lecturelib.reporting.writing.phrases import CORRELATION_SYMBOLS
from lecturelib.reporting.writing.regression_table import regression_table
from lecturelib.reporting.writing.rounding import (
    bounded,
    degrees,
    fixed,
    interval,
    measured,
    p_text,
    ratio_texts,
)
from lecturelib.reporting.writing.table_rows import estimate_name, is_converted
from lecturelib.statistics.anova import TermTable
from lecturelib.statistics.comparisons.means import Means
from lecturelib.statistics.comparisons.pairwise import Comparisons
from lecturelib.statistics.comparisons.risks import AdjustedRisks
from lecturelib.statistics.correlation.matrix import CorrelationMatrix

Labels = Mapping[str, str]
Column = tuple[Phrase, list[str]]  # a heading and its cells


def _p(value: float) -> str:
    return p_text(value).removeprefix("= ")


# The heading and the rounding of each column that has no unit.
STATISTICS: dict[str, tuple[Phrase, Callable[[float], str]]] = {
    "t": ([Italic("t")], fixed),
    "z": ([Italic("z")], fixed),
    "deviance": (["Deviance"], fixed),
    "chi_squared": (["χ²"], fixed),
    "df": ([Italic("df")], degrees),
    "df_1": ([Italic("df"), Subscript("1")], degrees),
    "df_2": ([Italic("df"), Subscript("2")], degrees),
    "f": ([Italic("F")], fixed),
    "p_value": ([Italic("p")], _p),
    "partial_eta_sq": (["Partial η²"], bounded),
}
SQUARES = {"sum_sq": "SS", "mean_sq": "MS"}
TEST_ORDER = [
    "deviance",
    "sum_sq",
    "df",
    "df_1",
    "df_2",
    "mean_sq",
    "chi_squared",
    "f",
    "p_value",
    "partial_eta_sq",
]
FIRST_HEADINGS = {TermTable: "Source", Means: "Group", Comparisons: "Comparison"}


def paper_table(result: Any, *, labels: Labels | None = None) -> PaperTable:
    """A result as a table for a report: `to_html()` (for Word), `to_markdown()`, `to_latex()`.

    Parameters
    ----------
    result
        A fit, a correlation matrix, or the table from `anova`, `adjusted_means`, `pairwise`,
        `tukey`, `simple_slopes` or `adjusted_risks`.
    labels
        Words to print in place of the names of rows.

    Examples
    --------
    >>> from lecturelib import adjusted_means, load, ols
    >>> paper_table(adjusted_means(ols("len ~ supp", load("tooth_growth")), "supp"))
    Group  Adjusted M    SE          95% CI
    OJ          20.66  1.37  [17.93, 23.40]
    VC          16.96  1.37  [14.23, 19.70]
    Note. Adjusted mean of len by supp. Each 95% confidence interval is for one mean alone.
    """
    if isinstance(result, Model):
        return regression_table(result, labels=labels)
    if isinstance(result, PaperTable) and labels is None:
        return result
    labels = {} if labels is None else labels
    if isinstance(result, CorrelationMatrix):
        return _of_correlations(result, labels)
    if isinstance(result, AdjustedRisks):
        result = result.summary()
    if isinstance(result, TermTable):
        return _of_columns(result, _test_columns(result), labels)
    if isinstance(result, Table) and result._level and "estimate" in result:
        return _of_columns(result, _estimate_columns(result, result._level), labels)
    raise DataError(
        f"ll.paper_table cannot lay out this {type(result).__name__}. Give it a fit, a correlation "
        "matrix, or a whole table of tests, means or comparisons, as lecturelib returned it."
    )


def _of_columns(table: Table, columns: list[Column], labels: Labels) -> PaperTable:
    names = [str(name) for name in table.index]
    words = checked_labels(labels, names)
    rows: list[Row] = [[[FIRST_HEADINGS.get(type(table), "")], *(head for head, _ in columns)]]
    for i, name in enumerate(names):
        rows.append([[words[name]], *([cells[i]] for _, cells in columns)])
    notes = [note for note in table._notes if not isinstance(note, Advice)]
    return PaperTable(rows, [Italic("Note."), " ".join([f" {table._title}.", *notes])])


def _test_columns(table: TermTable) -> list[Column]:
    def squares(name: str) -> Column:
        unit = table["mean_sq"]["Residual"] / 10  # so that s² has three digits or more
        return [Italic(SQUARES[name])], _cells(table[name], lambda value: measured(value, unit))

    names = [name for name in TEST_ORDER if name in table]
    return [squares(name) if name in SQUARES else _statistic(table, name) for name in names]


def _estimate_columns(table: Table, level: float) -> list[Column]:
    first, *rest = estimate_name(table)
    name, ci = [type(first)(first[0].upper() + first[1:]), *rest], [f"{100 * level:g}% CI"]
    if is_converted(table):
        heads: list[Phrase] = [name, ci]
        texts: list[tuple[str, ...]] = [
            ratio_texts(*row) for row in table[["estimate", "ci_low", "ci_high"]].to_numpy()
        ]
    else:
        heads = [name, [Italic("SE")], ci]
        numbers = table[["estimate", "std_error", "ci_low", "ci_high"]].to_numpy()
        texts = [_estimate_texts(*row) for row in numbers]
    columns = [(head, [row[j] for row in texts]) for j, head in enumerate(heads)]
    if isinstance(table, Comparisons) and "t" in table:
        table = Table(table.assign(df=table.index.map(table._df)))
    return columns + [_statistic(table, name) for name in STATISTICS if name in table]


def _estimate_texts(estimate: float, se: float, low: float, high: float) -> tuple[str, ...]:
    if isnan(se):
        return measured(estimate, abs(estimate)), "", ""
    return measured(estimate, se), measured(se, se), interval(low, high, se)


def _statistic(table: pd.DataFrame, name: str) -> Column:
    heading, rounded = STATISTICS[name]
    return heading, _cells(table[name], rounded)


def _cells(values: "pd.Series[Any]", rounded: Callable[[float], str]) -> list[str]:
    return ["" if isnan(value) else rounded(value) for value in values]


def _of_correlations(matrix: CorrelationMatrix, labels: Labels) -> PaperTable:
    """Coefficients below the diagonal, and their p-values above it."""
    words, r, p = checked_labels(labels, matrix.names), matrix.estimates, matrix.p_values
    rows: list[Row] = [[["Variable"], *([str(i + 1)] for i in range(len(words)))]]
    for i, label in enumerate(words.values()):
        cells = [*_cells(r.iloc[i, :i], bounded), "—", *_cells(p.iloc[i, i + 1 :], _p)]
        rows.append([[f"{i + 1}. {label}"], *([cell] for cell in cells)])
    notes = [note for note in r._notes if not isinstance(note, Advice)]
    name = [f" {matrix.method.title()}'s ", *CORRELATION_SYMBOLS[matrix.method]]
    where = " is below the diagonal, and its two-sided "
    rest = " ".join(["-value, not adjusted for the number of tests, is above.", *notes])
    return PaperTable(rows, [Italic("Note."), *name, where, Italic("p"), rest])
