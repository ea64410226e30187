"""The API reference covers every public name, and the book has a use for each."""

import dataclasses
import inspect
import re
from pathlib import Path

import pytest

import lecturelib as ll
from lecturelib.foundations.display import Result
from lecturelib.model.interface import Model

BOOK = Path(__file__).parents[2] / "book"
REFERENCE = (BOOK / "appendix/api.md").read_text(encoding="utf-8")
SPACES = {"ll": ll, "plots": ll.plots, "explorables": ll.explorables}
PUBLIC = [(space, name) for space, module in SPACES.items() for name in module.__all__]
LESSONS = "\n".join(
    page.read_text(encoding="utf-8")
    for page in [*BOOK.glob("chapters/*.md"), *BOOK.glob("teaching/*.md")]
)

# Attributes that only lecturelib's own modules use.
INTERFACE = {
    *("sample", "family", "b", "std_errors", "contrast_df", "joint_test", "term_test"),
    *("nested_test", "fit_to", "figures", "linear_predictor", "inverse_link", "mean_at", "scale"),
    *("mean_name", "mean_slope", "test_notes", "conventions", "constants_in", "why_no_tests"),
    *("require_tests", "covariance_root"),
}
INTERNAL = {
    "Search": {"path"},
    "Fit": {
        *INTERFACE,
        "solution",
        "sandwich",
        "require_df",
        "q_matrix",
        "weighted_residuals",
        "leverages_below_one",
    },
    "GeneralisedFit": {*INTERFACE, "find_maximum", "fixed_dispersion", "maximum", "meaning"},
    "MixedFit": {
        *INTERFACE,
        "best",
        "groups",
        "ordinary",
        "satterthwaite",
        "solution",
        "summaries",
    },
}


def entry_of(kind):
    """A class's directive on the page, with its options and attributes."""
    found = re.search(rf"autoclass:: [\w.]+\.{kind.__name__}\(\)\n(.*?)```", REFERENCE, re.DOTALL)
    assert found, f"{kind.__name__} is not in the API reference"
    return found[1]


def listed_attributes(kind):
    entry = entry_of(kind)
    members = " ".join(re.findall(r":members: (.*)", entry))
    described = re.findall(r"^ +(?:\.\. attribute:: )?(\w+)$", entry, re.MULTILINE)
    return {*re.findall(r"\w+", members), *described}


def attributes(kind):
    names = {*dir(kind), *(field.name for field in dataclasses.fields(kind))}
    return {name for name in names if not name.startswith("_")} - {"summary"}


@pytest.mark.parametrize(("space", "name"), PUBLIC)
def test_every_public_name_is_in_the_reference(space, name):
    value = getattr(SPACES[space], name)
    if inspect.isfunction(value) or inspect.isclass(value):
        assert re.search(rf"\.\. auto\w+:: {SPACES[space].__name__}\.{name}\b", REFERENCE)
    else:
        assert f"`{space}.{name}`" in REFERENCE


def result_classes():
    for name in ll.__all__:
        getattr(ll, name)  # loads its module, and so the classes that it returns
    return [kind for base in (Result, Model) for kind in base.__subclasses__() if kind is not Model]


@pytest.mark.parametrize("kind", result_classes(), ids=lambda kind: kind.__name__)
def test_every_result_is_listed_with_its_attributes(kind):
    assert listed_attributes(kind) == attributes(kind) - INTERNAL.get(kind.__name__, set())


@pytest.mark.parametrize(("space", "name"), PUBLIC)
def test_a_chapter_or_a_guide_uses_every_public_name(space, name):
    assert re.search(rf"\b{space}\.{name}\b|from lecturelib import {name}\b", LESSONS)
