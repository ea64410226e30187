"""Computed values in an exercise's prose: `<<slope:.2f>>` is filled in as an f-string would be."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from lecturelib.coursework.exercises.running import evaluate
from lecturelib.foundations.display import format_number

FIELD = re.compile(r"<<(?P<expression>[^\s<].*?)(?::(?P<format>[-+,]*\.?\d*[dfeg%]))?>>")
MATHS_OR_CODE = re.compile(r"(?<!\\)(\$+|`+).+?\1", re.DOTALL)
MINUS = re.compile(r"(?<![\w)%])-(?=\.?\d)")


def filled(text: str, variables: Mapping[str, Any]) -> str:
    """The text with each field replaced by its value.

    >>> filled("Rows <<x>> have mean <<x.mean():.2f>>.", {"x": np.array([1, 2])})
    'Rows 1, 2 have mean 1.50.'
    >>> filled("It is <<b>>, so $b = <<b>>$ and `b == <<b>>`.", {"b": -2})
    'It is −2, so $b = -2$ and `b == -2`.'
    """
    verbatim = [range(*match.span()) for match in MATHS_OR_CODE.finditer(text)]

    def value_of(field: re.Match[str]) -> str:
        value = shown(evaluate(field["expression"], variables), field["format"])
        return value if any(field.start() in span for span in verbatim) else with_minus_signs(value)

    return FIELD.sub(value_of, text)


def with_minus_signs(text: str) -> str:
    """The text with a true minus sign before each negative number.

    >>> with_minus_signs("-2.4, [-.3, 1e-05], omega-3")
    '−2.4, [−.3, 1e-05], omega-3'
    """
    return MINUS.sub("\N{MINUS SIGN}", text)


def shown(value: Any, style: str | None = None) -> str:
    """A value as Markdown: a number, a row of numbers or a table."""
    if isinstance(value, pd.DataFrame):
        return _table(value, style)
    if isinstance(value, np.ndarray) and value.ndim == 2:
        rows = [" & ".join(shown(cell, style) for cell in row) for row in value]
        return r"\begin{pmatrix} " + r" \\ ".join(rows) + r" \end{pmatrix}"
    if isinstance(value, list | tuple) or np.ndim(value):
        return ", ".join(shown(each, style) for each in value)
    if not isinstance(value, int | float | np.number):
        return str(value)
    if style:
        return format(value, style)
    exact = f"{value:.12g}"  # data are shown in full, results to five digits
    return exact if len(exact) <= 10 and exact != "nan" else format_number(float(value))


def _table(frame: pd.DataFrame, style: str | None) -> str:
    header = [str(name) for name in frame.columns]
    rows = [[shown(cell, style) for cell in row] for row in frame.itertuples(index=False)]
    if not pd.api.types.is_integer_dtype(frame.index):
        header = [str(frame.index.name or ""), *header]
        rows = [[str(label), *row] for label, row in zip(frame.index, rows, strict=True)]
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["--:"] * len(header), *rows])
