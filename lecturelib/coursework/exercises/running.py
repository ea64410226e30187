"""Running the Python in an exercise file. A student's code never comes here."""

import ast
from collections.abc import Mapping
from contextlib import redirect_stdout
from copy import deepcopy
from functools import cache
from io import StringIO
from types import CodeType
from typing import Any

import numpy as np
import pandas as pd

import lecturelib
from lecturelib.foundations.columns import snapshot
from lecturelib.foundations.errors import DataError

LIBRARIES = {"np": np, "pd": pd, "ll": lecturelib}
IMPORTS = "import numpy as np\nimport pandas as pd\n\nimport lecturelib as ll"


def run(code: str, variables: Mapping[str, Any]) -> dict[str, Any]:
    """The variables after the code has run on copies of them, with nothing printed."""
    namespace = _namespace(code, variables)
    with redirect_stdout(StringIO()), np.errstate(all="ignore"):
        exec(_compiled(code, "exec"), namespace)
    return namespace


def evaluate(expression: str, variables: Mapping[str, Any]) -> Any:
    """The value of an expression, computed on copies of the variables."""
    return eval(_compiled(expression, "eval"), _namespace(expression, variables))


def run_as_cell(code: str, variables: Mapping[str, Any]) -> tuple[dict[str, Any], Any]:
    """The variables after the code has run, and the value of its last line, as a notebook shows."""
    steps, last = _last_value_apart(code)
    namespace = run(steps, variables)
    with redirect_stdout(StringIO()), np.errstate(all="ignore"):
        return namespace, evaluate(last, namespace)


@cache
def _last_value_apart(code: str) -> tuple[str, str]:
    lines = ast.parse(code).body
    if not lines or not isinstance(lines[-1], ast.Expr):
        return code, "None"
    return "\n".join(map(ast.unparse, lines[:-1])), ast.unparse(lines[-1])


@cache
def assigned_names(code: str) -> tuple[str, ...]:
    """The variables and functions that the code's unindented lines set, in order.

    >>> assigned_names("a, b = 1, 2\\nfor i in range(3): pass\\nb += 1\\ndef f(): c = 1")
    ('a', 'b', 'f')
    """
    names = [name for statement in ast.parse(code).body for name in _targets(statement)]
    return tuple(dict.fromkeys(names))


@cache
def used_names(code: str) -> frozenset[str]:
    """Every variable that the code mentions.

    >>> sorted(used_names("x = sample(draw)  # no other.draw"))
    ['draw', 'sample', 'x']
    """
    return frozenset(node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name))


def is_hidden(name: str) -> bool:
    """Whether a variable of the Data section is kept from the student."""
    return name.startswith("_")


def parameters_of(function: str, code: str) -> str | None:
    """The parameters with which the code defines a function."""
    for statement in ast.parse(code).body:
        if isinstance(statement, ast.FunctionDef) and statement.name == function:
            return ast.unparse(statement.args)
    return None


def with_lines_of(changes: str, code: str) -> str:
    """The code, with each line of the changes in place of the first that sets the same names.

    >>> with_lines_of("a = 5", "a = 1\\nb = 2 * a")
    'a = 5\\nb = 2 * a'
    """
    lines = ast.parse(code).body
    targets = [_targets(line) for line in lines]
    for change in ast.parse(changes).body:
        if not _targets(change) or _targets(change) not in targets:
            raise DataError(f"No line of Data sets the same names as: {ast.unparse(change)}")
        lines[targets.index(_targets(change))] = change
    return "\n".join(map(ast.unparse, lines))


def _targets(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef):
        return [statement.name]
    if not isinstance(statement, ast.Assign | ast.AugAssign):
        return []
    targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
    names = [node for target in targets for node in ast.walk(target) if isinstance(node, ast.Name)]
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]


def _namespace(code: str, variables: Mapping[str, Any]) -> dict[str, Any]:
    """Code can change only the variables that it mentions, so only those are copied."""
    copies = {name: _copied(variables[name]) for name in used_names(code) if name in variables}
    return {**LIBRARIES, **variables, **copies}


def _copied(value: Any) -> Any:
    if isinstance(value, pd.DataFrame | pd.Series):
        return snapshot(value)
    return deepcopy(value) if isinstance(value, np.ndarray | list) else value


@cache
def _compiled(code: str, mode: str) -> CodeType:
    compiled: CodeType = compile(code, "<exercise>", mode)
    return compiled
