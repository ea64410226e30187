"""lecturelib computes its statistics by hand, and its layers import one way."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import lecturelib

PACKAGE = Path(lecturelib.__file__).parent
LAYERS = ["foundations", "model", "statistics", "reporting", "coursework", "publishing", "cli"]
MODULES = sorted(path for layer in LAYERS for path in (PACKAGE / layer).rglob("*.py"))
DISTRIBUTIONS = {"t", "f", "norm", "chi2", "studentized_range", "random_table", "nbinom", "poisson"}
READY_MADE = {"corr", "corrcoef", "cov", "rank", "polyfit", "lstsq", "skew", "kurt", "kurtosis"}


def nodes(path):
    return ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def imports(path):
    for node in nodes(path):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "imports are absolute"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_every_folder_is_a_layer():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} <= set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS[:4])
def test_layers_import_only_downwards(layer):
    allowed = LAYERS[: LAYERS.index(layer) + 1]
    for path in (PACKAGE / layer).rglob("*.py"):
        ours = [name.split(".") for name in imports(path) if name.startswith("lecturelib")]
        assert all(len(name) > 1 and name[1] in allowed for name in ours), path


@pytest.mark.parametrize("layer", LAYERS[4:-1])
def test_layers_that_use_the_whole_library_import_nothing_above_them(layer):
    above = tuple(f"lecturelib.{name}" for name in LAYERS[LAYERS.index(layer) + 1 :])
    for path in (PACKAGE / layer).rglob("*.py"):
        assert not any(name.startswith(above) for name in imports(path)), path


def test_no_statsmodels_and_only_distributions_from_scipy_stats():
    for path in MODULES:
        names = list(imports(path))
        assert not any(name.startswith(("statsmodels", "patsy", "sklearn")) for name in names), path
        used = {name.split(".")[2] for name in names if name.startswith("scipy.stats.")}
        for node in nodes(path):
            if isinstance(node, ast.Attribute) and ast.unparse(node.value) == "stats":
                used.add(node.attr)
        assert used <= DISTRIBUTIONS, path


def test_no_ready_made_statistics():
    for path in MODULES:
        calls = [node.func for node in nodes(path) if isinstance(node, ast.Call)]
        assert not {getattr(call, "attr", None) for call in calls} & READY_MADE, path


def test_import_is_light():
    code = "import sys; from lecturelib import apa, ols, read_table, tukey; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    heavy = {"matplotlib", "scipy.stats", "statsmodels", "formulaic", "lecturelib.coursework"}
    assert not heavy & set(loaded.stdout.split())


ABOUT_LEAST_SQUARES = {
    "statistics/resampling/bootstrap.py",
    "statistics/collinearity.py",
    "statistics/resampling/permutation.py",
    "statistics/residual_tests.py",
    "statistics/resampling/simulation.py",
    "statistics/standardizing.py",
    "statistics/stepwise.py",
    "reporting/plots/adjusted_plots.py",
}


def test_outside_the_model_only_tools_about_least_squares_touch_its_solution():
    layers = [PACKAGE / layer for layer in ("statistics", "reporting")]
    touching = {
        path.relative_to(PACKAGE).as_posix()
        for layer in layers
        for path in layer.rglob("*.py")
        for node in nodes(path)
        if isinstance(node, ast.Attribute) and node.attr in ("solution", "sandwich")
    }
    assert touching == ABOUT_LEAST_SQUARES
