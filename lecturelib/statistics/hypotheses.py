"""Tests about the coefficients of one fit: t for a combination, F for a block."""

from dataclasses import replace
from typing import Any

import numpy as np
from pandas.api.types import is_list_like

from lecturelib.foundations.columns import MAGNITUDE_LIMIT, Array
from lecturelib.foundations.display import format_number
from lecturelib.foundations.errors import DataError, require_level, unknown
from lecturelib.foundations.precision import ROUNDING, zero_below
from lecturelib.model.distributions import t_or_z
from lecturelib.model.formula.design import Design, Part
from lecturelib.model.formula.parsing import term_label
from lecturelib.model.interface import Model, require_model
from lecturelib.model.tables import LARGEST_LOG, NO_ROBUST_ERROR
from lecturelib.statistics.arguments import one_number, per_coefficient
from lecturelib.statistics.predictors import Predictors
from lecturelib.statistics.results import Converted, JointTest, TTest, joint_result


def contrast_test(fit: Model, contrast: Any, value: float = 0, level: float = 0.95) -> TTest:
    """Test c′β = value by t = (c′b - value) / (s√(c′(X′X)⁻¹c)).

    The contrast c is a list with a number per coefficient, a dict by name, or a single name.
    """
    require_model(fit).require_tests()
    require_level(level)
    c = _contrast_vector(contrast, fit.sample.names)
    std_error = float(fit.std_errors(c[None])[0])
    if np.isnan(std_error):
        raise DataError(NO_ROBUST_ERROR)
    estimate = float(zero_below(c @ fit.b, ROUNDING * std_error))
    label, value = _describe(c, fit.sample.names), one_number(value, "The value")
    df, notes = np.ravel(fit.contrast_df(c[None])).item(), tuple(fit.conventions())
    name = f"{t_or_z(df)}-test of a contrast"
    test = TTest(name, label, estimate, std_error, df, value, level, notes)
    return _with_conversion(test, fit, c) if fit.scale.link else test


def block_test(fit: Model, block: str | list[str], values: Any = None) -> JointTest:
    """Test that q coefficients all equal `values` (zeros by default): F = d′V₂₂⁻¹d / (qs²).

    Here d is the estimates minus the values, and V₂₂ is their block of (X′X)⁻¹. The block names
    coefficients, or terms, which stand for all their coefficients.
    """
    require_model(fit).require_tests()
    columns = block_columns(fit, block)
    names = [fit.sample.names[j] for j in columns]
    target = per_coefficient({} if values is None else values, names, "The list of values")
    test = fit.joint_test(np.eye(fit.k)[columns], target)
    null = ", ".join(f"{name} = {value:g}" for name, value in zip(names, target, strict=True))
    places = where_tested(fit.sample.design, columns)
    notes = (f"Null hypothesis: {null}.", *places, *fit.test_notes())
    return joint_result("{} of a block of coefficients", "block", test, notes)


def where_tested(design: Design | None, columns: list[int]) -> list[str]:
    """A term under an interaction is tested at certain values of the others. Say at which."""
    if design is None:
        return []
    kept = [column for j, column in enumerate(design.columns) if j not in columns]
    notes = []
    for term in dict.fromkeys(design.columns[j].term for j in columns):
        above = [column for column in kept if term and set(term) < set(column.term)]
        parts = [part for column in above for part in column.parts if part.factor not in term]
        if places := dict.fromkeys(filter(None, (_place(part, design) for part in parts))):
            notes.append(
                f"{term_label(term)} is in an interaction, and is tested {' and '.join(places)}."
            )
    return notes


def _place(part: Part, design: Design) -> str:
    name = part.factor.label
    if part.codes is None:
        return f"only at {name} = 0"
    if np.isclose(part.codes.sum(), 0):
        return f"on average over the levels of {name}"
    reference = design.references.get(part.factor)
    return "" if reference is None else f"only at {name} = {reference}"


def _contrast_vector(contrast: Any, names: tuple[str, ...]) -> Array:
    named = {contrast: 1} if isinstance(contrast, str) else contrast
    c = per_coefficient(named, names, "The contrast")
    if abs(c).max() < 1 / MAGNITUDE_LIMIT**2:
        raise DataError("The contrast is all zeros, so there is nothing to test.")
    return c


def _describe(c: Array, names: tuple[str, ...]) -> str:
    """The contrast in words, such as "Intercept + 25·bmi"."""
    words = [
        ("− " if weight < 0 else "+ ") + (name if abs(weight) == 1 else f"{abs(weight):g}·{name}")
        for weight, name in zip(c, names, strict=True)
        if weight
    ]
    return " ".join(words).removeprefix("+ ")


def block_columns(fit: Model, block: Any) -> list[int]:
    """The columns of X that a name, or a list of names, of terms or coefficients stands for."""
    known = fit.sample.columns_by_name
    columns = []
    for name in block if is_list_like(block, allow_sets=False) else [block]:
        if not isinstance(name, str) or name not in known:
            raise unknown("term or coefficient", name, known)
        columns += known[name]
    if not columns or len(set(columns)) < len(columns):
        raise DataError("The block must name at least one coefficient, and none of them twice.")
    return columns


def _with_conversion(test: TTest, fit: Model, c: Array) -> TTest:
    """A difference becomes a ratio, and the Xb of one case becomes its probability or rate."""
    scale, values = fit.scale, np.array([test.estimate, *test.ci])
    constants, note = fit.constants_in(c), f"The table is in {scale.link}."
    converted = None
    if constants in (0, 1) and abs(values).max() <= LARGEST_LOG:
        estimate, low, high = (fit.inverse_link(values) if constants else np.exp(values)).tolist()
        name, symbol = (scale.mean, scale.mean) if constants else (scale.ratio, scale.symbol)
        converted = Converted(symbol, estimate, (low, high), is_ratio=not constants)
        note += (
            f" The {name} is {format_number(estimate)}, with an interval from "
            f"{format_number(low)} to {format_number(high)}."
        )
    return replace(test, notes=(note, *test.notes), link=scale.link, converted=converted)


def bend_test(fit: Model, predictor: str) -> JointTest:
    """Test that all the bends in a predictor's `spline` are zero, in its interactions too.

    >>> from lecturelib import load, ols
    >>> bend_test(ols("log(GAG) ~ spline(Age, 4)", load("gag_urine")), "Age").df
    (3, 309)
    """
    predictors = Predictors.of(fit)
    predictors.column(predictor)  # refuses an unknown name
    fit.require_tests()

    def is_bend(part: Part) -> bool:
        return bool(part.position) and predictor in part.factor.columns  # the line is column 0

    bends = [any(map(is_bend, column.parts)) for column in predictors.design.columns]
    if not any(bends):
        raise DataError(
            f"The model has no spline that bends in '{predictor}'. Write spline({predictor}, 3) "
            "in the formula in its place."
        )
    test = fit.joint_test(np.eye(fit.k)[bends], np.zeros(sum(bends)))
    notes = (f"Null hypothesis: every bend in {predictor} is 0.", *fit.test_notes())
    return joint_result("{} of a spline against a straight line", predictor, test, notes)
