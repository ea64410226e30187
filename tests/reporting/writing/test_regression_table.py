import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
import statsmodels.formula.api as smf
from markdown_it import MarkdownIt

import lecturelib as ll

AWKWARD = [
    "[a](b) <i>c</i> &amp; *d* _e_ `f` | g\\",
    '* 5% $x$ #1 {y} ~z~ ^ -- "q" \\textbf{t}',
    "TNF-α ≥ 2 µg/m², Δ, čas",
]


@pytest.fixture
def fit():
    return ll.ols("obesity ~ age + ldl", ll.load("saheart"))


@pytest.fixture
def awkward(fit):
    labels = dict(zip(fit.coefficients.index, AWKWARD, strict=True)) | {"obesity": AWKWARD[0]}
    return ll.regression_table({AWKWARD[0]: fit, "two\nlines": fit}, labels=labels)


def parsed(html):
    """The rows of the table, and the note."""
    root = ElementTree.fromstring(f"<div>{html}</div>")
    rows = [["".join(cell.itertext()) for cell in row] for row in root.iter("tr")]
    return rows, "".join(root.find("p").itertext())


def numbers(cells):
    return [float(word.strip("[],").replace("−", "-")) for word in " ".join(cells).split()]


def test_one_fit_agrees_with_statsmodels(study):
    rows, note = parsed(ll.regression_table(ll.ols("y ~ x + a", study), level=0.9).to_html())
    theirs = smf.ols("y ~ x + a", study).fit()
    assert rows[0] == ["Predictor", "b", "SE", "90% CI", "t", "p"]
    assert {row[0] for row in rows[1:]} == set(theirs.params.index)
    for name, *cells, p in rows[1:]:
        limits = theirs.conf_int(0.1).loc[name]
        expected = [theirs.params[name], theirs.bse[name], *limits, theirs.tvalues[name]]
        assert numbers(cells) == pytest.approx(expected, abs=0.005)
        assert p == (
            "< .001" if theirs.pvalues[name] < 0.001 else f"{theirs.pvalues[name]:.3f}"[1:]
        )
    assert f"N = {len(study)}" in note and "Reference level of a: p." in note


def test_several_fits_line_up_and_keep_their_own_notes(study):
    study.iloc[:3, study.columns.get_loc("z")] = np.nan
    fits = [ll.ols("y ~ x", study), ll.ols("y ~ z + x", study, errors="HC3-plain")]
    rows, note = parsed(ll.regression_table(fits).to_html())
    table = {name: cells for name, *cells in rows}
    assert table["Predictor"] == ["Model 1", "Model 2"]
    assert table["z"][0] == "" and table["N"] == [str(len(study)), str(len(study) - 3)]
    theirs = smf.ols("y ~ z + x", study).fit(cov_type="HC3", use_t=True)
    expected = [theirs.params["x"], *theirs.conf_int().loc["x"]]
    assert numbers(table["x"][1:]) == pytest.approx(expected, abs=0.005)
    assert numbers(table["R²"][1:]) == pytest.approx([theirs.rsquared], abs=0.005)
    assert note.endswith(
        "Outcome: y. Model 2: HC3 robust standard errors. 3 rows with missing values left out."
    )


def test_names_stay_text_in_html_and_markdown(awkward):
    rows, note = parsed(awkward.to_html())
    assert rows[0][1:] == [AWKWARD[0], "two lines"]
    assert [row[0] for row in rows[1:4]] == AWKWARD
    assert AWKWARD[0] in note and awkward.to_html().isascii()
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    assert parsed(markdown.render(awkward.to_markdown())) == (rows, note)


@pytest.mark.skipif(
    not (shutil.which("pdflatex") and shutil.which("pdftotext")),
    reason="needs pdflatex and pdftotext",
)
def test_the_latex_compiles_without_packages_and_names_stay_text(awkward, tmp_path):
    tiny = ll.regression_table(ll.ols("y ~ I(x * 1e12)", ll.load("five_rows")))
    body = "\n\n".join([awkward.to_latex(), tiny.to_latex()])
    source = rf"\documentclass{{article}}\begin{{document}}\tiny {body}\end{{document}}"
    (tmp_path / "table.tex").write_text(source, encoding="utf-8")
    options = {"cwd": tmp_path, "check": True, "capture_output": True, "timeout": 120}
    subprocess.run(["pdflatex", "-interaction=nonstopmode", "table.tex"], **options)
    text = subprocess.run(["pdftotext", "table.pdf", "-"], **options).stdout.decode()
    for piece in ["[a](b)", "<i>c</i>", "&amp;", "5%", "#1", "{y}", "--", "\\textbf{t}", "TNF-α"]:
        assert piece in "".join(text.split())


def test_fits_with_something_undefined_say_so(study):
    assert "R²" not in repr(ll.regression_table(ll.ols("y ~ 1", study)))
    assert "uncentred" in repr(ll.regression_table([ll.ols("y ~ x - 1", study)] * 2))
    rows, note = parsed(ll.regression_table(ll.ols("y ~ a", study, cluster="a")).to_html())
    assert rows[1][1] and rows[1][2:] == [""] * 5 and "no robust standard error" in note


def test_bad_requests_are_refused(fit):
    exact = ll.ols("y ~ x", {"x": [1, 2, 3], "y": [2, 4, 6]})
    for models, options, message in [
        ([], {}, "as a list"),
        ([fit, "y ~ x"], {}, "Expected a fit"),
        (exact, {}, "exactly"),
        (fit, {"labels": {"Age": "years"}}, "Did you mean 'age'"),
        (fit, {"labels": ["age"]}, "as a dict"),
        (fit, {"level": 95}, "between 0 and 1"),
    ]:
        with pytest.raises(ll.DataError, match=message):
            ll.regression_table(models, **options)
