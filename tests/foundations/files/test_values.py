"""What a column is read as, and which cells are missing."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_array_equal

import lecturelib as ll


@pytest.fixture
def column(csv):
    """Read these cells as the column x of a file with semicolons."""

    def read(cells, **options):
        rows = [f"{row};{cell}" for row, cell in enumerate(cells)]
        return ll.read_table(csv("\n".join(["n;x", *rows])), **options)["x"]

    return read


def test_a_group_called_none_survives(csv):
    data = ll.read_table(csv("dose,y / None,1 / None,2 / Low,4 / Low,5 / High,7 / High,9"))
    assert smf.ols("y ~ dose", data).fit().fvalue == pytest.approx(127 / 6)


def test_decimal_commas_give_the_right_line(csv):
    data = ll.read_table(csv("x;y / 1,5;2,5 / 2,0;3,1 / 3,5;4,8 / 4,0;5,2"))
    assert list(smf.ols("y ~ x", data).fit().params) == pytest.approx([303 / 340, 93 / 85])


@pytest.mark.parametrize("mark", ["?", "NA", "n/a", "NaN", ".", "-", "null", "#DIV/0!", " NA "])
def test_marks_among_numbers_are_missing_and_reported(column, capsys, mark):
    assert_array_equal(column(["1", mark, "3", ""]), [1, np.nan, 3, np.nan])
    report = f"data.csv: 'x' has 2 missing ('{mark.strip()}' and empty), on lines 3, 5.\n"
    assert capsys.readouterr().out == report


@pytest.mark.parametrize("cells", [["+", "-", "++"], ["wild", "null"], ["K", "Na"], ["None", "a"]])
def test_groups_that_resemble_missing_marks_are_kept(column, capsys, cells):
    assert list(column(cells)) == cells
    assert capsys.readouterr().out == ""


def test_marks_among_words_are_missing(column):
    assert list(column(["a", "NA", "-", "", "b"]).isna()) == [False, True, True, True, False]
    assert column(["", "NA"]).isna().all()


def test_further_marks_for_missing(column):
    cells = ["1,5", "-99", "-99,00", "refused", "9,90", "-990"]
    values = column(cells, missing=[-99, 9.9, "refused"])
    assert_array_equal(values, [1.5, np.nan, np.nan, np.nan, np.nan, -990])
    assert list(column(["None", "Low"], missing=None)) == ["None", "Low"]


@pytest.mark.parametrize(
    ("cells", "decimal", "expected"),
    [
        (["1,234", "2,5"], None, [1.234, 2.5]),
        (["0,234", "1,234"], None, [0.234, 1.234]),
        (["1234,567"], None, [1234.567]),
        (["1,234.5", "1,234"], None, [1234.5, 1234]),
        (["1.234,5", "1.234"], None, [1234.5, 1234]),
        (["1,234,567", "1,234"], None, [1234567, 1234]),
        (["1,234"], ",", [1.234]),
        (["1,234"], ".", [1234]),
        (["1.234"], ",", [1234]),
        (["05", "2.5"], None, [5, 2.5]),
    ],
)
def test_numbers_with_one_reading(column, cells, decimal, expected):
    assert list(column(cells, decimal=decimal)) == expected


def test_other_columns_settle_the_decimal_mark(csv):
    assert ll.read_table(csv("x;y / 19,996;63,2"))["x"][0] == 19.996
    assert ll.read_table(csv("x;y / 19.996;63.2"))["x"][0] == 19.996
    assert ll.read_table(csv("x,y / 19.996,63"))["x"][0] == 19.996
    for content in ['x,y / "1,234",2.5', "x\ty / 1.234\t2,5", "x;y / 12;2,5 / 1,100;3"]:
        with pytest.raises(ll.DataError, match="decimals or thousands"):
            ll.read_table(csv(content))


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["12", "1,234"], "'1,234' on line 3.*decimal=',' for decimals"),
        (["12", "1.234"], "'1.234' on line 3.*decimal=',' for thousands"),
        (["1.5", "2,5"], "'1.5' on line 2 and '2,5' on line 3"),
        (["1.234", "2,5"], "decimal mark in doubt"),
        (["Ann", "Bob", "Total"], "summary or note on line 4"),
    ],
)
def test_cells_with_two_readings_are_refused_until_declared_text(column, cells, message):
    with pytest.raises(ll.DataError, match=message):
        column(cells)
    assert list(column(cells, text=["x"])) == cells


def test_a_named_decimal_mark_is_not_overruled(column):
    with pytest.raises(ll.DataError, match="'2,5' on line 2"):
        column(["2,5"], decimal=".")


@pytest.mark.parametrize(
    "content",
    [
        "Ort,Einkommen,Alter / A,2.500,31 / B,980,45 / C,1.200,28",
        "Ort,Einkommen,Alter / A,2.500,31.5 / B,980,45 / C,1.200,28",
        "Ort\tEinkommen / A\t2.500 / B\t980 / C\t1.200",
    ],
)
def test_points_that_may_mark_thousands_need_a_choice(csv, content):
    with pytest.raises(ll.DataError, match="'2.500' on line 2.*decimal=',' for thousands"):
        ll.read_table(csv(content))
    content = content.replace("31.5", "31")
    assert list(ll.read_table(csv(content), decimal=",")["Einkommen"]) == [2500, 980, 1200]


def test_points_with_no_other_evidence_are_decimals_and_reported(csv, capsys):
    assert list(ll.read_table(csv("g,pH / a,7.125 / b,6.998"))["pH"]) == [7.125, 6.998]
    assert "pass decimal=','" in capsys.readouterr().out


def test_percentages_are_read_as_a_spreadsheet_stores_them(column, capsys):
    assert_array_equal(column(["5%", "12,3 %", "", "-100%"]), [0.05, 0.123, np.nan, -1])
    assert "5% is read as 0.05" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("cells", "note", "objection"),
    [
        (["1", "2", "ill"], "'ill' on line 4. Correct", r"also 'ill'.*missing=\['ill'\]"),
        (["1,5", "1 200,5", "<0,5"], "'<0,5' on line 4", "also '<0,5'"),
        (["1", "2", "None"], "'None' on line 4", "also 'None'"),
        (["1", "2", "inf"], "'inf' on line 4", "holds numbers"),
        (["1", "2", "1_0"], "'1_0' on line 4", "holds numbers"),
        (["5%", "7", "9%"], "is read as text", "holds numbers"),
        (["No", "late", "no"], "'No' on line 2 but 'no' on line 4", "both 'No' and 'no'"),
        (["Low", "Low.", "Low"], "spell them alike", "both 'Low' and 'Low.'"),
    ],
)
def test_an_untidy_column_stops_only_a_model_that_uses_it(csv, capsys, cells, note, objection):
    table = ll.read_table(csv("n;y;x / 1;3;{} / 2;5;{} / 3;4;{}".format(*cells)))
    assert note in " ".join(capsys.readouterr().out.split())
    assert ll.ols("y ~ n", table).coefficients["estimate"]["n"] == pytest.approx(0.5)
    with pytest.raises(ll.DataError, match=objection):
        ll.ols("y ~ x", table)


@pytest.mark.parametrize(("cells", "text"), [("M m M m", ["x"]), ("AA Aa AA Aa", [])])
def test_groups_that_differ_only_in_case(column, cells, text):
    fit = ll.ols("y ~ x", {"x": column(cells.split(), text=text), "y": [3, 5, 4, 8]})
    assert list(fit.coefficients["estimate"]) == pytest.approx([3.5, 3])


@pytest.mark.parametrize(
    "cells",
    [["007", "12"], ["12345678901234567", "1"], ["5 kg", "6 kg"], ["01/02/2024"], ["2024-02-31"]],
)
def test_what_stays_text_is_reported(column, capsys, cells):
    assert list(column(cells)) == cells
    assert "as text" in capsys.readouterr().out


def test_the_note_shows_a_cell_that_is_no_number(column, capsys):
    column(["0.5", "(1.2)", "(3.4)"])
    assert "but has '(1.2)' on line 3" in capsys.readouterr().out


def test_text_column_keeps_na_but_not_empty_cells(column):
    assert list(column(["NA", " 1 ", ""], text="x").fillna("gap")) == ["NA", "1", "gap"]


def test_padding_and_split_accents_make_no_new_group(column, capsys):
    assert set(column(["\u00e9", "e\u0301", "\u00e9 ", "\u00a0\u00e9"])) == {"\u00e9"}
    assert capsys.readouterr().out == ""


def test_iso_dates_are_dates(column):
    dates = column(["2024-01-31", "", "2024-02-01 08:30"])
    assert list(dates.dropna()) == [pd.Timestamp(2024, 1, 31), pd.Timestamp(2024, 2, 1, 8, 30)]
