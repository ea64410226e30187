"""Dates, untidy labels and polars frames in a model."""

import pandas as pd
import pytest

import lecturelib as ll

Y = [3, 5, 4, 8, 9, 13]
DAYS = pd.to_datetime(["2024-01-31", "2024-02-01", "2024-03-01"] * 2)


@pytest.mark.parametrize("days", [DAYS, DAYS.date, DAYS.tz_localize("UTC"), DAYS.to_period("D")])
def test_dates_name_groups_only_when_asked_to(days):
    data = pd.DataFrame({"y": Y, "day": days})
    fit = ll.ols("y ~ C(day)", data)
    assert fit.coefficients["estimate"].to_dict() == pytest.approx(
        {"Intercept": 5.5, "C(day)[T.2024-02-01]": 1.5, "C(day)[T.2024-03-01]": 3}
    )
    assert list(fit.predict(data[1:3])["fitted"]) == pytest.approx([7, 8.5])
    for formula in ["y ~ day", "day ~ y", "y ~ log(day)"]:
        with pytest.raises(ll.DataError, match=r"dates or times.*C\(day\)"):
            ll.ols(formula, data)


@pytest.mark.parametrize(
    "use",
    [
        lambda data: ll.ols("y ~ g", data),
        lambda data: ll.ols("y ~ C(g)", data),
        lambda data: ll.ols("y ~ 1", data, cluster="g"),
        lambda data: ll.tukey("y ~ g", data),
    ],
)
def test_labels_that_differ_only_in_case_must_be_declared(use):
    data = pd.DataFrame({"y": Y, "g": ["No", "no", "yes"] * 2})
    with pytest.raises(ll.DataError, match=r"both 'No' and 'no'.*astype\('category'\)"):
        use(data)
    assert ll.ols("y ~ g", data.astype({"g": "category"})).df_residual == 3


def test_a_polars_frame_gives_the_same_fit():
    pl = pytest.importorskip("polars")
    groups = pl.Series(list("babaab"), dtype=pl.Enum(["b", "a"]))
    data = pl.DataFrame({"y": Y, "x": [1, 2, None, 4, 5, 6], "g": groups})
    assert ll.ols("y ~ x", data).coefficients["estimate"]["x"] == pytest.approx(78 / 43)
    assert ll.ols("y ~ g", data).coefficients["estimate"]["g[T.a]"] == pytest.approx(2 / 3)
    assert ll.correlation(data["x"], data["y"]).n == 5
    with pytest.raises(ll.DataError, match="not polars.LazyFrame"):
        ll.ols("y ~ x", data.lazy())


def test_a_column_named_by_a_number_is_found_by_that_number():
    data = pd.DataFrame({4: [1.0, 2.0, 6.0, 7.0], 5: ["a", "a", "b", "b"]})
    table = ll.baseline_table(data, by=5, columns=[4])
    assert "1.5" in str(table) and "6.5" in str(table)
