"""From a formula's terms to the columns of the design matrix."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, compress, product
from math import prod
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lecturelib.foundations.columns import Array, Column, as_categories, as_numbers, require_usable
from lecturelib.foundations.errors import DataError, listing
from lecturelib.model.coding import Coding, full_coding, requested_coding
from lecturelib.model.formula.expressions import Expression, Learnt
from lecturelib.model.formula.parsing import Formula, Term, term_label
from lecturelib.model.formula.splines import column_suffixes

MOST_COLUMNS = 2000
MOST_CELLS = 500_000_000  # 4 GB of floats

Levels = Mapping[Expression, Sequence[Any]]
Coder = Callable[[Expression, Sequence[Any]], Coding]


class Part(NamedTuple):
    """One factor's share in a column.

    A factor with levels has `codes`, a number for each. One with several columns has a `position`.
    """

    factor: Expression
    suffix: str = ""
    codes: Array | None = None
    position: int | None = None

    def numbers(self, values: Any) -> Any:
        """Its number in each row, from the factor's values."""
        if self.codes is not None:
            return self.codes[values]
        return values if self.position is None else values[:, self.position]


class DesignColumn(NamedTuple):
    """A column of the design matrix: the product of its parts, or all ones if it has none."""

    term: Term
    parts: tuple[Part, ...]

    @property
    def name(self) -> str:
        """The name of the column and of its coefficient."""
        return ":".join(part.factor.label + part.suffix for part in self.parts) or "Intercept"


@dataclass(frozen=True, eq=False)
class Design:
    """The recipe for a design matrix, with the levels, means, scales and knots met in the fit."""

    formula: Formula
    levels: Levels
    learnt: Learnt
    columns: tuple[DesignColumn, ...]

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The names of the columns, and so of the coefficients."""
        return tuple(column.name for column in self.columns)

    @property
    def references(self) -> dict[Expression, Any]:
        """For each factor that has a reference, that level: the one that no indicator picks out."""
        parts = [part for column in self.columns for part in column.parts]
        coded = {(part.factor, part.suffix) for part in parts if part.suffix.startswith("[T.")}
        with_reference = {factor for factor, _ in coded}
        return {
            factor: level
            for factor, levels in self.levels.items()
            if factor in with_reference
            for level in levels
            if (factor, f"[T.{level}]") not in coded
        }

    @np.errstate(all="ignore")  # a product that overflows is refused below
    def matrix(self, data: Mapping[str, Column], rows: "pd.Index[Any]") -> Array:
        """The design matrix for complete rows of data, old or new."""
        values = {factor: self.values(factor, data) for factor in self.formula.factors}
        X = np.empty((len(rows), len(self.columns)), order="F")
        for j, column in enumerate(self.columns):
            parts = [part.numbers(values[part.factor]) for part in column.parts]
            X[:, j] = prod(parts[1:], start=parts[0]) if parts else 1
            require_usable(X[:, j], self.names[j], rows)
        return X

    def values(self, factor: Expression, data: Mapping[str, Column]) -> Any:
        """A numeric factor's numbers; for a categorical one, each row's position among levels."""
        column = factor.evaluate(data, self.learnt)
        if factor not in self.levels:
            return as_numbers(column, factor.label)
        groups = as_categories(column, factor.label)
        position = {level: index for index, level in enumerate(self.levels[factor])}
        known = {str(level): index for level, index in position.items()} | position  # or its text
        if new := [level for level in present_levels(groups) if level not in known]:
            raise DataError(
                f"The model was fitted without {listing(new)} in '{factor.label}'. "
                f"Its levels are {listing(position)}."
            )
        places = [known.get(level, 0) for level in groups.categories.tolist()]
        return np.array(places, int)[groups.codes]


def learn_design(
    formula: Formula, data: Mapping[str, Column], n: int, coder: Coder = requested_coding
) -> Design:
    """Look at n complete rows, and decide which columns the formula stands for."""
    learnt: Learnt = {}
    values = {factor: factor.evaluate(data, learnt) for factor in formula.factors}
    levels = {
        factor: levels_to_compare(column, factor)
        for factor, column in values.items()
        if isinstance(column, pd.Categorical)
    }
    blocks = list(_blocks(formula.terms, levels))
    _check_width(blocks, levels, n)
    columns = [column for block in blocks for column in _columns_of(*block, levels, coder)]
    return Design(formula, levels, learnt, tuple(columns))


def present_levels(groups: pd.Categorical) -> list[Any]:
    """The categories that occur, in order. Whole numbers stored as floats become integers."""
    counts = np.bincount(groups.codes + np.intp(1), minlength=len(groups.categories) + 1)
    levels = list(compress(groups.categories.tolist(), counts[1:]))
    whole = all(isinstance(level, float) and level.is_integer() for level in levels)
    return [int(level) for level in levels] if whole else levels


def levels_to_compare(groups: pd.Categorical, factor: Expression) -> list[Any]:
    """The levels that occur. Refuses a single level, and names that cannot be told apart."""
    levels = present_levels(groups)
    if len(levels) < 2:
        raise DataError(
            f"'{factor.label}' is {listing(levels)} in every row used, so there are no groups "
            "to compare. Remove it from the formula."
        )
    names = {str(level).strip() for level in levels}
    if "" in names or len(names) < len(levels):
        raise DataError(
            f"Among the groups of '{factor.label}' ({listing(levels)}) one is blank, or two differ "
            "only in spaces or in type. Mark blanks as missing, and spell each group one way."
        )
    return levels


# A block maps categorical factors of a term to True (every level gets a column) or False.
Block = dict[Expression, bool]


def _blocks(terms: Sequence[Term], levels: Levels) -> Iterator[tuple[Term, Block]]:
    """Give each term the columns that earlier terms have not supplied, and no more.

    The cells of a:b hold a constant, contrasts in a, contrasts in b, and products of both. A term
    takes those that are still free. A constant with contrasts in a makes all indicators of a.
    """
    taken: set[frozenset[Expression]] = set()
    for term in terms:
        groups = [factor for factor in term if factor in levels]
        numeric = frozenset(term) - set(groups)
        subsets = [each for size in range(len(groups) + 1) for each in combinations(groups, size)]
        free = [dict.fromkeys(each, False) for each in subsets if numeric.union(each) not in taken]
        taken.update(numeric.union(each) for each in subsets)
        for factor in groups:
            for block in [block for block in free if {**block, factor: False} in free]:
                if factor not in block:
                    free.remove({**block, factor: False})
                    block[factor] = True
        yield from ((term, block) for block in free)


def _columns_of(term: Term, block: Block, levels: Levels, coder: Coder) -> list[DesignColumn]:
    def parts(factor: Expression) -> list[Part]:
        if factor not in levels:
            return _numeric_parts(factor)
        coding = full_coding(levels[factor]) if block[factor] else coder(factor, levels[factor])
        return [Part(factor, suffix, codes) for suffix, codes in coding.items()]

    choices = [parts(factor) for factor in term if factor in block or factor not in levels]
    return [DesignColumn(term, combination) for combination in product(*choices)]


def _numeric_parts(factor: Expression) -> list[Part]:
    if not factor.spline_df:
        return [Part(factor)]
    suffixes = column_suffixes(factor.spline_df)
    return [Part(factor, suffix, position=j) for j, suffix in enumerate(suffixes)]


def _check_width(blocks: list[tuple[Term, Block]], levels: Levels, n: int) -> None:
    widths = [
        prod(len(levels[f]) - 1 + full for f, full in block.items())
        * prod(factor.spline_df or 1 for factor in term)
        for term, block in blocks
    ]
    widest = term_label(blocks[widths.index(max(widths))][0])
    hint = f" '{widest}' alone needs {max(widths)}: is it an identifier?"
    require_size(n, sum(widths), hint if max(widths) > 20 else "")


def require_size(n: int, k: int, hint: str = "") -> None:
    """Refuse a design matrix that is too large, before any memory is spent on it."""
    if k > MOST_COLUMNS or n * k > MOST_CELLS:
        raise DataError(
            f"The design matrix would have {n:,} rows and {k:,} columns. The limits are "
            f"{MOST_COLUMNS:,} columns and {MOST_CELLS:,} cells.{hint}"
        )
