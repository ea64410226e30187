"""Imagined cases: chosen values of a fit's predictors, and their rows of the design matrix."""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from lecturelib.foundations.columns import Array, Column, as_categories, read_column
from lecturelib.foundations.display import format_number
from lecturelib.foundations.errors import DataError, listing, unknown
from lecturelib.model.coding import find_level
from lecturelib.model.data.new_rows import read_new_rows
from lecturelib.model.formula.design import Design, present_levels
from lecturelib.model.formula.expressions import Expression
from lecturelib.model.interface import Model, require_model
from lecturelib.statistics.arguments import one_number

Case = Mapping[str, Any]  # a value for some of the predictors


@dataclass(frozen=True, eq=False)
class Predictors:
    """The columns of the data that a fit's formula reads, in the rows that it used."""

    fit: Model
    design: Design
    columns: Mapping[str, Column]

    @classmethod
    def of(cls, fit: Model) -> "Predictors":
        """The predictors of a fit that came from a formula."""
        design = require_model(fit).sample.design
        if design is None:
            raise DataError(
                "A design matrix does not say which columns belong to which predictor. "
                "Fit the model from a formula, with ll.ols."
            )
        data, names = fit.data, design.formula.predictor_columns
        return cls(fit, design, {name: read_column(data[name], name) for name in names})

    def column(self, name: str) -> Any:
        """One predictor's values."""
        if not isinstance(name, str) or name not in self.columns:
            raise unknown("predictor", name, self.columns)
        return self.columns[name]

    def levels(self, name: str) -> list[Any]:
        """The groups that a predictor forms; none if the model uses it as a number."""
        column = self.column(name)
        declared = any(_wraps(factor, name, ["C"]) for factor in self.design.levels)
        grouped = declared or isinstance(column, pd.Categorical)
        return present_levels(as_categories(column, name)) if grouped else []

    def groups(self, name: str, advice: str) -> list[Any]:
        """The levels to compare. A number with only two values, such as 0 and 1, has some too."""
        if levels := self.levels(name):
            return levels
        if len(values := np.unique(self.column(name))) > 2:
            raise DataError(f"The model uses '{name}' as a number, so it forms no groups. {advice}")
        return present_levels(as_categories(values, name))

    def values(self, name: str, wanted: Any) -> list[Any]:
        """The values that the user asks for, checked: known levels, or numbers."""
        levels, wanted = self.levels(name), listed(wanted)
        for each in wanted:
            if pd.api.types.is_list_like(each) or each is pd.NA:
                raise DataError(f"Give one value of '{name}' here, not {each!r}.")
        if levels:
            return [find_level(each, levels) for each in wanted]
        return [one_number(each, f"A value of '{name}'") for each in wanted]

    def chosen(self, at: Case | None, changing: list[str]) -> dict[str, list[Any]]:
        """The values that `at=` gives to predictors other than those that are changing."""
        at = {} if at is None else at
        has_values = isinstance(at, Mapping) and all(map(listed, at.values()))
        if not has_values or set(at) & set(changing):
            raise DataError(
                f"at= gives one or more values of predictors other than {listing(changing)}, as in "
                "at={'age': [30, 60]}."
            )
        return {name: self.values(name, at[name]) for name in at}

    def typical(self, name: str) -> Any:
        """The first level of a grouping; the median of a number."""
        levels = self.levels(name)
        return levels[0] if levels else float(np.median(self.columns[name]))

    def partners(self, *names: str) -> list[str]:
        """The other predictors in the terms that hold all of these."""
        terms = [[name for f in term for name in f.columns] for term in self.design.formula.terms]
        shared = {name for term in terms if set(names) <= set(term) for name in term}
        return [name for name in self.columns if name in shared and name not in names]

    def is_straight(self, name: str) -> bool:
        """Whether the mean is sure to be a straight line in this predictor."""
        uses = [[f for f in term if name in f.columns] for term in self.design.formula.terms]
        plain = all(
            isinstance(factor.tree, ast.Name) or _wraps(factor, name, ["center", "scale"])
            for factors in uses
            for factor in factors
        )
        return plain and all(len(factors) <= 1 for factors in uses)

    def rows(self, cases: Sequence[Case]) -> Array:
        """A row of the design matrix per case. Predictors that a case leaves open are typical."""
        typical = {name: self.typical(name) for name in self.columns}
        data = pd.DataFrame([{**typical, **case} for case in cases])
        return read_new_rows(self.fit.sample, data).X


def all_cases(choices: Mapping[str, list[Any]]) -> list[Case]:
    """Every combination of these values of some predictors; one empty case if there are none."""
    return [dict(zip(choices, values, strict=True)) for values in product(*choices.values())]


def listed(values: Any) -> list[Any]:
    """One value, or several in order, as a list."""
    if isinstance(values, set | frozenset | Mapping):
        raise DataError(f"Give values in square brackets, which keep their order, not {values!r}.")
    return list(values) if pd.api.types.is_list_like(values) else [values]


def value_label(value: Any) -> str:
    """A level or a number, for a label.

    >>> value_label(60.0), value_label("Yes")
    ('60', 'Yes')
    """
    return format_number(value) if isinstance(value, float) else str(value)


def case_label(case: Case) -> str:
    """A case in words.

    >>> case_label({"sex": "female", "age": 60.0})
    'sex = female, age = 60'
    """
    return ", ".join(f"{name} = {value_label(value)}" for name, value in case.items())


def _wraps(factor: Expression, name: str, functions: list[str]) -> bool:
    """Whether the factor is one of the functions, applied to the bare column."""
    match factor.tree:
        case ast.Call(ast.Name(function), [ast.Name(), *_]):
            return function in functions and factor.columns == (name,)
    return False
