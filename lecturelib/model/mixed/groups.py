"""The groups of a mixed model, and the columns Z whose coefficients differ between them."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from lecturelib.foundations.columns import Array
from lecturelib.foundations.errors import DataError
from lecturelib.model.data.sample import Sample, read_columns
from lecturelib.model.formula.design import DesignColumn, present_levels
from lecturelib.model.formula.expressions import Expression
from lecturelib.model.formula.parsing import Formula
from lecturelib.model.mixed.summaries import Codes
from lecturelib.model.solver import Solution, solve


@dataclass(frozen=True, eq=False)
class Groups:
    """`lines` has Z as its design matrix, and `codes` gives each row's place among the `labels`."""

    varying: Formula
    column: Expression
    labels: "pd.Index[Any]"
    codes: Codes
    lines: Sample
    scaling: Solution

    @classmethod
    def of(cls, sample: Sample, varying: Formula, column: Expression) -> "Groups":
        """The groups that occur in a sample."""
        assert sample.clusters is not None
        labels = pd.Index(present_levels(sample.clusters), name=column.columns[0])
        _require_distinct(labels)
        codes = np.unique(sample.clusters.codes, return_inverse=True)[1]
        lines = sample.with_formula(varying)
        return cls(varying, column, labels, codes, lines, solve(lines))

    @property
    def q(self) -> int:
        """The number of coefficients that differ between groups."""
        return len(self.lines.names)

    def __str__(self) -> str:
        return f"({str(self.varying).partition(' ~ ')[2]} | {self.column.source})"

    def standard(self, Z: Array) -> Array:
        """Rows of Z in the columns that G refers to: uncorrelated, and of size about 1."""
        return self.scaling.q_rows(Z) * len(self.codes) ** 0.5

    def in_own_units(self, coefficients: Array) -> Array:
        """Rows of coefficients of the standard columns, as coefficients of Z."""
        return coefficients @ self.standard(np.eye(self.q)).T

    def expected_lines(self, sample: Sample, b: Array) -> Array:
        """Each group's intercept and slopes, from what the fixed part knows about the group.

        A column such as sex:age adds to a child's slope in age, since a child has one sex.
        """
        design, own = sample.design, self.lines.design
        assert design and own
        for factor in set(design.formula.factors) - set(self.varying.factors):
            if set(factor.columns) & set(self.varying.predictor_columns):
                raise DataError(
                    f"With {factor.source} in the model, a group's fitted values are not a line. "
                    "Its departures are in group_effects, and its fitted values in observations."
                )
        data = read_columns(sample.source[sample.keep], design.formula.factors)[0]
        firsts = np.unique(self.codes, return_index=True)[1]
        lines = np.zeros((len(self.labels), self.q))
        for column, coefficient in zip(design.columns, b, strict=True):
            for j in np.argsort([-len(each.parts) for each in own.columns]):  # slopes first
                if rest := _divided(column, own.columns[j]):
                    values = replace(design, columns=(rest,)).matrix(data, sample.rows)[:, 0]
                    if np.array_equal(values, values[firsts][self.codes]):
                        lines[:, j] += coefficient * values[firsts]
                    break
        return lines


def _divided(column: DesignColumn, by: DesignColumn) -> DesignColumn | None:
    """The column without the parts of another; None if it lacks one of them."""
    removed = {(part.factor, part.suffix) for part in by.parts}
    rest = tuple(part for part in column.parts if (part.factor, part.suffix) not in removed)
    return column._replace(parts=rest) if len(rest) + len(removed) == len(column.parts) else None


def _require_distinct(labels: "pd.Index[Any]") -> None:
    texts = labels.astype(str).str.strip()
    if (odd := texts.duplicated() | (texts == "")).any():
        raise DataError(
            f"In '{labels.name}', the label '{labels[odd][0]}' is blank, or differs from another "
            "only in spaces or in type. Mark blanks as missing, and spell each group one way."
        )
