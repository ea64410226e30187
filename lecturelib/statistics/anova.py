"""Analysis-of-variance tables: for the model as a whole, and term by term."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from lecturelib.foundations.display import Table
from lecturelib.foundations.errors import DataError, require_choice
from lecturelib.model.coding import Coding, indicator_coding
from lecturelib.model.distributions import f_p_value
from lecturelib.model.formula.parsing import term_label
from lecturelib.model.interface import Joint, Model, require_model
from lecturelib.model.linear.fit import Fit, require_fit
from lecturelib.model.tables import NO_ROBUST_ERROR
from lecturelib.statistics.hypotheses import where_tested
from lecturelib.statistics.nested import overall_test
from lecturelib.statistics.results import FTest, JointTest, joint_result

TYPES = {
    1: "Type I {}: each term after those above it.",
    2: "Type II {}: each term after all others that do not contain it.",
    3: "Type III {}: each term after all others, with sum coding.",
}
ROBUST = "Each F is a robust Wald test on the two df in its row, not a ratio of mean squares."


class TermTable(Table):
    """A table that keeps the test behind each of its rows."""

    _metadata = [*Table._metadata, "_tests"]
    _tests: Mapping[str, JointTest]


def variance_table(fit: Fit) -> Table:
    """SST = SSR + SSE as a table, with the overall F-test."""
    test = overall_test(require_fit(fit, "A table of SST, SSR and SSE"))
    assert isinstance(test, FTest)
    columns = _mean_squares(fit, {"Regression": Joint(test.statistic, *test.df, fit.ssr)})
    df_total = fit.df_model + fit.df_residual
    total = {"df": df_total, "sum_sq": fit.sst, "mean_sq": fit.sst / df_total}
    frame = pd.concat(
        [pd.DataFrame(columns, ["Regression", "Residual"]), pd.DataFrame(total, ["Total"])]
    )
    notes = [] if fit.has_constant else ["No intercept: the sums of squares are taken about zero."]
    return _table(fit, frame, {"Regression": test}, notes)


def anova(fit: Model, ss_type: int = 2) -> Table:
    """A row per term. After least squares: df, sum_sq, mean_sq, f, p_value and partial_eta_sq.

    A term's sum of squares is the fall in SSE when it joins certain other terms. `ss_type`
    (1, 2 or 3) says which. Partial η² is that sum over itself plus SSE, which is in the last row,
    "Residual". After `logistic` and `poisson` the fall in deviance takes the place of the sum.
    """
    require_choice("type of sums of squares", ss_type, list(TYPES))
    require_model(fit).require_tests()
    model = _standard_form(fit, ss_type)
    found = _term_tests(model, ss_type)
    defined = [name for name, test in found.items() if not np.isnan(test.f)]
    tests = {name: joint_result("{}", name, found[name], ()) for name in defined}
    if isinstance(fit, Fit):
        columns = _mean_squares(fit, found)
        shares = [fall / (fall + fit.sse) for fall in columns["sum_sq"][:-1]]
        frame = pd.DataFrame(columns | {"partial_eta_sq": [*shares, np.nan]}, [*found, "Residual"])
    else:
        frame = pd.DataFrame([test.summary().iloc[0] for test in tests.values()])
    if fit.scale.link:
        frame.insert(0, "deviance", [test.fall for test in found.values()])
    notes = [TYPES[ss_type].format("sums of squares" if isinstance(fit, Fit) else "tests")]
    if len(tests) < len(found):
        notes.append(NO_ROBUST_ERROR)
    if ss_type == 3:
        own = model.sample.terms.values()
        notes += [note for columns in own for note in where_tested(model.sample.design, columns)]
    return _table(fit, frame, tests, notes)


def _term_tests(fit: Model, ss_type: int) -> dict[str, Joint]:
    constant = np.flatnonzero(fit.sample.intercept).tolist()
    terms = {label: own for label, own in fit.sample.terms.items() if own != constant}
    tests = {}
    for label, own in terms.items():
        others = _adjusted_for(label, list(terms), fit, ss_type)
        tests[label] = fit.term_test(constant + [j for other in others for j in terms[other]], own)
    return tests


def _adjusted_for(label: str, labels: list[str], fit: Model, ss_type: int) -> list[str]:
    """The terms that are already in the model when this one joins."""
    if ss_type == 1:
        return labels[: labels.index(label)]
    if ss_type == 2 and fit.sample.design:
        factors = {term_label(term): set(term) for term in fit.sample.design.formula.terms}
        return [other for other in labels if not factors[label] <= factors[other]]
    return [other for other in labels if other != label]


def _standard_form(fit: Model, ss_type: int) -> Model:
    """The same model, written so that the table does not depend on how its groups were coded."""
    design = fit.sample.design
    if design is None or not design.levels:
        return fit
    terms = design.formula.terms
    hidden_intercept = () not in terms and any(set(term) <= set(design.levels) for term in terms)
    if not hidden_intercept and ss_type != 3:
        return fit
    formula = replace(design.formula, terms=((), *terms) if hidden_intercept else terms)
    return fit.fit_to(fit.sample.with_formula(formula, _summing_to_zero))


def _summing_to_zero(_: object, levels: Sequence[Any]) -> Coding:
    """Any such coding gives the same F. With this one a mixed model's df are lmerTest's too."""
    indicators = indicator_coding(levels, levels[0])
    return {name: codes - codes.mean() for name, codes in indicators.items()}


def _mean_squares(fit: Fit, terms: Mapping[str, Joint]) -> dict[str, Any]:
    """The columns of a table with a row for each test, and then one for the residuals."""
    if "Residual" in terms:
        raise DataError("A predictor called 'Residual' would clash with the last row. Rename it.")
    rows = [(q, fall, fall / q, f, f_p_value(f, q, df), df) for f, q, df, fall in terms.values()]
    rows.append((fit.df_residual, fit.sse, fit.sigma**2, np.nan, np.nan, np.nan))
    names = ["df", "sum_sq", "mean_sq", "f", "p_value"]
    if fit.errors != "classical":
        names.append("df_2")
    return {name: [row[j] for row in rows] for j, name in enumerate(names)}


def _table(
    fit: Model, frame: pd.DataFrame, tests: Mapping[str, JointTest], notes: list[str]
) -> Table:
    if isinstance(fit, Fit) and fit.errors != "classical":
        notes = [*notes, ROBUST]
    title = f"Analysis of {'deviance' if fit.scale.link else 'variance'}: {fit.formula}"
    table = TermTable.of(frame, title, notes + fit.test_notes())
    table._tests = tests
    return table
