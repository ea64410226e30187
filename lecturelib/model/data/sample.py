"""Everything that a fit starts from: X, y, their labels, and any weights or clusters."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from lecturelib.foundations.columns import (
    Array,
    Column,
    Mask,
    as_categories,
    as_numbers,
    as_series,
    column_of,
    is_text,
    keep_complete,
    kept,
    read_column,
    refuse_numbers_as_text,
    require_frame,
    require_usable,
    shared_rows,
    snapshot,
)
from lecturelib.foundations.errors import DataError, listing, recoding, row_listing
from lecturelib.model.coding import requested_coding
from lecturelib.model.data.storage import storage_errors
from lecturelib.model.formula.design import Coder, Design, learn_design, present_levels
from lecturelib.model.formula.expressions import Expression
from lecturelib.model.formula.parsing import Formula, parse_formula, term_label

# No formula can name a column like this, so they can stand beside the columns that it reads.
WEIGHTS, CLUSTER = "`weights`", "`cluster`"


@dataclass(frozen=True, eq=False)
class Sample:
    """The complete rows, ready to fit. `keep` says which rows of `source` they are."""

    X: Array
    y: Array
    names: tuple[str, ...]
    outcome: str
    source: pd.DataFrame
    keep: Mask
    storage_errors: Mapping[str, float]  # relative, of y and of each column of X
    design: Design | None = None
    weights: Array | None = None
    clusters: pd.Categorical | None = None

    def __post_init__(self) -> None:
        require_usable(self.y, self.outcome, self.rows)
        if len(set(self.names)) < len(self.names):
            twice = {name for name in self.names if self.names.count(name) > 1}
            raise DataError(f"Two columns of the design are called {listing(twice)}. Rename one.")
        if self.weights is not None:
            require_weights(self.weights, self.rows)
            self.weights.flags.writeable = False
        for array in (self.X, self.y, self.keep):
            array.flags.writeable = False

    @property
    def rows(self) -> "pd.Index[Any]":
        """The labels of the rows used."""
        return kept(self.source.index, self.keep).view()  # a view has a name of its own

    @property
    def left_out(self) -> int:
        """How many rows had a missing value."""
        return len(self.keep) - len(self.y)

    @property
    def w(self) -> Array:
        """Each row's weight: 1 in an unweighted fit."""
        return np.ones(len(self.y)) if self.weights is None else self.weights

    @cached_property
    def intercept(self) -> Mask:
        """Which column of X is constant, if any is."""
        X, found = self.X, np.zeros(len(self.names), bool)
        likely = np.flatnonzero((X[0] == X[-1]) & (X[0] != 0))
        found[[j for j in likely if np.all(X[:, j] == X[0, j])][:1]] = True
        return found

    @property
    def terms(self) -> dict[str, list[int]]:
        """Each term's columns of X. Without a formula, every column is a term."""
        labels = [term_label(c.term) for c in self.design.columns] if self.design else self.names
        terms: dict[str, list[int]] = {}
        for j, label in enumerate(labels):
            terms.setdefault(label, []).append(j)
        return terms

    @property
    def columns_by_name(self) -> dict[str, list[int]]:
        """The columns of X that each coefficient's name and each term's stands for."""
        return {name: [j] for j, name in enumerate(self.names)} | self.terms

    def with_formula(self, formula: Formula, coder: Coder = requested_coding) -> "Sample":
        """The same rows and outcome, with the design matrix of another formula."""
        columns, dtypes = read_columns(self.source[self.keep], formula.expressions)
        design = learn_design(formula, columns, len(self.y), coder)
        X = design.matrix(columns, self.rows)
        errors = storage_errors(design, columns, dtypes)
        return replace(self, X=X, names=design.names, storage_errors=errors, design=design)


def as_measurements(column: Column, name: str) -> Array:
    """An outcome that has to be numeric. If it holds labels, say what can be done with them."""
    if isinstance(column, np.ndarray) or not is_text(column):
        return as_numbers(column, name)
    refuse_numbers_as_text(column, name)
    labels = present_levels(column)
    advice = "If it is a yes-or-no outcome, use ll.logistic."
    if len(labels) > 2:
        scores = {label: score for score, label in enumerate(labels, 1)}
        advice = (
            "For unordered labels, merge them into two and use ll.logistic. For about equal steps "
            "of one scale, make a new outcome. Edit this line so that the numbers follow the true "
            f"order: {recoding(name, scores)}"
        )
    raise DataError(
        f"'{name}' must hold numbers, but it holds {listing(labels)}. It stands left of ~, so it "
        f"is the outcome. {advice}"
    )


def sample_from_formula(
    formula: Formula,
    data: pd.DataFrame,
    weights: object = None,
    cluster: object = None,
    coder: Coder = requested_coding,
    read_outcome: Callable[[Column, str], Array] = as_measurements,
) -> Sample:
    """Build X and y on the rows that have every value that the model needs."""
    outcome = formula.require_outcome()
    given, dtypes = read_columns(data, formula.expressions)
    given |= read_row_options(data, weights, cluster)
    keep, columns = keep_complete(given, len(data))
    y = np.array(read_outcome(outcome.evaluate(columns, {}), outcome.label))
    design = learn_design(formula, columns, len(y), coder)
    X = design.matrix(columns, kept(data.index, keep))
    source = snapshot(data)
    errors = storage_errors(design, columns, dtypes)
    options = columns.get(WEIGHTS), columns.get(CLUSTER)
    return Sample(X, y, design.names, outcome.label, source, keep, errors, design, *options)


def design_matrix(formula: str, data: pd.DataFrame) -> pd.DataFrame:
    """The design matrix X that a formula stands for, on the complete rows.

    >>> design_matrix("~ x + g", pd.DataFrame({"x": [5, 7, 9], "g": ["a", "b", "a"]}))
       Intercept    x  g[T.b]
    0        1.0  5.0     0.0
    1        1.0  7.0     1.0
    2        1.0  9.0     0.0
    """
    data = require_frame(data)
    parsed = parse_formula(formula, data.columns)
    keep, columns = keep_complete(read_columns(data, parsed.expressions)[0], len(data))
    rows = kept(data.index, keep).view()
    design = learn_design(parsed, columns, len(rows))
    return pd.DataFrame(design.matrix(columns, rows), rows, list(design.names), copy=False)


def read_columns(
    data: pd.DataFrame, expressions: Iterable[Expression]
) -> tuple[dict[str, Column], dict[str, Any]]:
    """The columns that the expressions read, and the types in which they were stored.

    Text that is mostly numbers needs C() around it.
    """
    columns: dict[str, Column] = {}
    dtypes = {}
    for expression in expressions:
        for name in expression.columns:
            values = column_of(data, name)
            column = columns[name] = columns[name] if name in columns else read_column(values, name)
            dtypes[name] = values.dtype
            declared = expression.declares_groups or isinstance(values.dtype, pd.CategoricalDtype)
            if isinstance(column, pd.Categorical) and not declared:
                refuse_numbers_as_text(column, name)
    return columns, dtypes


def read_row_options(data: pd.DataFrame, weights: object, cluster: object) -> dict[str, Column]:
    """A copy of each option that was given, as a column."""
    columns: dict[str, Column] = {}
    if weights is not None:
        columns[WEIGHTS] = read_weights(weights, data)
    if cluster is not None:
        columns[CLUSTER] = as_categories(_per_row(cluster, data, "cluster"), "cluster").copy()
    return columns


def read_weights(weights: object, data: pd.DataFrame, name: str = "weights") -> Array:
    """A copy of the weights, with NaN for missing."""
    return np.array(as_numbers(read_column(_per_row(weights, data, name), name), name))


def require_weights(weights: Array, rows: "pd.Index[Any]") -> None:
    """Refuse weights that are not positive numbers."""
    require_usable(weights, "weights", rows)
    if (weights <= 0).any():
        raise DataError(f"Weights must be positive; see {row_listing(rows[weights <= 0])}.")


def _per_row(values: object, data: pd.DataFrame, name: str) -> "pd.Series[Any]":
    """A value for each row of the data, given as a column's name or as the values themselves."""
    if isinstance(values, str):
        return column_of(data, values)
    series = as_series(values, name)
    shared_rows(**{"the data": data, name: values})
    return series
