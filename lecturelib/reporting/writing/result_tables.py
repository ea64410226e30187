"""Tables of tests, means, comparisons and correlations, rounded and headed for a paper."""

from collections.abc import Mapping
from math import inf
from typing import Any

from lecturelib.foundations.display import Advice, Table
from lecturelib.foundations.errors import DataError
from lecturelib.model.interface import Model
from lecturelib.reporting.models import checked_labels
from lecturelib.reporting.writing.columns import (
    Column,
    cells,
    estimate_columns,
    p_cell,
    statistic_column,
)
from lecturelib.reporting.writing.markup import Italic, capitalised
from lecturelib.reporting.writing.paper_table import PaperTable, Row
from lecturelib.reporting.writing.phrases import CORRELATION_SYMBOLS
from lecturelib.reporting.writing.regression_table import regression_table
from lecturelib.reporting.writing.rounding import bounded, measured, unit_for_limits
from lecturelib.reporting.writing.table_rows import antilogs, as_reported, estimate_name
from lecturelib.statistics.anova import TermTable
from lecturelib.statistics.comparisons.means import Means
from lecturelib.statistics.comparisons.pairwise import Comparisons
from lecturelib.statistics.comparisons.risks import AdjustedRisks
from lecturelib.statistics.correlation.matrix import CorrelationMatrix

Labels = Mapping[str, str] | None
SQUARES = {"sum_sq": "SS", "mean_sq": "MS"}
TEST_ORDER = "deviance sum_sq df df_1 df_2 mean_sq chi_squared f p_value partial_eta_sq"
FIRST_HEADINGS = {TermTable: "Source", Means: "Group", Comparisons: "Comparison"}


def paper_table(result: Any, *, labels: Mapping[str, str] | None = None) -> PaperTable:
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
    if isinstance(result, CorrelationMatrix):
        return _of_correlations(result, labels)
    if isinstance(result, AdjustedRisks):
        table, limits = result.summary(), result.ratios[["ci_low", "ci_high"]].to_numpy()
        unit = min(table["std_error"].min(), unit_for_limits(limits.flat))
        return _of_columns(table, estimate_columns(table, "Estimate", result.level, unit), labels)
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
    first = [FIRST_HEADINGS.get(type(table), ""), *(words[name] for name in names)]
    rows: list[Row] = list(zip(first, *columns, strict=True))
    return PaperTable(rows, " ".join([f"{table._title}.", *_facts(table)]))


def _test_columns(table: TermTable) -> list[Column]:
    def squares(name: str) -> Column:
        unit = table["mean_sq"]["Residual"] / 10  # so that s² has three digits or more
        return [Italic(SQUARES[name]), *cells(table[name], lambda value: measured(value, unit))]

    names = [name for name in TEST_ORDER.split() if name in table]
    return [squares(name) if name in SQUARES else statistic_column(table, name) for name in names]


def _estimate_columns(table: Table, level: float) -> list[Column]:
    """Means and their differences share a unit, so all of them get the same decimals."""
    alike = isinstance(table, Means | Comparisons) and "std_error" in table
    unit = table["std_error"].min() if alike else inf
    columns = estimate_columns(as_reported(table), capitalised(estimate_name(table)), level, unit)
    for words, values in antilogs(table).items():
        columns += estimate_columns(values, words.capitalize(), level)
    return columns


def _of_correlations(matrix: CorrelationMatrix, labels: Labels) -> PaperTable:
    """Coefficients below the diagonal, and their p-values above it."""
    words, r, p = checked_labels(labels, matrix.names), matrix.estimates, matrix.p_values
    rows: list[Row] = [["Variable", *(str(i + 1) for i in range(len(words)))]]
    for i, label in enumerate(words.values()):
        below, above = cells(r.iloc[i, :i], bounded), cells(p.iloc[i, i + 1 :], p_cell)
        rows.append([f"{i + 1}. {label}", *below, "—", *above])
    name = [f"{matrix.method.title()}'s ", *CORRELATION_SYMBOLS[matrix.method]]
    where = " is below the diagonal, and its two-sided "
    rest = " ".join(["-value, not adjusted for the number of tests, is above.", *_facts(r)])
    return PaperTable(rows, [*name, where, Italic("p"), rest])


def _facts(table: Table) -> list[str]:
    return [note for note in table._notes if not isinstance(note, Advice)]
