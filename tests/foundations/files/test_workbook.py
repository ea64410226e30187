import datetime as dt
import re
from zipfile import ZIP_DEFLATED, ZipFile

import pandas as pd
import pytest

import lecturelib as ll
from lecturelib.foundations.files import workbook

ROWS = [["x", "g"], [1.234, "a"], [2, "b"]]
TABLE = {"x": [1.234, 2], "g": ["a", "b"]}


def test_title_margins_and_sheets_of_notes_are_passed_over(xlsx, capsys):
    rows = [[], [None, "Trial"], [], *([None, *row] for row in ROWS)]
    path = xlsx(Notes=[["Read me"], ["Thanks"]], Data=rows, Spare=[])
    assert ll.read_table(path).to_dict("list") == TABLE
    report = capsys.readouterr().out
    assert "Read the sheet 'Data', not 'Notes' and 'Spare'" in report
    assert "Skipped line 2" in report


def test_two_tables_need_a_choice(xlsx):
    path = xlsx(First=[["a", "b"], [1, 2]], Second=ROWS)
    with pytest.raises(ll.DataError, match="'First' and 'Second' hold data.*sheet="):
        ll.read_table(path)
    with pytest.raises(ll.DataError, match="Did you mean 'Second'"):
        ll.read_table(path, sheet="second")
    assert ll.read_table(path, sheet="Second").to_dict("list") == TABLE


def test_decimal_option_leaves_true_numbers_alone(xlsx):
    path = xlsx(Data=[["x"], [1.234], ["2,5"]])
    with pytest.raises(ll.DataError, match="decimal mark in doubt"):
        ll.read_table(path)
    assert list(ll.read_table(path, decimal=",")["x"]) == [1.234, 2.5]


def test_kinds_of_cell(xlsx):
    def pad_with_zeros(book):
        book["Data"]["A2"].number_format = "0000"

    names = ["shown", "typed", "day", "flag", "error"]
    path = xlsx(pad_with_zeros, Data=[names, [7, "007", dt.date(2024, 1, 31), True, "#DIV/0!"]])
    row = ll.read_table(path).iloc[0]
    assert list(row.dropna()) == ["0007", "007", pd.Timestamp(2024, 1, 31), "TRUE"]
    written = ["0007", "007", "2024-01-31", "TRUE", "#DIV/0!"]
    assert list(ll.read_table(path, text=True).iloc[0]) == written


def test_a_number_that_excel_turned_into_a_date_is_named(xlsx, capsys):
    ll.read_table(xlsx(Data=[["x"], [14.5], [dt.date(2024, 5, 1)], [33.1]]))
    assert "'2024-05-01' on line 3" in " ".join(capsys.readouterr().out.split())


def test_stored_numbers_are_never_in_doubt_but_typed_ones_are(xlsx):
    assert ll.read_table(xlsx(Data=[["x"], [2.125], [980], ["NA"]]))["x"].sum() == 982.125
    with pytest.raises(ll.DataError, match="decimals or thousands"):
        ll.read_table(xlsx(Data=[["x", "y"], ["2.500", 1.5], [980, 2]]))


def rewritten(path, old, new):
    with ZipFile(path) as source, ZipFile(path.with_name("new.xlsx"), "w") as target:
        for name in source.namelist():
            target.writestr(name, re.sub(old, new, source.read(name)))
    return path.with_name("new.xlsx")


@pytest.mark.parametrize("result", [b"<v></v>", b"<v>0</v>"], ids=["openpyxl", "XlsxWriter"])
def test_formulas_without_results_are_named(xlsx, capsys, result):
    path = xlsx(Data=[["x", "y"], [1, "=A2*2"], [2, 7], [3, "=A4*2"]])
    table = ll.read_table(rewritten(path, rb"<v ?/>|<v></v>", result))
    assert list(table["y"].isna()) == [True, False, True]
    assert "Formulas on lines 2, 4 have no saved result" in capsys.readouterr().out


def test_a_result_of_zero_beside_others_is_kept(xlsx):
    path = xlsx(Data=[["x", "y"], [0, "=A2"], [2, "=A3"], [3, "=MAX(B$2:B3)+3"]])
    results = iter([b"<v>0</v>", b"<v>2</v>", b"<v>5</v>"])
    path = rewritten(path, rb"<v ?/>|<v></v>", lambda _: next(results))
    assert list(ll.read_table(path)["y"]) == [0, 2, 5]  # and a running maximum is no summary


@pytest.mark.parametrize("addresses", [rb"^$", rb' r="[A-Z]*\d+"'], ids=["kept", "left out"])
def test_a_copied_formula_and_a_hidden_row_on_a_later_sheet(xlsx, capsys, addresses):
    def hide(book):
        book["Data"].row_dimensions[3].hidden = True

    rows = [["x", "y"], [1, 3], [2, 5], [3, "=SUM(B2:B3)"], [4, 1], [5, 2], [6, "=COPY"]]
    path = xlsx(hide, Notes=[["Read me"]], Data=rows)
    for old, new in [
        (rb"<f>COPY</f>", rb'<f t="shared" si="0"/>'),
        (rb"<f>", rb'<f t="shared" si="0" ref="B4:B7">'),
        (rb"<v ?/>|<v></v>", b"<v>8</v>"),
        (addresses, b""),
    ]:
        path = rewritten(path, old, new).replace(path)
    with pytest.raises(ll.DataError, match=r"skip=\[4, 7\]"):
        ll.read_table(path)
    assert list(ll.read_table(path, skip=[4, 7])["y"]) == [3, 5, 1, 2]
    assert "hidden line 3" in capsys.readouterr().out


def test_a_column_with_only_a_name_and_an_empty_sheet(xlsx):
    assert list(ll.read_table(xlsx(Data=[["x", "y"], [1]]), text=True).iloc[0]) == ["1", ""]
    with pytest.raises(ll.DataError, match="nothing in it"):
        ll.read_table(xlsx(Data=[]))


def test_a_wrongly_recorded_size_loses_no_rows(xlsx, tmp_path):
    with ZipFile(xlsx(Data=ROWS)) as source, ZipFile(tmp_path / "odd.xlsx", "w") as target:
        assert b'ref="A1:B3"' in source.read("xl/worksheets/sheet1.xml")
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b'ref="A1:B3"', b'ref="A1:A2"'))
    assert ll.read_table(tmp_path / "odd.xlsx").to_dict("list") == TABLE


def test_a_stray_distant_cell_is_refused(xlsx):
    path = xlsx(lambda book: book["Data"].cell(50_000, 16_384, "oops"), Data=ROWS)
    with pytest.raises(ll.DataError, match="past the limit.*stray cell"):
        ll.read_table(path)


def test_zip_bomb_is_refused(xlsx, monkeypatch):
    monkeypatch.setattr(workbook, "MOST_UNPACKED_MB", 1)
    path = xlsx(Data=ROWS)
    with ZipFile(path, "a", ZIP_DEFLATED) as archive:
        archive.writestr("xl/filler.xml", " " * 2_000_000)
    with pytest.raises(ll.DataError, match="unpacks to more than 1 MB"):
        ll.read_table(path)


@pytest.mark.parametrize("kept", [0, 1000])
def test_damaged_workbook_is_refused(xlsx, kept):
    path = xlsx(Data=ROWS)
    path.write_bytes(path.read_bytes()[:kept])
    with pytest.raises(ll.DataError, match="not a readable xlsx file"):
        ll.read_table(path)
