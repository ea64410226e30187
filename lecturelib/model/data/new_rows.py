"""The design matrix of new rows, made as the fit's own was."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lecturelib.foundations.columns import (
    Array,
    Mask,
    column_of,
    complete_rows,
    kept,
    read_column,
    require_frame,
    require_usable,
)
from lecturelib.foundations.errors import DataError
from lecturelib.model.data.matrix import read_matrix
from lecturelib.model.data.sample import Sample


class NewRows(NamedTuple):
    """`X` holds the complete rows of `data`, and `keep` says which they are."""

    X: Array
    data: pd.DataFrame
    keep: Mask


def read_new_rows(sample: Sample, new: Any) -> NewRows:
    """New data for a formula, or new rows of a design matrix."""
    if sample.design is None:
        return _rows_as_given(sample, new)
    data = require_frame(new)
    names = sample.design.formula.predictor_columns
    columns = {name: read_column(column_of(data, name), name) for name in names}
    keep = complete_rows(columns, len(data))
    columns = {name: kept(column, keep) for name, column in columns.items()}
    return NewRows(sample.design.matrix(columns, kept(data.index, keep)), data, keep)


def _rows_as_given(sample: Sample, new: Any) -> NewRows:
    X, names, _ = read_matrix(new)
    data = pd.DataFrame(X, getattr(new, "index", None) if hasattr(new, "iloc") else None, names)
    if isinstance(new, pd.DataFrame | dict):
        X = np.transpose([column_of(data, name) for name in sample.names])
    if X.shape[1] != len(sample.names):
        raise DataError(
            f"Each new row needs {len(sample.names)} numbers, one for each column of X, but has "
            f"{X.shape[1]}. Write a single row as [[...]]."
        )
    keep = complete_rows(dict(zip(sample.names, X.T, strict=True)), len(X))
    for name, column in zip(sample.names, X[keep].T, strict=True):
        require_usable(column, name, data.index[keep])
    return NewRows(X[keep], data, keep)
