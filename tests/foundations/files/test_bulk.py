"""A long file, which pandas parses, gives what reading it cell by cell would give."""

from random import Random

import pandas as pd
import pytest

import lecturelib as ll
from lecturelib.foundations.files import bulk, delimited

CELLS = ["", "NA", "?", "-99", "007", " 07", "inf", "ill", "True", "2.500", "1,200", "1 200", "5%"]
CELLS += [
    "2.000",
    "1e999",
    "12345678901234567",
    "Mean",
    "a\nb",
    "Low",
    "2024-01-31",
    "0.1234567890123456789",
]
ROWS = ["", ",,,", "1,2", "1,2,3,4,5", "id,x,n,g", '1,2,3,"open', '1,2,3,"a"b"', "Mean,1,1,"]
ROWS += ["NA,NA,NA,", " , ,,", "1,2,3,4,", "1,2,3,5'1\"", "1,2,3,a\r4,5,6,b"]
ROWS += ["\ufeff007,2,3,a", '1, 2, 3, "a"', " 1, NA, 3, a"]


@pytest.fixture(autouse=True)
def short_files_in_several_blocks(monkeypatch):
    monkeypatch.setattr(delimited, "LONG", 0)
    monkeypatch.setattr(bulk, "BLOCK", 500)


def study(separator=",", mark="."):
    rng = Random(0)
    rows = [[i, round(rng.gauss(50, 9), 2), rng.randrange(9), "low"] for i in range(1, 140)]
    return [separator.join(map(str, row)).replace(".", mark) for row in [["id", *"xng"], *rows]]


def outcome(path, **options):
    try:
        return ll.read_table(path, **options)
    except ll.DataError as error:
        return str(error)


def assert_same_both_ways(path, monkeypatch, **options):
    quick = outcome(path, **options)
    monkeypatch.setattr(delimited, "in_bulk", lambda *_: None)
    if isinstance(slow := outcome(path, **options), str):
        assert str(quick) == slow
    else:
        pd.testing.assert_frame_equal(quick, slow, check_exact=True)


@pytest.mark.parametrize("cell", CELLS)
@pytest.mark.parametrize(("column", "style"), [(0, ",."), (1, ";,")])
def test_an_odd_cell_far_down(csv, monkeypatch, cell, column, style):
    lines = study(*style)
    row = lines[130].split(style[0])
    row[column] = f'"{cell}"'
    lines[130] = style[0].join(row)
    assert_same_both_ways(csv("\r\n".join(lines)), monkeypatch, missing=[-99])


@pytest.mark.parametrize("row", ROWS)
@pytest.mark.parametrize("line", [1, 130, 140])
def test_an_odd_row(csv, monkeypatch, row, line):
    lines = study()
    lines.insert(line, row)
    assert_same_both_ways(csv("\n".join(lines)), monkeypatch)


@pytest.mark.parametrize("names", ["Trial\rid,x,n,g", '"id\r",x,n,g', '"the\nid", x, n, g'])
def test_line_breaks_above_the_first_row_lose_no_row(csv, names):
    table = ll.read_table(csv("\n".join([names, *study()[1:]])))
    assert list(table.iloc[:, 0]) == list(range(1, 140))


def test_runs_of_spaces_keep_the_shortcut(csv, monkeypatch):
    expected = ll.read_table(csv("\n".join(study())))
    cells = delimited._cells
    monkeypatch.setattr(delimited, "_cells", lambda data, sep, most: cells(data, sep, most))
    assert ll.read_table(csv("\n".join(study("   ")))).equals(expected)


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_empty_lines_and_tall_cells_keep_the_shortcut_and_the_line_numbers(
    csv, monkeypatch, capsys, end
):
    lines = study()
    lines[135], lines[120] = "135,NA,1,low", f'120,1,1,"two{end}lines"'
    path = csv(end.join([*lines[:3], "", *lines[3:130], "", *lines[130:]]))
    cells = delimited._cells
    monkeypatch.setattr(delimited, "_cells", lambda data, sep, most: cells(data, sep, most))
    assert list(ll.read_table(path)["id"]) == list(range(1, 140))
    said = capsys.readouterr().out
    assert "empty lines 4, 133." in said and "on line 139." in said


def test_titles_units_and_a_last_empty_line_keep_the_shortcut(csv, monkeypatch, capsys):
    names, *rows = study(";", ",")
    rows[129] = "130;NA;1;low"
    path = csv("\n".join(["Trial", "", names, ";kg;;", *rows, "", ""]))
    cells = delimited._cells
    monkeypatch.setattr(delimited, "_cells", lambda data, sep, most: cells(data, sep, most))
    assert list(ll.read_table(path, skip=[4])["id"]) == list(range(1, 140))  # never read whole
    assert "'x' has 1 missing, on line 134." in capsys.readouterr().out


@pytest.mark.parametrize("seed", range(40))
def test_random_columns_with_odd_cells(csv, monkeypatch, seed):
    rng = Random(seed)
    kinds = [["1", "20"], ["1.5", "0.25"], ["", "NA", "3"], ["1.0", "4.0"], ["low", '"a,b"']]
    columns = rng.choices(kinds, k=rng.randint(2, 4))
    rows = [[rng.choice(cells) for cells in columns] for _ in range(120)]
    rows[110][rng.randrange(len(columns))] = f'"{rng.choice(CELLS)}"'
    lines = map(",".join, ["abcd"[: len(columns)], *rows])
    assert_same_both_ways(csv("\n".join(lines)), monkeypatch)


def test_names_with_nothing_below_them(csv, monkeypatch):
    assert_same_both_ways(csv("\n".join(study())), monkeypatch, header=140)


def test_the_table_can_be_edited(csv):
    table = ll.read_table(csv("\n".join(study())))
    table.loc[0] = [7, 0.5, 3, "high"]
    assert list(table.loc[0]) == [7, 0.5, 3, "high"]


def test_every_digit_of_a_float_comes_back(tmp_path):
    rng = Random(0)
    data = pd.DataFrame({"x": [rng.random() * 10 ** rng.randint(-20, 20) for _ in range(2000)]})
    data.to_csv(tmp_path / "data.csv", index=False)
    pd.testing.assert_frame_equal(ll.read_table(tmp_path / "data.csv"), data, check_exact=True)
