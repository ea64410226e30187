"""APA phrases for one row of a table: an ANOVA term, a comparison, a bootstrapped coefficient."""

from typing import Any

import pandas as pd

from lecturelib.foundations.display import Table
from lecturelib.foundations.errors import DataError, listing, unknown
from lecturelib.model.tables import ON_THE_SCALE, Logs, Ratios
from lecturelib.reporting.writing.columns import row_texts
from lecturelib.reporting.writing.markup import Italic, Phrase
from lecturelib.reporting.writing.phrases import estimate_phrases, of_joint_test, p_phrase
from lecturelib.reporting.writing.rounding import MINUS, bounded, degrees, fixed, ratio_texts
from lecturelib.statistics.anova import TermTable
from lecturelib.statistics.comparisons.means import Means
from lecturelib.statistics.comparisons.pairwise import Comparisons
from lecturelib.statistics.comparisons.risks import AdjustedRisks
from lecturelib.statistics.mediation import Effects
from lecturelib.statistics.resampling.bootstrap import Bootstrap

ANTILOGS = {"geometric": "geometric mean", "ratio": "geometric mean ratio"}
SUMS = ("Residual", "Total")  # the rows of an ANOVA table that are no terms


def of_bootstrap(result: Bootstrap, name: str | None) -> list[Phrase]:
    """A coefficient with its bootstrap standard error and percentile interval."""
    texts = row_texts(_row(result.coefficients, name))
    return estimate_phrases([Italic("b")], texts, result.level, "bootstrap ")


def of_table(table: Table, name: str | None) -> list[Phrase]:
    """A row of `anova`, or of a table of estimates such as `pairwise` and `simple_slopes` give."""
    if isinstance(table, TermTable):
        return _of_term(table, name)
    if isinstance(table, Effects) and table._level:
        symbol = Italic(name) if name in ("a", "b") else f"{name} effect"
        return estimate_phrases([symbol], row_texts(_row(table, name)), table._level, "bootstrap ")
    if table._level is None or not ("p_value" in table or isinstance(table, Means)):
        raise DataError("This table holds no test to report.")
    return _of_estimate(table, name, table._level)


def of_risks(result: AdjustedRisks, name: str | None) -> list[Phrase]:
    """One group against the reference: both risks, their difference and their ratio."""
    others = list(result.labels[1:])
    j, percent = others.index(row_label(others, name, "group")), f"{100 * result.level:g}% CI"
    risks = 100 * result.risks["estimate"].to_numpy()[[j + 1, 0]]
    difference, _, low, high = 100 * result.differences.iloc[j]
    ratio, _, *limits = result.ratios.iloc[j]
    digits = 1
    while min(*risks, high - low) < 10 ** (1 - digits):  # two digits of the smallest
        digits += 1
    return [
        [f"adjusted risk = {fixed(risks[0], digits)}% against {fixed(risks[1], digits)}%"],
        [f"difference = {fixed(difference, digits)} percentage points"],
        [f"{percent} [{fixed(low, digits)}, {fixed(high, digits)}]"],
        *estimate_phrases(["risk ratio"], ratio_texts(ratio, *limits), result.level),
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


def as_reported(table: Table) -> pd.DataFrame:
    """A comparison gains its df. A probability or rate loses its SE, as its interval is skewed."""
    if isinstance(table, Comparisons) and "t" in table:
        return table.assign(df=table.index.map(table._df))
    if isinstance(table, Means) and table._scale.link:
        return table.drop(columns="std_error")
    return table


def antilogs(table: Table) -> dict[str, pd.DataFrame]:
    """If the outcome is a logarithm, the estimates and limits with that undone, by their name."""
    return {
        words: table[[key, f"{key}_low", f"{key}_high"]].set_axis(ON_THE_SCALE, axis="columns")
        for key, words in ANTILOGS.items()
        if key in table
    }


def _of_estimate(table: Table, name: str | None, level: float) -> list[Phrase]:
    """A comparison gets its test, and a word on each number that allows for the others."""
    row = _row(as_reported(table), name)
    parts = [estimate_phrases(estimate_name(table), row_texts(row), level)]
    for words, values in antilogs(table).items():
        parts.append(estimate_phrases([words], row_texts(_row(values, name)), level))
    method = table._method if isinstance(table, Comparisons) else "none"
    if method != "none":
        parts = [[*start, ["simultaneous ", *limits]] for *start, limits in parts]
    phrases = [phrase for part in parts for phrase in part]
    if isinstance(table, Comparisons):
        letter, df = ("z", "") if "z" in row else ("t", f"({degrees(row['df'])})")
        phrases.append([Italic(letter), f"{df} = {fixed(row[letter])}"])
    if "p_value" in row:
        kind = "" if method == "none" else f"{method.title()}-adjusted "
        phrases.append(p_phrase(row["p_value"], kind))
    return phrases


def _of_term(table: TermTable, name: str | None) -> list[Phrase]:
    """The term's test, and its partial η² if it has one."""
    terms = [term for term in table.index if term in table._tests or term not in SUMS]
    name = row_label(terms, name)
    if name not in table._tests:
        raise DataError(f"'{name}' has no test. The notes under its table say why.")
    phrases = of_joint_test(table._tests[name])
    if "partial_eta_sq" in table:
        phrases.append([f"partial η² = {bounded(table['partial_eta_sq'][name])}"])
    return phrases


def _row(table: pd.DataFrame, name: str | None) -> "pd.Series[Any]":
    labels = [str(label) for label in table.index]
    row = table.iloc[labels.index(row_label(labels, name))]
    if row.isna().any():
        raise DataError(f"The row '{row.name}' has blanks. The notes under its table say why.")
    return row


def row_label(labels: list[str], name: object, kind: str = "row") -> str:
    """The name of the row to report, checked. The only row needs none."""
    if name is None and len(labels) > 1:
        raise DataError(f"Say which {kind} to report, as in ll.apa(result, {labels[-1]!r}).")
    typed = {label.replace(MINUS, "-"): label for label in labels}  # keyboards lack a true minus
    wanted = labels[0] if name is None else str(name)
    if wanted in labels or wanted in typed:
        return wanted if wanted in labels else typed[wanted]
    words = sorted(wanted.replace(MINUS, "-").split())
    if reordered := [label for text, label in typed.items() if sorted(text.split()) == words]:
        raise DataError(f"There is no {kind} '{name}'. In another order: {listing(reordered)}.")
    raise unknown(kind, name, labels)
