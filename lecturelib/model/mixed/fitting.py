"""From a formula with a grouping to a fitted mixed model."""

from dataclasses import replace

import pandas as pd

from lecturelib.foundations.columns import as_categories, column_of, keep_complete, require_frame
from lecturelib.foundations.errors import DataError, instead_of
from lecturelib.model.data.sample import Sample, read_columns, sample_from_formula
from lecturelib.model.formula.expressions import Expression
from lecturelib.model.formula.grouping import HOW, split_grouping
from lecturelib.model.formula.parsing import Formula, parse_formula, require_formula
from lecturelib.model.linear.ols import fit_sample
from lecturelib.model.mixed import requirements
from lecturelib.model.mixed.fit import MixedFit
from lecturelib.model.mixed.groups import Groups
from lecturelib.model.mixed.reml import best_variances
from lecturelib.model.mixed.summaries import standard_columns, summarise


@instead_of(
    cluster=HOW,
    groups=HOW,
    errors="For standard errors that do not rely on the random part, use ll.ols with cluster=.",
    weights="For weights and clusters together, use ll.ols with weights= and cluster=.",
)
def mixed(formula: str, data: pd.DataFrame) -> MixedFit:
    """Fit a linear mixed model by REML. Rows with missing values are left out and counted.

    Parameters
    ----------
    formula
        As for `ols`, with one more term. `(1 | id)` gives each id an intercept of its own, and
        `(x | id)` an intercept and a slope in x. The ids may be numbers or text.
    data
        A DataFrame with a row for each measurement.

    Examples
    --------
    >>> from lecturelib import load
    >>> fit = mixed("Reaction ~ Days + (Days | Subject)", load("sleepstudy"))
    >>> fit.variances["sd"].round(1).to_dict()
    {'Intercept': 24.7, 'Days': 5.9, 'Residual': 25.6}
    """
    data = require_frame(data)
    require_formula(formula, data.columns)
    texts = split_grouping(formula)
    fixed = parse_formula(texts.fixed, data.columns)
    varying = replace(parse_formula(f"~ {texts.varying}", data.columns), outcome=fixed.outcome)
    group = _grouping(texts.group, data)
    if fixed.outcome in [*varying.factors, group]:
        raise DataError(f"In '{formula}' the outcome is also inside the brackets. {HOW}")
    return fit_groups(_complete_sample(fixed, varying, group.columns[0], data), varying, group)


def fit_groups(sample: Sample, varying: Formula, group: Expression) -> MixedFit:
    """Fit a prepared sample, whose clusters are the groups."""
    groups, name = Groups.of(sample, varying, group), group.source
    requirements.require_groups(groups.codes, name, groups.q)
    ordinary = fit_sample(replace(sample, clusters=None))
    ordinary.require_tests()
    Z = groups.standard(groups.lines.X)
    data = summarise(standard_columns(sample, ordinary.solution), Z, groups.codes)
    requirements.require_slopes(data, groups.lines.names, name)
    sigma = requirements.scatter_within(data, name)
    requirements.require_information(data, name)
    best = best_variances(data, sigma)
    return MixedFit(sample, groups, ordinary.solution, data, best)


def _grouping(text: str, data: pd.DataFrame) -> Expression:
    factors = parse_formula(f"~ {text or 1}", data.columns).factors
    if len(factors) != 1 or not factors[0].is_one_column:
        raise DataError(f"After the bar comes the name of one column, not '{text}'. {HOW}")
    return factors[0]


def _complete_sample(fixed: Formula, varying: Formula, group: str, data: pd.DataFrame) -> Sample:
    """The rows that have every value of both parts of the formula."""
    labels = as_categories(column_of(data, group), group)
    keep, _ = keep_complete(read_columns(data, varying.factors)[0] | {group: labels}, len(data))
    return sample_from_formula(fixed, data, cluster=pd.Series(labels, data.index).where(keep))
