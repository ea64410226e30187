"""SPSS and Stata files, whose codes may have labels."""

from pathlib import Path
from typing import Any

import pandas as pd

from lecturelib.foundations.errors import listing
from lecturelib.foundations.files.grid import Grid, as_text, require_size


def read_labelled(path: Path) -> Grid:
    """The cases count as lines. A code that the file declares missing becomes an empty cell."""
    import pyreadstat

    read: Any = pyreadstat.read_dta if path.suffix.lower() == ".dta" else pyreadstat.read_sav
    _, about = read(path, metadataonly=True)
    require_size(about.number_rows or 0, about.number_columns)
    data, about = read(path)
    cells = data.astype(object).where(data.notna(), "").to_numpy()
    return Grid.of(cells)._replace(names=list(data), labels=about.variable_value_labels)


def with_labels(
    codes: "pd.Series[Any]", labels: dict[Any, str], missing: set[str], notes: list[str]
) -> "pd.Series[Any]":
    """Categories in the order of their codes, if each code that occurs has a label of its own."""
    codes = codes.mask(codes.map(labels).isin(missing - {""}))
    present = sorted(codes.dropna().unique())
    names = [labels[code] for code in present if code in labels]
    if names and len(set(names)) == len(present):
        return codes.map(labels).astype(pd.CategoricalDtype(names, ordered=True))
    if names:
        meant = listing(
            f"{as_text(code)} = {name}" for code, name in labels.items() if code in present
        )
        notes.append(f"{codes.name!r} keeps its codes, since it has labels only for {meant}.")
    return codes
