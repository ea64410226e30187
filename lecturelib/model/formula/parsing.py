"""From the text of a formula to its outcome and terms.

formulaic expands the operators, so that a * b becomes a + b + a:b. Whatever it would silently drop
or misread is refused.
"""

import ast
import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any

from lecturelib.foundations.errors import DataError
from lecturelib.model.formula.expressions import Expression
from lecturelib.model.formula.grouping import QUOTED, refuse_grouping

Term = tuple[Expression, ...]  # a product of factors; the intercept is the empty product
Side = list[list[str]]  # terms as text, each a list of its factors

MOST_TERMS = 2000
MOST_FACTORS = 8  # in one interaction
MISREAD = {
    "**": "write a power as I(x**2), and interactions with * or :",
    "/": "write a ratio as I(a / b), and nesting as a + a:b",
    ".": "name each predictor",
    "in": "write nesting as a + a:b",
}
SYNTAX = "put arithmetic inside I(), and odd column names between `backticks`"
NAME = r"[^\W\d][\w.]*+"
# Quoted text, or a name that is neither a function's nor a keyword argument's.
WORDS = re.compile(rf"{QUOTED}|(?<![\w.]){NAME}(?!\s*(?:\(|=[^=]))|\^")


@dataclass(frozen=True)
class Formula:
    """An outcome (None in `~ x`) and terms: the intercept, main effects, then interactions."""

    outcome: Expression | None
    terms: tuple[Term, ...]

    @cached_property
    def factors(self) -> tuple[Expression, ...]:
        """Each expression on the right-hand side, once."""
        return tuple(dict.fromkeys(factor for term in self.terms for factor in term))

    @property
    def expressions(self) -> tuple[Expression, ...]:
        """The outcome, if there is one, and the factors."""
        return (self.outcome, *self.factors) if self.outcome else self.factors

    @property
    def predictor_columns(self) -> list[str]:
        """The columns of the data that the right-hand side reads."""
        return list(dict.fromkeys(name for factor in self.factors for name in factor.columns))

    def require_outcome(self) -> Expression:
        """The outcome, which a model cannot do without."""
        if self.outcome is None:
            raise DataError(f"The formula '{self}' needs an outcome to the left of ~.")
        return self.outcome

    def __str__(self) -> str:
        terms = [":".join(factor.source for factor in term) for term in self.terms if term]
        right = (" + ".join(terms) or "1") + ("" if () in self.terms else " - 1")
        return f"{self.outcome.source} ~ {right}" if self.outcome else f"~ {right}"


def term_label(term: Term) -> str:
    """A term's name in tables."""
    return ":".join(factor.label for factor in term) or "Intercept"


def parse_formula(text: str, columns: Iterable[object]) -> Formula:
    """Read a formula that is meant for data with these column names.

    >>> print(parse_formula("y ~ a * log(b)", ["y", "a", "b"]))
    y ~ a + log(b) + a:log(b)
    """
    require_formula(text, columns)
    if "|" in text:
        refuse_grouping(text)
    return _parse(text)


def require_formula(text: str, columns: Iterable[object]) -> None:
    """Refuse what is not a formula, and odd column names that lack their backticks."""
    if not isinstance(text, str) or not text.partition("~")[2].strip("` \n"):
        raise DataError("A formula is text such as 'y ~ x': the outcome, ~, then the predictors.")
    unquoted = re.sub(QUOTED, "``", text)
    for name in map(str, columns):
        odd = name in unquoted and re.search(NAME, name) and not re.fullmatch(NAME, name)
        if odd and re.search(rf"(?<![\w.]){re.escape(name)}(?![\w.])", unquoted):
            raise DataError(f"Put the column name '{name}' between backticks: `{name}`.")


@lru_cache(maxsize=256)
def _parse(text: str) -> Formula:
    masked, names = _mask_names(text)
    left, right = _expand(masked, text, lambda factor: _expression(factor, names).source)
    terms = [[factor for factor in term if factor != "1"] for term in right]
    outcomes = [_expression(factor, names) for term in left for factor in term]
    formula = Formula(
        outcomes[0] if outcomes else None,
        tuple(tuple(_expression(f, names) for f in term) for term in sorted(terms, key=len)),
    )
    if len(outcomes) > 1:
        raise DataError("A formula has one outcome. Put arithmetic inside I(): I(a + b) ~ x.")
    if formula.outcome and formula.outcome.spline_df:
        raise DataError("A spline makes several columns, so it cannot be the outcome.")
    if not formula.terms:
        raise DataError(f"The formula '{text}' has no terms left, not even the intercept.")
    if formula.outcome in formula.factors:
        raise DataError(f"In '{text}' the outcome is also a predictor. Remove it from the right.")
    return formula


def _mask_names(text: str) -> tuple[str, dict[str, str]]:
    """Swap names and quoted text for _0, _1, ..., so that `class` or '(3, 6]' survive parsing."""
    masks: dict[str, str] = {}

    def mask(match: re.Match[str]) -> str:
        word = match.group()
        if word == "^":
            return "**"
        if word in ("True", "False"):
            return word
        if word[0] in "'\"":
            return masks.setdefault(word, f"_{len(masks)}")
        name = word.strip("`")
        written = name if re.fullmatch(NAME, name) else f"`{name}`"
        return masks.setdefault(written, f"_{len(masks)}")

    masked = WORDS.sub(mask, text)
    return masked, {mask: written for written, mask in masks.items()}


class _Unmask(ast.NodeTransformer):
    """Puts names and quoted text back."""

    def __init__(self, names: dict[str, str]) -> None:
        self.names = names

    def visit_Name(self, node: ast.Name) -> ast.expr:
        written = self.names.get(node.id, node.id)
        return ast.Constant(written[1:-1]) if written[0] in "'\"" else ast.Name(written, ast.Load())


def _expression(masked: str, names: dict[str, str]) -> Expression:
    tree = _Unmask(names).visit(ast.parse(masked, mode="eval").body)
    if isinstance(tree, ast.Constant):
        raise DataError(f"In a formula, put a column's name between backticks: `{tree.value!s}`.")
    if not isinstance(tree, ast.Name | ast.Call):  # formulaic allows {x + 1}
        raise DataError(f"In a formula, write I({ast.unparse(tree)}).")
    return Expression.from_tree(tree)


def _expand(masked: str, text: str, as_written: Callable[[str], str]) -> tuple[Side, Side]:
    """The terms on each side of ~. Messages quote `text`, and factors `as_written`."""
    from formulaic.errors import FormulaicError  # imported late: it is slow to load

    parser = _parser()
    try:
        tokens = list(parser.get_tokens_from_formula(masked, context={}))
        _check_tokens(tokens, text)
        _check_intercept([token.token for token in tokens], text)
        tree = parser.get_ast_from_tokens(tokens, context={})
        _check_products(tree, text)
        sides = parser.get_terms_from_ast(tree, context={})
    except (FormulaicError, SyntaxError, RecursionError):
        raise DataError(
            f"The formula '{text}' cannot be read. Join terms with + * : or -, close every "
            f"bracket, {SYNTAX}."
        ) from None
    left, right = (sides.lhs, sides.rhs) if hasattr(sides, "lhs") else ([], sides)
    left, right = ([[f.expr for f in term.factors] for term in side] for side in (left, right))
    if max(map(len, right), default=0) > MOST_FACTORS:
        raise DataError(f"'{text}' has an interaction of more than {MOST_FACTORS} predictors.")
    _require_all_used(tokens, left + right, as_written)
    return left, right


@cache
def _parser() -> Any:
    from formulaic.parser import DefaultFormulaParser

    return DefaultFormulaParser()


def _check_tokens(tokens: list[Any], text: str) -> None:
    for token in tokens:
        is_constant = token.kind.value == "value" and token.token not in ("0", "1")
        if advice := SYNTAX if is_constant else MISREAD.get(token.token):
            raise DataError(f"The formula '{text}' would be misread: {advice}.")


def _check_intercept(words: list[str], text: str) -> None:
    """A 1 must be a term by itself: formulaic leaves the intercept in `y ~ (x - 1)`.

    It has already written each 0 as - 1.
    """
    depth, right_side = 0, False
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        depth += (word in ("(", "[")) - (word in (")", "]"))
        right_side |= word.startswith("~")
        if word == "1" and (depth or not right_side or {"*", ":"} & set(before + after)):
            raise DataError(
                f"In '{text}', a 1 or 0 stands for the intercept or its absence, so it belongs "
                "right of ~, outside all brackets and products. Put arithmetic inside I()."
            )


def _check_products(tree: Any, text: str) -> None:
    """Work up from the leaves, noting each branch's factors and how many terms it can make."""
    nodes = [tree]
    for node in nodes:
        nodes += getattr(node, "args", [])
    branches: dict[int, tuple[set[str], int]] = {}
    for node in reversed(nodes):
        parts = [branches[id(part)] for part in getattr(node, "args", [])]
        if len(parts) == 2:
            branches[id(node)] = _joined(node.operator.symbol, parts[0], parts[1], text)
        else:
            branches[id(node)] = parts[0] if parts else ({str(node)}, 1)


def _joined(
    symbol: str, left: tuple[set[str], int], right: tuple[set[str], int], text: str
) -> tuple[set[str], int]:
    (a, m), (b, n) = left, right
    if symbol in ("*", ":") and a & b:
        raise DataError(f"'{text}' crosses a column with itself. Write a square as I(x**2).")
    count = {":": m * n, "*": m + n + m * n}.get(symbol, m + n)
    if count > MOST_TERMS + 2:  # the outcome and the intercept are counted too
        raise DataError(f"The formula expands to more than {MOST_TERMS:,} terms.")
    return a | b, count


def _require_all_used(tokens: list[Any], terms: Side, as_written: Callable[[str], str]) -> None:
    """In `post - pre` the minus removes a term that was never there, and `pre` is lost."""
    used = {factor for term in terms for factor in term}
    mentions = Counter(token.token for token in tokens if token.kind.value in ("name", "python"))
    for factor, count in mentions.items():
        if count == 1 and factor not in used:
            raise DataError(
                f"In a formula a minus sign removes a term, so {as_written(factor)} would be "
                f"ignored. To subtract it, write I(... - {as_written(factor)})."
            )
