"""From a design matrix and an outcome, as a user gives them, to X and y."""

from typing import Any

import numpy as np
import pandas as pd

from lecturelib.foundations.batches import row_blocks
from lecturelib.foundations.columns import (
    Array,
    Column,
    as_numbers,
    as_series,
    keep_complete,
    kept,
    read_column,
    require_usable,
    shared_rows,
)
from lecturelib.foundations.errors import DataError
from lecturelib.model.data.sample import CLUSTER, WEIGHTS, Sample, read_row_options
from lecturelib.model.data.storage import storage_error
from lecturelib.model.formula.design import require_size


def sample_from_matrix(X: Any, y: Any, weights: object = None, cluster: object = None) -> Sample:
    """Take X and y as given, apart from rows with missing values."""
    matrix, names, dtypes = read_matrix(X)
    outcome = as_series(y, "y")
    labelled = {
        "X": X if hasattr(X, "iloc") else matrix,
        "y": y if hasattr(y, "iloc") else outcome.array,
    }
    source = pd.DataFrame(index=shared_rows(**labelled).view())
    columns: dict[str, Column] = {
        "X": _nan_where_incomplete(matrix),
        "y": read_column(outcome, "y"),
    }
    keep, used = keep_complete(columns | read_row_options(source, weights, cluster), len(source))
    matrix, rows = kept(matrix, keep), kept(source.index, keep)
    for name, column in zip(names, matrix.T, strict=True):
        require_usable(column, name, rows)
    label = "y" if outcome.name is None else str(outcome.name)
    numbers = np.array(as_numbers(used["y"], label))
    given = zip([*names, label], [*matrix.T, numbers], [*dtypes, outcome.dtype], strict=True)
    errors = {name: storage_error(values, dtype) for name, values, dtype in given}
    options = used.get(WEIGHTS), used.get(CLUSTER)
    return Sample(matrix, numbers, names, label, source, keep, errors, None, *options)


def read_matrix(X: Any) -> tuple[Array, tuple[str, ...], list[Any]]:
    """A copy of X as floats, its column names (x0, x1, ... unless it has its own) and types."""
    try:
        frame = pd.DataFrame(np.array(X) if isinstance(X, list | tuple) else X, copy=False)
    except (ValueError, TypeError):
        raise DataError("X must be a table with a row per case and a column per term.") from None
    if frame.shape[1] == 0:
        raise DataError("X has no columns.")
    require_size(*frame.shape)
    unnamed = isinstance(frame.columns, pd.RangeIndex)
    names = tuple(f"x{name}" if unnamed else str(name) for name in frame.columns)
    dtypes = list(frame.dtypes)
    if all(dtype.kind in "iuf" for dtype in dtypes):
        return _by_columns(frame.to_numpy(dtype=float, na_value=np.nan)), names, dtypes
    read = [as_numbers(read_column(frame.iloc[:, j], name), name) for j, name in enumerate(names)]
    return np.array(read).T, names, dtypes


def _by_columns(matrix: Array) -> Array:
    """A copy with each column contiguous, made in pieces that fit the processor's cache."""
    copy = np.empty(matrix.shape, order="F")
    for rows in row_blocks(len(matrix)):
        copy[rows] = matrix[rows]
    return copy


def _nan_where_incomplete(matrix: Array) -> Array:
    return np.where(np.isnan(matrix).any(axis=1), np.nan, 0.0)
