"""Time lecturelib beside its peers. Name groups or single cases to run only those."""

import argparse
import os
import platform
from importlib.metadata import version

# ruff: noqa: E402
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # before NumPy loads: idle threads would count as time

from tests.benchmarks import (
    building,
    chapters,
    commands,
    grading,
    growth,
    headline,
    quizzes,
    scaling,
)
from tests.benchmarks.cases import (
    correlation,
    diagnostics,
    fitting,
    generalised,
    inference,
    loading,
    mixed,
    repeating,
)
from tests.benchmarks.harness import Case, print_races

GROUPS = {
    module.__name__.rpartition(".")[2]: module
    for module in (
        fitting,
        generalised,
        mixed,
        repeating,
        correlation,
        inference,
        diagnostics,
        loading,
    )
}
OTHERS = {
    "memory": scaling.memory,
    "file_memory": scaling.file_memory,
    "growth": growth.main,
    "commands": commands.main,
    "building": building.main,
    "grading": grading.main,
    "quizzes": quizzes.main,
    "chapters": chapters.main,
    "headline": headline.main,
}
PACKAGES = ["numpy", "scipy", "pandas", "statsmodels"]


def cases_of(module):
    return {name: value for name, value in vars(module).items() if isinstance(value, Case)}


def chosen_names():
    cases = [name for module in GROUPS.values() for name in cases_of(module)]
    known = [*GROUPS, *OTHERS, *cases]
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    names = parser.parse_args().names
    if strangers := set(names) - set(known):
        parser.error(f"there is no {min(strangers)}; --help lists the names")
    return names or [name for name in known if name != "headline"]  # which repeats other rows


def main():
    names = chosen_names()
    versions = ", ".join(f"{package} {version(package)}" for package in PACKAGES)
    print(f"Python {platform.python_version()}, {versions}")
    for group, module in GROUPS.items():
        if cases := [case for name, case in cases_of(module).items() if {group, name} & {*names}]:
            print_races(module.__doc__, cases)
    for name, report in OTHERS.items():
        if name in names:
            report()


if __name__ == "__main__":
    main()
