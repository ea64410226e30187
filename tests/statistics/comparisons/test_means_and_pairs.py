"""Values from R are for lm(body_mass_g ~ species*sex + island + log(flipper_length_mm))."""

import re
from itertools import product

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx
from scipy import stats
from statsmodels.stats.multitest import multipletests

import lecturelib as ll
from lecturelib.statistics.comparisons.adjustments import holm, tukey_critical, tukey_p_value

TEETH = ll.load("tooth_growth")
FIT = ll.ols("body_mass_g ~ species*sex + island + log(flipper_length_mm)", ll.load("penguins"))


def same(column, values, rel=1e-7):
    return list(column) == approx(values, rel=rel, abs=0)


def test_means_agree_with_emmeans_on_unbalanced_data_with_missing_values():
    means = ll.adjusted_means(FIT, "species")  # emmeans(fit, "species")
    assert list(means) == ["estimate", "std_error", "ci_low", "ci_high"]
    assert same(means["estimate"], [3935.57005, 3848.57056, 4738.99151])
    assert same(means["std_error"], [39.7122733, 50.0895438, 64.2333073])
    assert same(means["ci_low"], [3857.44359, 3750.02876, 4612.6245])


def test_means_by_a_group_and_at_a_value():
    means = ll.adjusted_means(FIT, "species", by="sex")  # emmeans(fit, ~ species | sex)
    assert means.index[3] == "Adelie at sex = male"
    assert same(means["estimate"][2:5], [4418.85718, 4223.69737, 3969.52881])
    assert same(means["std_error"][2:5], [62.5727441, 41.9796464, 59.4340111])
    means = ll.adjusted_means(FIT, "sex", at={"flipper_length_mm": 190})
    assert same(means["estimate"], [3703.11259, 4189.25918])  # the same, with at = list(...)
    assert same(means["std_error"], [34.2130987, 49.4569434])


def test_pairs_agree_with_emmeans():
    pairs = ll.pairwise(FIT, "species")  # contrast(means, "revpairwise")
    assert list(pairs.index) == ["Chinstrap − Adelie", "Gentoo − Adelie", "Gentoo − Chinstrap"]
    assert same(pairs["estimate"], [-86.9994973, 803.421453, 890.420951])
    assert same(pairs["ci_low"], [-216.702602, 582.56789, 665.700312])
    assert pairs["p_value"].iloc[0] == approx(0.256042073)
    pairs = ll.pairwise(FIT, "species", adjust="bonferroni")
    assert same(pairs["p_value"], [0.345711515, 1.33104253e-15, 5.18683449e-18])
    assert same(pairs["ci_low"], [-219.563778, 577.695987, 660.743104])


def test_a_control_gets_holm_with_bonferroni_intervals():
    # contrast(means, "trt.vs.ctrl", ref = 2, adjust = "holm")
    pairs = ll.pairwise(FIT, "species", against="Chinstrap")
    assert list(pairs.index) == ["Adelie − Chinstrap", "Gentoo − Chinstrap"]
    assert same(pairs["p_value"], [0.115237172, 3.45788966e-18])
    assert same(pairs["ci_low"], [-37.0479892, 675.499107])
    assert "Holm" in repr(pairs) and "Bonferroni" in repr(pairs)


def test_the_whole_table_is_one_family():
    # contrast(emmeans(fit, ~ species | sex), "revpairwise"), whose families are the sexes
    males = ll.pairwise(FIT, "species", at={"sex": "male"})
    assert same(males["ci_low"], [-420.683364, 591.024452, 843.169661])
    assert males["p_value"].iloc[0] == approx(0.0010934062, rel=1e-6)
    both = ll.pairwise(FIT, "species", by="sex")
    assert same(both["p_value"].iloc[[0, 3]], [2 * 0.472520461, 2 * 0.0010934062], rel=1e-6)
    both = ll.pairwise(FIT, "species", by="sex", adjust="holm")  # by = NULL, adjust = "holm"
    assert same(both["p_value"][:4], [0.2432226, 1.20654942e-13, 6.46075931e-10, 0.000752611827])
    assert same(both["ci_low"][:4], [-101.863228, 514.012761, 411.445124, -441.901061])


@pytest.mark.parametrize("adjust", ["tukey", "bonferroni", "none"])
def test_an_interval_just_reaches_zero_at_the_level_of_its_p_value(adjust):
    fit = ll.ols("len ~ supp * C(dose)", TEETH.iloc[4:], errors="HC3")
    p = ll.pairwise(fit, "dose", by="supp", adjust=adjust)["p_value"]
    pairs = ll.pairwise(fit, "dose", by="supp", adjust=adjust, level=float(1 - p.max()))
    assert pairs["ci_low"][p.idxmax()] == approx(0, abs=1e-8)


@pytest.mark.parametrize("terms", ["a*b + C(site) + x", "C(a, Sum)*x + b:C(site)", "b + a - 1"])
def test_means_are_averages_of_predictions_over_every_combination(study, terms):
    study = study.assign(site=study["site"] % 2)
    cells = pd.DataFrame(product("pqr", "uv", [0, 1]), columns=["a", "b", "site"])
    theirs = smf.ols(f"y ~ {terms}", study).fit().predict(cells.assign(x=study["x"].mean()))
    ours = ll.adjusted_means(ll.ols(f"y ~ {terms}", study), "a")
    assert same(ours["estimate"], list(theirs.groupby(cells["a"]).mean()))


def test_a_logistic_fit_gives_probabilities_and_odds_ratios():
    # emmeans(glm(low ~ factor(race) + factor(smoke) + lwt, binomial), "race", type = "response")
    fit = ll.logistic("low ~ C(race) + C(smoke) + lwt", ll.load("birthwt"))
    means, pairs = ll.adjusted_means(fit, "race"), ll.pairwise(fit, "race")
    assert same(means.loc["2"], [0.497400814, 0.1072479697, 0.299175279, 0.696446798], 1e-6)
    row = [3.63312972, 2.525264443, 0.0310453923, 1.097194463, 12.03034831]
    assert same(pairs.loc["2 / 1"], row, 1e-5)
    assert ll.apa(means, "2") == "adjusted probability = 0.50, 95% CI [0.30, 0.70]"
    assert ll.apa(pairs, "2 / 1").startswith(
        "OR = 3.63, simultaneous 95% CI [1.10, 12.03], z = 2.53"
    )
    assert re.search(r"2 / 1 +3.63 +\[1.10, 12.03\] +2.53 +.031", repr(ll.paper_table(pairs)))


def test_many_groupings_do_not_multiply():
    rng = np.random.default_rng(1)
    data = pd.DataFrame(rng.choice(list("abcde"), (300, 20))).add_prefix("g")
    fit = ll.ols("y ~ " + " + ".join(data), data.assign(y=rng.normal(size=300)))
    assert same(ll.pairwise(fit, "g0", against="a")["estimate"], list(fit.b[1:5]))


def test_a_number_with_two_values_forms_groups():
    fit = ll.ols("bwt ~ smoke + lwt", ll.load("birthwt"))
    pairs = ll.pairwise(fit, "smoke")
    assert list(pairs.index) == ["1 − 0"]
    assert same(pairs.iloc[0], list(fit.coefficients.loc["smoke"]))


def test_the_notes_say_what_was_held_and_averaged_and_their_advice_works():
    notes = " ".join(ll.adjusted_means(FIT, "species")._notes)
    assert "flipper_length_mm = 200.97" in notes and "levels of sex, island" in notes
    assert "depend on sex" in notes and "depend on island" not in notes
    assert "11 rows with missing" in notes
    assert "depend on" not in repr(ll.pairwise(FIT, "species", by="sex"))
    fit = ll.ols("Postwt ~ Treat * Prewt", ll.load("anorexia"))
    option = re.search(r"add (.*)\.$", ll.pairwise(fit, "Treat")._notes[-1])[1]
    assert len(eval(f"ll.pairwise(fit, 'Treat', {option})", {"ll": ll, "fit": fit})) == 6


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"group": "specie"}, "Did you mean 'species'"),
        ({"group": "flipper_length_mm"}, r"Write C\(flipper_length_mm\)"),
        ({"against": "Emperor"}, "no level 'Emperor'"),
        ({"adjust": "dunnett"}, "no adjustment"),
        ({"by": "species"}, "other than"),
        ({"by": "island"}, "same at every value of island"),
        ({"by": "flipper_length_mm"}, "at={'flipper_length_mm'"),
        ({"by": [["sex"]]}, "no predictor"),
        ({"at": {"sex": []}}, "one or more values"),
        ({"at": {"flipper_length_mm": range(1, 999)}}, "over 2,000"),
        ({"level": 95}, "between 0 and 1"),
    ],
)
def test_bad_requests(options, message):
    with pytest.raises(ll.DataError, match=message):
        ll.pairwise(FIT, **{"group": "species"} | options)


@pytest.mark.parametrize("test", [ll.tukey, ll.one_way_anova, ll.t_test])
@pytest.mark.parametrize(
    ("terms", "row", "p"),
    [
        ("supp*C(dose)", "VC − OJ", 0.000231183),  # summary(aov(len ~ supp * factor(dose)))
        ("dose + supp", "VC − OJ", 0.001300662),  # summary(lm(len ~ dose + supp))
        ("dose + `cage no`", "2.0 − 0.5", None),
    ],
)
def test_extra_terms_get_advice_that_keeps_them(test, terms, row, p):
    data = TEETH.assign(**{"cage no": np.arange(60) % 7})
    with pytest.raises(ll.DataError) as refusal:
        test(f"len ~ {terms}", data)
    pattern = r"with (fit = .*), then use (ll.anova.fit.) .* and (ll.pairwise.*\))"
    fitting, anova, comparing = re.search(pattern, str(refusal.value)).groups()
    names = {"ll": ll, "data": data}
    exec(f"{fitting}; {anova}; pairs = {comparing}", names)
    assert len(names["fit"].sample.design.formula.factors) == 2 and row in names["pairs"].index
    assert p is None or names["pairs"]["p_value"][row] == approx(p, rel=1e-5)


def test_the_advice_for_pairs_keeps_them_together():
    with pytest.raises(ll.DataError, match="data, cluster='Subject'"):
        ll.t_test("distance ~ age + Sex", ll.load("orthodont"), pair_by="Subject")


@pytest.mark.parametrize(("supp", "dose"), list(product(["OJ", "VC"], [0.5, 1.0, 2.0])))
def test_an_empty_cell_is_named(supp, dose):
    data = TEETH.assign(len=TEETH["len"].mask((TEETH["supp"] == supp) & (TEETH["dose"] == dose)))
    with pytest.raises(ll.DataError, match=rf"has supp = {supp} and C\(dose\) = {dose},"):
        ll.ols("len ~ supp * C(dose)", data)


def test_holm_agrees_with_statsmodels():
    p = np.random.default_rng(2).uniform(size=30).round(2) ** 3
    assert holm(p) == approx(multipletests(p, method="holm")[1])


@pytest.mark.parametrize(
    ("m", "df"), [(3, 1), (60, 1.5), (4, 5.5), (10, 30), (60, 900), (5, np.inf)]
)
def test_the_studentised_range_agrees_with_scipy(m, df):
    for t in [0.3, 3, critical := tukey_critical(0.99, m, df)]:
        assert tukey_p_value(t, m, df) == approx(stats.studentized_range.sf(2**0.5 * t, m, df))
    assert tukey_p_value(critical, m, df) == approx(0.01)


@pytest.mark.parametrize("df", [1, 2.5, 40, 1e7, np.inf])
def test_the_range_of_two_means_is_t_far_into_the_tail(df):
    for t in [0, 1, 8, 30]:
        assert tukey_p_value(t, 2, df) == approx(2 * stats.t.sf(t, df), rel=1e-9, abs=0)


@pytest.mark.parametrize("log", ["log", "np.log", "log2", "log10"])
def test_a_log_outcome_gives_geometric_means_and_their_ratios(log):
    data = pd.DataFrame({"y": [1, 4, 16, 2, 18, 48], "g": list("aaabbb")})  # products: 4³ and 12³
    fit = ll.ols(f"{log}(y) ~ g", data)
    means, pairs = ll.adjusted_means(fit, "g"), ll.pairwise(fit, "g")
    assert list(means["geometric"]) == pytest.approx([4, 12])
    limits = np.exp(smf.ols("np.log(y) ~ g", data).fit().conf_int().iloc[1])
    assert list(pairs[["ratio", "ratio_low", "ratio_high"]].iloc[0]) == pytest.approx([3, *limits])
    for table in (means, pairs, ll.paper_table(pairs)):
        assert f"log scale, in units of {log}(y)" in " ".join(repr(table).split())


@pytest.mark.parametrize("outcome", ["y", "sqrt(y)", "I(log(y) + 1)"])
def test_other_outcomes_get_no_ratios(outcome):
    fit = ll.ols(f"{outcome} ~ g", {"y": [1, 4, 16, 2, 18, 48], "g": list("aaabbb")})
    assert "ratio" not in ll.pairwise(fit, "g")
