"""APA phrases for one row of a table: an ANOVA term, a comparison, a bootstrapped coefficient."""

from typing import Any

import pandas as pd

from lecturelib.foundations.display import Table
from lecturelib.foundations.errors import DataError, require_choice
from lecturelib.model.tables import Logs, Ratios
from lecturelib.reporting.writing.markup import Italic, Phrase
from lecturelib.reporting.writing.phrases import (
    converted_phrases,
    estimate_phrases,
    of_joint_test,
    p_phrase,
)
from lecturelib.reporting.writing.rounding import MINUS, bounded, degrees, fixed, ratio_texts
from lecturelib.statistics.anova import TermTable
from lecturelib.statistics.comparisons.means import Means
from lecturelib.statistics.comparisons.pairwise import Comparisons
from lecturelib.statistics.comparisons.risks import AdjustedRisks
from lecturelib.statistics.mediation import Effects
from lecturelib.statistics.resampling.bootstrap import Bootstrap
from lecturelib.statistics.results import Converted


def of_bootstrap(result: Bootstrap, name: str | None) -> list[Phrase]:
    """A coefficient with its bootstrap standard error and percentile interval."""
    row = _row(result.coefficients, name)
    return _estimate([Italic("b")], row, result.level, "bootstrap ")


def of_table(table: Table, name: str | None) -> list[Phrase]:
    """A row of `anova`, or of a table of estimates such as `pairwise` and `simple_slopes` give."""
    if isinstance(table, TermTable):
        if name in table.index[:-1] and name not in table._tests:
            raise DataError(f"'{name}' has no test. The notes under its table say why.")
        return _of_term(table, row_label(list(table._tests), name))
    if isinstance(table, Effects) and table._level:
        symbol = Italic(name) if name in ("a", "b") else f"{name} effect"
        return _estimate([symbol], _row(table, name), table._level, "bootstrap ")
    if table._level is None or not ("p_value" in table or isinstance(table, Means)):
        raise DataError("This table holds no test to report.")
    row = _row(table, name)
    if is_converted(table):
        value = Converted("", row["estimate"], (row["ci_low"], row["ci_high"]))
        estimate, limits = converted_phrases(value, table._level)
        phrases = [[*estimate_name(table), *estimate], limits]
    else:
        phrases = _estimate(estimate_name(table), row, table._level)
    if isinstance(table, Comparisons):
        return _of_comparison(table, row, phrases)
    return [*phrases, p_phrase(row["p_value"])] if "p_value" in table else phrases


def of_risks(result: AdjustedRisks, name: str | None) -> list[Phrase]:
    """One group against the reference: both risks, their difference and their ratio."""
    others = result.labels[1:]
    if name is None and len(others) > 1:
        raise DataError(f"Say which group to report, as in ll.apa(result, {others[-1]!r}).")
    name = others[0] if name is None else name
    require_choice("group", name, others)
    j, percent = others.index(name), f"{100 * result.level:g}% CI"
    risks = 100 * result.risks["estimate"].to_numpy()[[j + 1, 0]]
    difference, _, low, high = 100 * result.differences.iloc[j]
    ratio, _, *limits = result.ratios.iloc[j]
    digits = 1
    while min(*risks, high - low) < 10 ** (1 - digits):  # two digits of the smallest
        digits += 1
    ratio_text, ratio_limits = ratio_texts(ratio, *limits)
    return [
        [f"adjusted risk = {fixed(risks[0], digits)}% against {fixed(risks[1], digits)}%"],
        [f"difference = {fixed(difference, digits)} percentage points"],
        [f"{percent} [{fixed(low, digits)}, {fixed(high, digits)}]"],
        [f"risk ratio = {ratio_text}"],
        [f"{percent} {ratio_limits}"],
    ]


def estimate_name(table: Table) -> Phrase:
    """What a table's estimates are called."""
    if isinstance(table, Means):
        return ["adjusted ", table._scale.mean if table._scale.link else Italic("M")]
    if isinstance(table, Comparisons):
        return [Italic(table._scale.symbol) if table._scale.ratio else "difference"]
    if isinstance(table, Logs):
        return [f"estimate in {table._link}"]
    return [Italic(table._symbol) if isinstance(table, Ratios) else "estimate"]


def is_converted(table: Table) -> bool:
    """Whether the estimates are ratios, probabilities or rates, which are reported without SEs."""
    return "std_error" not in table or (isinstance(table, Means) and bool(table._scale.link))


def _of_comparison(table: Comparisons, row: "pd.Series[Any]", start: list[Phrase]) -> list[Phrase]:
    """The test too, and a word on each number that allows for the other comparisons."""
    *estimate, limits = start
    df = table._df[row.name]
    letter, brackets = ("z", "") if "z" in row else ("t", f"({degrees(df)})")
    test = [Italic(letter), f"{brackets} = {fixed(row[letter])}"]
    if table._method == "none":
        return [*start, test, p_phrase(row["p_value"])]
    p = p_phrase(row["p_value"], f"{table._method.title()}-adjusted ")
    return [*estimate, ["simultaneous ", *limits], test, p]


def _of_term(table: TermTable, name: str) -> list[Phrase]:
    """The term's test, and its partial η² if it has one."""
    phrases = of_joint_test(table._tests[name])
    if "partial_eta_sq" in table:
        phrases.append([f"partial η² = {bounded(table['partial_eta_sq'][name])}"])
    return phrases


def _estimate(name: Phrase, row: "pd.Series[Any]", level: float, kind: str = "") -> list[Phrase]:
    ci = row["ci_low"], row["ci_high"]
    return estimate_phrases(name, row["estimate"], row["std_error"], ci, level, kind)


def _row(table: pd.DataFrame, name: str | None) -> "pd.Series[Any]":
    labels = [str(label) for label in table.index]
    row = table.iloc[labels.index(row_label(labels, name))]
    if row.isna().any():
        raise DataError(f"The row '{name}' has blanks. The notes under its table say why.")
    return row


def row_label(labels: list[str], name: str | None) -> str:
    """The name of the row to report, checked."""
    if name is None:
        raise DataError(f"Say which row to report, as in ll.apa(result, {labels[-1]!r}).")
    typed = {label.replace(MINUS, "-"): label for label in labels}  # keyboards lack a true minus
    if str(name) not in labels:
        name = typed.get(str(name), name)
    require_choice("row", name, labels)
    return name
