"""Importing, and reading files"""

import subprocess
import sys
from contextlib import redirect_stdout
from csv import QUOTE_ALL
from functools import partial
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl
import pandas as pd

import lecturelib as ll
from tests.benchmarks.data import study
from tests.benchmarks.harness import LARGE, SMALL, case

LONG = {LARGE: 0.5}
EVERY_DIGIT = {"float_precision": "round_trip"} if pd.__version__ < "3.1" else {}  # as we read
read_csv = partial(pd.read_csv, **EVERY_DIGIT)
read_excel = partial(pd.read_excel, engine="openpyxl")


def python(code):
    return lambda: subprocess.run([sys.executable, "-c", code], check=True).returncode


def by_file(name, write, read=read_csv):
    folder = TemporaryDirectory()  # it lasts as long as the function that refers to it

    def some_numbers(reader):
        with redirect_stdout(StringIO()):  # the notes on missing values
            return reader(Path(folder.name) / name)["y"]

    write(Path(folder.name) / name, index=False)
    return lambda: some_numbers(ll.read_table), lambda: some_numbers(read)


@case("`from lecturelib import ols`", "`statsmodels.formula.api`", {0: 2})
def importing(_):
    return python("from lecturelib import ols"), python("import statsmodels.formula.api")


@case("The import and a first fit", "`smf.ols`", [5])
def first_fit(_):
    fit = "ols('y ~ x', {'x': [1, 2, 3, 4, 5], 'y': [4, 2, 8, 12, 9]})"
    return (
        python(f"import lecturelib as ll; ll.{fit}"),
        python(f"import statsmodels.formula.api as smf; smf.{fit}.fit()"),
    )


def rounded(n):
    return study(n, 8).round(2)


@case("`read_table`, CSV with 2 decimals", "`read_csv`", {SMALL: None, **LONG, 1_600_000: 0.5})
def csv(n):
    return by_file("data.csv", rounded(n).to_csv)


@case("`read_table`, CSV with 16 digits", "`read_csv`", LONG)
def csv_all_digits(n):
    return by_file("data.csv", study(n, 8).to_csv)


@case("`read_table`, CSV with counts and gaps", "`read_csv`", LONG)
def csv_survey(n):
    data = rounded(n).astype({"x0": int}).astype({"x0": "Int64"})
    data.iloc[::30, :3] = None
    return by_file("data.csv", data.assign(id=range(n)).to_csv)


@case("`read_table`, CSV with text ids", "`read_csv`", LONG)
def csv_ids(n):
    return by_file("data.csv", rounded(n).assign(id=[f"Pt-{i:06}" for i in range(n)]).to_csv)


@case("`read_table`, CSV with semicolons and decimal commas", "`read_csv`", LONG)
def csv_semicolons(n):
    style = {"sep": ";", "decimal": ","}
    return by_file("data.csv", partial(rounded(n).to_csv, **style), partial(read_csv, **style))


@case("`read_table`, CSV with quotes and cells of two lines", "`read_csv`", LONG)
def csv_quoted(n):
    data = rounded(n).assign(note=["" if i % 50 else 'late,\n"ill"' for i in range(n)])
    return by_file("data.csv", partial(data.to_csv, quoting=QUOTE_ALL))


@case("`read_table`, CSV with 1,000 columns", "`read_csv`", {1_000: None, 10_000: 0.5})
def csv_wide(n):
    return by_file("data.csv", study(n, 998).round(2).to_csv)


@case("`read_table`, xlsx", "`read_excel`", {SMALL: None, 5_000: 2})
def xlsx(n):
    return by_file("data.xlsx", rounded(n).to_excel, read_excel)


@case("`read_table`, xlsx with formulas and a hidden row", "`read_excel`", {5_000: 2})
def xlsx_formulas(n):
    def write(path, index):
        rounded(n).assign(twice=[f"=2*A{i + 2}" for i in range(n)]).to_excel(path, index=index)
        book = openpyxl.load_workbook(path)
        book.active.row_dimensions[7].hidden = True
        book.save(path)

    return by_file("data.xlsx", write, read_excel)


FILES = [csv, csv_all_digits, csv_survey, csv_ids, csv_semicolons, csv_quoted, csv_wide]
FILES += [xlsx, xlsx_formulas]
