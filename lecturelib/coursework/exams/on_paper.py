"""Whether an exercise can be done with a calculator, and how it then reads.

Its author can say so. Otherwise it passes only if all its data can be printed and its key calls
nothing but what a calculator has, so an exercise that nobody has thought about is refused.
"""

import ast
from dataclasses import replace

import numpy as np

from lecturelib.coursework.display.statement import MOST_SHOWN
from lecturelib.coursework.exercises.exercise import Question, code_of, prose_of
from lecturelib.coursework.exercises.running import run
from lecturelib.coursework.keys.key import Key
from lecturelib.coursework.keys.problem import Problem

CALCULATOR = {
    *("abs", "sqrt", "exp", "log", "log10", "tanh", "arctanh", "factorial", "round", "ceil"),
    *("floor", "sign", "sum", "mean", "median", "var", "std", "min", "max", "len", "ranks"),
    # These only arrange numbers.
    *("array", "DataFrame", "Series", "assign", "astype", "to_numpy", "set_index", "int", "float"),
    *("column_stack", "ones", "zip", "list", "dict"),
}


def obstacle(key: Key) -> str:
    """Why the exercise cannot be set on paper, or nothing if it can."""
    exercise, problem = key.exercise, key.problem
    asked = _asked(key)
    if asked.has_function:
        return "it asks for a Python function"
    if exercise.paper_answers or exercise.paper_statement:
        return ""
    for name in problem.question.given_names:
        if max(np.shape(np.array(problem.variables[name], object)), default=0) > MOST_SHOWN:
            return f"its data, '{name}', have more than {MOST_SHOWN} rows or columns"
    calls = sorted(set(_beyond_a_calculator(exercise.key_code)))
    if calls and any(each.is_computed for each in asked.answers):
        return f"its key uses {', '.join(calls)}"
    return "it is an analysis, made for a computer" if problem.question.kind == "analysis" else ""


def as_printed(key: Key) -> Problem:
    """The problem with the wording and the answers that it has on paper."""
    if not (blocks := key.exercise.paper_statement):
        return Problem(_asked(key), key.problem.variables)
    printed = replace(_asked(key), statement=prose_of(blocks), data_code="")
    return Problem(printed, run(code_of(blocks), key.variables))


def _asked(key: Key) -> Question:
    question, names = key.problem.question, key.exercise.paper_answers
    answers = tuple(each for each in question.answers if each.name in names)
    return replace(question, answers=answers or question.answers)


def _beyond_a_calculator(code: str) -> list[str]:
    """The functions that the code calls and a calculator lacks.

    >>> _beyond_a_calculator("p = stats.t.sf(abs(b) / np.sqrt(x.sum()), 8)")
    ['stats.t.sf']
    """
    nodes = list(ast.walk(ast.parse(code)))
    known = CALCULATOR | {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    called = [ast.unparse(node.func) for node in nodes if isinstance(node, ast.Call)]
    return [name for name in called if name.rpartition(".")[2] not in known]
