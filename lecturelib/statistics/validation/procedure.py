"""What is cross-validated: a way from some rows to a fit, and its predictions for other rows."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from lecturelib.foundations.columns import Array, as_categories
from lecturelib.foundations.errors import DataError, row_listing
from lecturelib.model.data.new_rows import read_new_rows
from lecturelib.model.data.sample import Sample, read_columns
from lecturelib.model.formula.design import Design, Part, present_levels
from lecturelib.model.formula.expressions import Expression
from lecturelib.model.interface import Model
from lecturelib.model.linear.ols import ols
from lecturelib.statistics.stepwise import Search

Procedure = Callable[[pd.DataFrame], Any]

EXAMPLE = "as in lambda rows: ll.ols('y ~ x', rows)"


def read_procedure(model: str | Procedure) -> Procedure:
    """A formula stands for least squares."""
    if isinstance(model, str):
        return partial(ols, model)
    if not callable(model):
        raise DataError(
            f"Give a formula, or a function from data to a fit, {EXAMPLE}. A finished fit will "
            "not do: it has already seen every row. The function may call ll.logistic, ll.poisson "
            "or ll.mixed too."
        )
    return model


def fit_by(procedure: Procedure, data: pd.DataFrame) -> Model:
    """The procedure's fit to these rows, if it can predict other rows of the same table."""
    result = procedure(data.copy())
    fit = result.fit if isinstance(result, Search) else result
    if not isinstance(fit, Model) or fit.sample.design is None:
        raise DataError(f"The function must return a search, or a fit of a formula, {EXAMPLE}.")
    rows = fit.sample.rows
    if not rows.is_unique or not rows.isin(data.index).all():
        raise DataError(
            "The function must fit the rows that it is given, with their labels, and no others. "
            f"Pass its argument on, {EXAMPLE}."
        )
    return fit


def require_data_as_given(fit: Model, data: pd.DataFrame) -> None:
    """Refuse a procedure that changes the table: the held-out rows would not be changed with it."""
    assert fit.sample.design is not None
    used, given = fit.data, data.loc[fit.sample.rows]
    for expression in fit.sample.design.formula.expressions:
        for name in expression.columns:
            if name not in given or np.any(used[name].astype(object) != given[name].astype(object)):
                raise DataError(
                    f"The function makes or changes the column '{name}', which the held-out rows "
                    "would need too. Write that step in the formula, as in scale(x) or log(x). If "
                    "it learns nothing from other rows, you may do it before cross-validating."
                )


def require_all_complete_rows(fit: Model, data: pd.DataFrame) -> None:
    """Refuse a procedure that drops hard cases, which would then never be predicted."""
    dropped = data.drop(fit.sample.source.index, errors="ignore").dropna().index
    if len(dropped):
        raise DataError(
            f"The function leaves out {row_listing(dropped)}, with no missing value, so the error "
            "would describe only the other rows. Keep them, or remove them before cross-validating."
        )


def require_same_outcome(fit: Model, whole: Model, y: "pd.Series[float]") -> None:
    """Refuse a fold whose outcome is not that of the whole data, on the same scale."""
    if fit.family != whole.family or not np.array_equal(fit.sample.y, y.loc[fit.sample.rows]):
        raise DataError(
            "The outcome or the kind of model differs from that of the whole data, so the misses "
            "cannot be put together. Keep both fixed, with no center() or scale() on the outcome."
        )


def predict(fit: Model, new: pd.DataFrame) -> tuple[Array, dict[str, int]]:
    """Xb for held-out rows, and how many of them have a new level of each grouping.

    The fit has learnt nothing about a new level, so it is coded as the average row of the fit.
    """
    sample, design, counts = fit.sample, fit.sample.design, {}
    assert design is not None
    for factor, known in list(design.levels.items()):
        values = factor.evaluate(read_columns(new, [factor])[0], design.learnt)
        groups = as_categories(values, factor.label)
        if unseen := [level for level in present_levels(groups) if level not in known]:
            counts[factor.label] = int(groups.isin(unseen).sum())
            design = _extended(design, sample, factor, unseen)
    rows = read_new_rows(replace(sample, design=design), new)
    if not rows.keep.all():
        raise DataError(
            f"Its model needs a value that is missing in {row_listing(new.index[~rows.keep])}. "
            "Give cross_validate only the rows that are complete for every candidate predictor."
        )
    return fit.linear_predictor(rows.X), counts


def _extended(design: Design, sample: Sample, factor: Expression, unseen: list[object]) -> Design:
    places = design.values(factor, read_columns(sample.source[sample.keep], [factor])[0])

    def extend(part: Part) -> Part:
        if part.factor != factor or part.codes is None:
            return part
        return part._replace(codes=np.append(part.codes, [part.codes[places].mean()] * len(unseen)))

    columns = [each._replace(parts=tuple(map(extend, each.parts))) for each in design.columns]
    levels = {**design.levels, factor: [*design.levels[factor], *unseen]}
    return replace(design, levels=levels, columns=tuple(columns))
