"""The ingredients of a formula, such as `bmi`, `log(dose)` or `C(group, Sum)`, and their values.

Python's `eval` is never used: an expression sees the data's columns and the functions named here.
"""

import ast
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from lecturelib.foundations.columns import Array, Column, as_numbers
from lecturelib.foundations.errors import DataError, recoding, unknown
from lecturelib.foundations.precision import EPSILON, difference, is_constant, zero_below
from lecturelib.model.formula import splines

FUNCTIONS: dict[str, Callable[[Array], Array]] = {
    "I": np.asarray,
    "log": np.log,
    "log2": np.log2,
    "log10": np.log10,
    "exp": np.exp,
    "sqrt": np.sqrt,
    "abs": np.abs,
}
OPERATORS: dict[type, np.ufunc] = {
    ast.Add: np.add,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.power,
    ast.USub: np.negative,
    ast.Lt: np.less,
    ast.LtE: np.less_equal,
    ast.Gt: np.greater,
    ast.GtE: np.greater_equal,
    ast.Eq: np.equal,
    ast.NotEq: np.not_equal,
}
R_HABITS = {
    "offset": "For a rate, give ll.poisson the exposure itself, not its log, as exposure=.",
    "cbind": "Put the count of events left of ~, and give ll.logistic the totals as trials=.",
}

# For reuse in prediction: the mean and divisor of each center() or scale(), and a spline's knots.
Learnt = dict[str, Array]


@dataclass(frozen=True)
class Expression:
    """A column or a function of columns. `source` is how a formula would write it."""

    source: str
    tree: ast.expr = field(compare=False, repr=False)
    columns: tuple[str, ...] = field(compare=False, repr=False)

    @classmethod
    def from_tree(cls, tree: ast.expr) -> "Expression":
        """The expression whose parsed form is `tree`."""
        return cls(ast.unparse(tree), tree, tuple(dict.fromkeys(_columns_in(tree))))

    @cached_property
    def label(self) -> str:
        """The name shown in tables."""
        return self.columns[0] if isinstance(self.tree, ast.Name) else self.source

    @cached_property
    def declares_groups(self) -> bool:
        """Whether this is `C(...)`, which makes groups of whatever it is given."""
        return self.source.startswith("C(")

    @property
    def is_one_column(self) -> bool:
        """Whether this is a column as it stands, with or without `C(...)`."""
        match self.tree:
            case ast.Name() | ast.Call(ast.Name("C"), [ast.Name(), *_]):
                return True
        return False

    @property
    def coding(self) -> list[ast.expr]:
        """What follows the column in `C(column, ...)`."""
        match self.tree:
            case ast.Call(ast.Name("C"), [_, *rest]):
                return rest
        return []

    @cached_property
    def spline_df(self) -> int:
        """The number of columns that `spline(x, df)` makes; 0 for any other expression."""
        match self.tree:
            case ast.Call(ast.Name("spline"), [_, ast.Constant(int(df))], []) | ast.Call(
                ast.Name("spline"), [_], [ast.keyword("df", ast.Constant(int(df)))]
            ) if 1 <= df <= splines.MOST_DF:
                return df
        return 0

    def evaluate(self, columns: Mapping[str, Column], learnt: Learnt) -> Column:
        """The expression's value in each row. A spline has a row of values for each."""
        if isinstance(self.tree, ast.Name):
            return columns[self.label]
        if not self.columns:
            raise DataError(f"{self.source} in the formula uses no column of the data.")
        with np.errstate(all="ignore"):  # the caller reports the rows that come out undefined
            if self.spline_df:
                return self._spline(columns, learnt)
            value = _evaluate(self.tree, columns, learnt)
        return value if isinstance(value, pd.Categorical) else np.asarray(value, dtype=float)

    def _spline(self, columns: Mapping[str, Column], learnt: Learnt) -> Array:
        assert isinstance(self.tree, ast.Call)
        inner = self.tree.args[0]
        x = as_numbers(_defined(_evaluate(inner, columns, learnt), inner), ast.unparse(inner))
        x = np.asarray(x, dtype=float)
        if self.source not in learnt:
            learnt[self.source] = splines.find_knots(x, self.spline_df, self.source)
        return splines.spline_columns(x, learnt[self.source])


def _columns_in(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Name(name):
            yield name.strip("`")
        case ast.Call(_, arguments):
            for argument in arguments[:1]:
                yield from _columns_in(argument)
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _columns_in(child)


def _evaluate(node: ast.expr, columns: Mapping[str, Column], learnt: Learnt) -> Any:
    def numbers(child: ast.expr) -> Array:
        value = _evaluate(child, columns, learnt)
        if isinstance(value, pd.Categorical):
            return as_numbers(value, ast.unparse(child))
        return np.asarray(value, dtype=float)

    match node:
        case ast.Call(ast.Name(function)) if function in R_HABITS:
            raise DataError(f"A formula has no {function}(). {R_HABITS[function]}")
        case ast.Name(name):
            return columns[name.strip("`")]
        case ast.Constant(int() | float() as number):
            return number
        case ast.UnaryOp(operator, operand) if type(operator) in OPERATORS:
            return OPERATORS[type(operator)](numbers(operand))
        case ast.BinOp(left, ast.Sub(), right):
            return difference(numbers(left), numbers(right))
        case ast.BinOp(left, op, right) if type(op) in OPERATORS:
            return OPERATORS[type(op)](numbers(left), numbers(right))
        case ast.Compare(ast.Name(name), [ast.Eq()], [ast.Constant(str(wanted))]) if isinstance(
            labels := columns[name.strip("`")], pd.Categorical
        ):
            codes = {label: int(label == wanted) for label in labels.categories.tolist()}
            raise DataError(
                "A formula compares only numbers. Use a new column of 1 and 0 in its place: "
                + recoding(name.strip("`"), codes)
            )
        case ast.Compare(left, [op], [right]) if type(op) in OPERATORS:
            return OPERATORS[type(op)](*(_defined(numbers(side), side) for side in (left, right)))
        case ast.Call(ast.Name("C"), [groups, *_], []) if any(_columns_in(groups)):
            return pd.Categorical(_defined(_evaluate(groups, columns, learnt), groups))
        case ast.Call(ast.Name("spline")):
            raise DataError(
                f"A formula cannot work out {ast.unparse(node)} here. Write spline(x, 3), with a "
                f"whole number of columns from 1 to {splines.MOST_DF}, inside no other function."
            )
        case ast.Call(function, [argument], []):
            return _apply(_function_name(function), numbers(argument), ast.unparse(node), learnt)
    raise DataError(
        f"A formula cannot work out {ast.unparse(node)}. It knows arithmetic, comparisons of "
        "numbers, functions of one column, spline(x, 3), C(group), C(group, Treatment('level')) "
        "and C(group, Sum). For anything else, add a column to the data."
    )


def _defined(values: Any, node: ast.expr) -> Any:
    """Comparisons, groups and knots would hide an undefined value, so it is refused first."""
    if not isinstance(values, pd.Categorical) and not np.isfinite(values).all():
        raise DataError(f"{ast.unparse(node)} is infinite or undefined in some rows.")
    return values


def _function_name(function: ast.expr) -> str:
    name = ast.unparse(function).removeprefix("np.")  # statsmodels needs the prefix
    if name not in (known := [*FUNCTIONS, "center", "scale", "spline", "C"]):
        raise unknown("formula function", name, known)
    return name


def _apply(name: str, x: Array, source: str, learnt: Learnt) -> Array:
    if name in FUNCTIONS:
        return FUNCTIONS[name](x)
    if source not in learnt:
        spread = _standard_deviation(x, source) if name == "scale" else 1.0
        learnt[source] = np.array([x.mean(), spread])
    mean, divisor = learnt[source]
    return zero_below(x - mean, EPSILON * abs(mean)) / divisor


def _standard_deviation(x: Array, source: str) -> float:
    if is_constant(x):
        raise DataError(f"{source} is undefined, because the column does not vary.")
    return float(np.sqrt(np.sum((x - x.mean()) ** 2) / (x.size - 1)))
