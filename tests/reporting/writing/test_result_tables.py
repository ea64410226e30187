"""Tables for a thesis, and their sentences. Expected numbers are from R, pandas or statsmodels."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from bs4 import BeautifulSoup
from pytest import approx
from scipy import optimize, stats
from statsmodels.stats.anova import anova_lm

import lecturelib as ll

BIRDS, TEETH = ll.load("penguins"), ll.load("tooth_growth")
GROWTH = ll.ols("len ~ supp * C(dose)", TEETH)
MASS = ll.ols("body_mass_g ~ species*sex + island + log(flipper_length_mm)", BIRDS)


def cells(table):
    rows = BeautifulSoup(table.to_html(), "html.parser").find_all("tr")
    return {row.contents[0].text: [cell.text for cell in row.contents[1:]] for row in rows}


def test_anova():
    rows = cells(ll.paper_table(ll.anova(GROWTH), labels={"supp": "Supplement"}))
    assert rows["Source"] == ["SS", "df", "MS", "F", "p", "Partial η²"]
    assert rows["Supplement"] == ["205.35", "1", "205.35", "15.57", "< .001", ".22"]
    assert rows["Residual"] == ["712.11", "54", "13.19", "", "", ""]


def test_partial_eta_squared(study):
    squares = anova_lm(smf.ols("y ~ a * b + x", study).fit(), typ=2)["sum_sq"]
    ours = ll.anova(ll.ols("y ~ a * b + x", study))["partial_eta_sq"].dropna()
    theirs = (squares / (squares + squares["Residual"])).drop("Residual")
    assert ours.to_dict() == approx(theirs.to_dict())


def test_the_change_in_r_squared(study):
    small, large = (smf.ols(f, study).fit().rsquared for f in ["y ~ a", "y ~ a + x"])
    test = ll.compare(ll.ols("y ~ a", study), ll.ols("y ~ a + x", study))
    assert test.r_squared_change == approx(large - small)
    assert ll.apa(test).endswith("ΔR² = " + f"{large - small:.2f}"[1:])
    assert ll.compare(ll.ols("y ~ x - 1", study), ll.ols("y ~ x", study)).r_squared_change is None


def test_means_and_comparisons():
    means, pairs = ll.adjusted_means(MASS, "species"), ll.pairwise(MASS, "species")
    assert cells(ll.paper_table(means))["Adelie"] == ["3,935.57", "39.71", "[3,857.44, 4,013.70]"]
    assert ll.apa(means, "Adelie").startswith("adjusted M = 3,935.57, SE = 39.71, 95% CI [3,857.44")
    row = ["−87.00", "55.09", "[−216.70, 42.70]", "−1.58", "324", ".256"]
    assert cells(ll.paper_table(pairs))["Chinstrap − Adelie"] == row
    assert ll.apa(pairs, "Chinstrap − Adelie") == (
        "difference = −87.00, SE = 55.09, simultaneous 95% CI [−216.70, 42.70], t(324) = −1.58, "
        "Tukey-adjusted p = .256"
    )
    assert "adjusted p" not in ll.apa(ll.pairwise(GROWTH, "supp"), "VC - OJ")


def test_a_paper_keeps_the_warning_and_loses_the_code():
    note = ll.paper_table(ll.pairwise(GROWTH, "supp")).to_markdown()
    assert "depend on dose" in note and "by=" not in note


def test_correlations():
    data = BIRDS[["bill_length_mm", "year", "body_mass_g"]].copy()
    matrix, theirs = ll.correlation_matrix(data), stats.pearsonr(*data.dropna().to_numpy().T[:2])
    rows = cells(ll.paper_table(matrix, labels={"year": "Year"}))
    assert rows["2. Year"][:2] == [f"{theirs.statistic:.2f}"[1:], "—"]
    assert rows["1. bill_length_mm"][1] == f"{theirs.pvalue:.3f}"[1:]
    data.iloc[0, 0] = 1000  # a result does not follow later changes to the data
    assert matrix.pair("bill_length_mm", "year").ci == approx(tuple(theirs.confidence_interval()))
    with pytest.raises(ll.DataError, match=r"result.pair\('bill_length_mm', 'year'\)"):
        ll.apa(matrix)


def test_baseline_figures():
    table = ll.baseline_table(BIRDS, "species", medians="body_mass_g")
    rows, gentoo = cells(table), BIRDS[BIRDS["species"] == "Gentoo"]
    assert rows["Characteristic"] == ["Adelie (n = 152)", "Chinstrap (n = 68)", "Gentoo (n = 124)"]
    bill, mass = gentoo["bill_length_mm"], gentoo["body_mass_g"].quantile([0.5, 0.25, 0.75])
    assert rows["bill_length_mm, M (SD)"][2] == f"{bill.mean():.2f} ({bill.std():.2f})"
    assert rows["body_mass_g, Mdn [quartiles]"][2] == "{:,.0f} [{:,.0f}, {:,.0f}]".format(*mass)
    assert rows["sex: male, n (%)"][2] == "61 (51.3)"
    assert rows["sex: no value, n"] == ["6", "0", "5"]
    assert ll.apa(table, "sex: male").endswith("; Gentoo: 61 of 119 (51.3%)")
    assert ll.paper_table(table) is table


def test_baseline_gaps():
    data = {"arm": ["a", "b", "b", None], "x": [1.5, None, None, 2], "smoker": [0, 1, None, 1]}
    table = ll.baseline_table(data, "arm")
    assert cells(table)["x, M (SD)"] == ["1.50 (—)", "— (—)"]
    assert cells(table)["smoker: 1, n (%)"] == ["0 (0.0)", "1 (100.0)"]
    assert "1 row without a group" in repr(table)
    assert ll.apa(ll.baseline_table(data), "x") == "M = 1.75, SD = 0.35"


def test_names_stay_text():
    data = TEETH.assign(supp=TEETH["supp"].map({"OJ": "<b>50% & $", "VC": "a|b"}))
    means = ll.adjusted_means(ll.ols("len ~ supp", data), "supp")
    for table in [ll.paper_table(means), ll.baseline_table(data, "supp")]:
        assert "<b>" not in table.to_html() and r"a\|b" in table.to_markdown()
        assert r"50\% \& \$" in table.to_latex()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ll.paper_table(TEETH), "cannot lay out"),
        (lambda: ll.paper_table(ll.anova(GROWTH), labels={"sup": "S"}), "Did you mean 'supp'"),
        (lambda: ll.baseline_table(TEETH, "group"), "no column 'group'"),
        (lambda: ll.baseline_table(TEETH, "supp", medians=["age"]), "no column 'age'"),
        (lambda: ll.baseline_table(TEETH, medians="supp"), "must hold numbers"),
        (lambda: ll.baseline_table(TEETH.head(0), "supp"), "No row"),
        (lambda: ll.baseline_table(TEETH[["supp"]], "supp"), "no variable"),
        (lambda: ll.baseline_table(TEETH.assign(len=np.inf)), "infinite"),
        (lambda: ll.baseline_table({"id": [f"p{i}" for i in range(40)]}), "identifiers"),
        (lambda: ll.baseline_table(pd.DataFrame({"age": ["41", "38", "?"]})), "holds numbers"),
    ],
)
def test_bad_requests(call, message):
    with pytest.raises(ll.DataError, match=message):
        call()


def test_a_variable_named_only_for_its_median_is_described():
    both = ll.baseline_table(TEETH, "supp", ["dose", "len"], medians="len")
    assert cells(ll.baseline_table(TEETH, "supp", ["dose"], medians="len")) == cells(both)


def test_a_row_is_found_as_a_student_would_name_it():
    years = ll.adjusted_means(ll.ols("body_mass_g ~ C(year)", BIRDS), "year")
    assert ll.apa(years, 2008) == ll.apa(years, "2008")
    assert ll.apa(ll.pairwise(GROWTH, "supp")).startswith("difference = −3.70")
    with pytest.raises(ll.DataError, match="In another order: 'Gentoo − Adelie'"):
        ll.apa(ll.pairwise(MASS, "species"), "Adelie - Gentoo")
    with pytest.raises(ll.DataError, match=r"ll.apa\(ll.anova\(fit\), 'species'\)"):
        ll.apa(MASS, "species")


def test_estimates_in_one_unit_get_the_same_decimals():
    data = {"g": list("aaaaaaaabb"), "y": [1.0, 1.2, 1.4, 1.6] * 2 + [2.0, 2.2]}
    rows = cells(ll.paper_table(ll.adjusted_means(ll.ols("y ~ g", data), "g")))
    assert [rows[group][0] for group in "ab"] == ["1.300", "2.100"]


def test_a_mixed_table_gives_each_t_its_degrees_of_freedom():
    fit = ll.mixed("Reaction ~ Days + (1 | Subject)", ll.load("sleepstudy"))
    rows = cells(ll.regression_table(fit))
    assert [row[-2] for row in rows.values()] == ["df", "22.81", "161"]  # lmerTest's


def test_a_log_outcome_is_also_reported_in_its_own_units():
    fit = ll.ols("log(y) ~ g", {"g": list("aabbcc"), "y": [2, 8, 6, 24, 1, 4]})
    means, pairs = ll.adjusted_means(fit, "g"), ll.pairwise(fit, "g")
    assert cells(ll.paper_table(means))["b"][-2] == "12.00"
    assert cells(ll.paper_table(pairs))["b − a"][-2] == "3.00"
    assert "geometric mean = 12.00, 95% CI" in ll.apa(means, "b")
    assert "geometric mean ratio = 3.00, simultaneous 95% CI" in ll.apa(pairs, "b - a")


def test_a_table_of_risks_shows_on_which_side_of_one_a_limit_lies():
    fit = ll.logistic("low ~ smoke", ll.load("birthwt"))

    def risks(level):
        return ll.adjusted_risks(fit, "smoke", level=level)

    level = optimize.brentq(lambda level: risks(level).ratios["ci_low"].item() - 1.0003, 0.9, 0.999)
    assert cells(ll.paper_table(risks(level)))["risk ratio, 1 / 0"][-1].startswith("[1.0003,")
