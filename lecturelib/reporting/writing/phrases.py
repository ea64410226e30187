"""What APA style reports of each kind of result, as phrases to be joined by commas."""

from collections.abc import Callable, Sequence
from math import isinf

from lecturelib.foundations.errors import DataError, listing, require_choice
from lecturelib.model.distributions import t_or_z
from lecturelib.model.interface import Model
from lecturelib.model.linear.fit import Fit
from lecturelib.reporting.writing.markup import Italic, Phrase, Subscript
from lecturelib.reporting.writing.rounding import (
    bounded,
    degrees,
    estimate_texts,
    fixed,
    p_text,
    ratio_texts,
)
from lecturelib.statistics.autocorrelation import DurbinWatson
from lecturelib.statistics.correlation.result import CI_METHODS, Correlation
from lecturelib.statistics.hypotheses import contrast_test
from lecturelib.statistics.nested import VarianceTest, overall_test
from lecturelib.statistics.resampling.permutation import PermutationTest
from lecturelib.statistics.residual_tests import JarqueBera
from lecturelib.statistics.results import ChiSquaredTest, FTest, JointTest, TTest
from lecturelib.statistics.validation.risks import Roc

CORRELATION_SYMBOLS: dict[str, Phrase] = {
    "pearson": [Italic("r")],
    "spearman": [Italic("r"), Subscript("s")],
    "kendall": ["τ", Subscript("b")],
}
FIGURES: dict[str, tuple[Phrase, Callable[[float], str]]] = {
    "r_squared": ([Italic("R"), "²"], bounded),
    "adj_r_squared": (["adjusted ", Italic("R"), "²"], bounded),
    "deviance": (["deviance"], fixed),
    "icc": (["ICC"], bounded),
    "dispersion": (["dispersion"], fixed),
}
P_METHODS = {"exact": "exact ", "shuffled": "permutation "}


def of_t_test(test: TTest) -> list[Phrase]:
    """A mean, difference or contrast with its interval, then its test, then Cohen's d."""
    if test.effect_size is None:
        return _estimate_and_t(["estimate"], test)
    return [*_estimate_and_t([test.label], test), _equals("d", fixed(test.effect_size))]


def of_coefficient(fit: Model, name: str) -> list[Phrase]:
    """One coefficient with its standard error, its 95% interval and its test against zero."""
    if len(own := fit.sample.terms.get(str(name), [])) > 1:
        raise DataError(
            f"'{name}' has several coefficients: {listing(fit.sample.names[j] for j in own)}. Name "
            f"one, or report the whole term with ll.apa(ll.anova(fit), {name!r})."
        )
    require_choice("coefficient", name, fit.sample.names)
    return _estimate_and_t([Italic("b")], contrast_test(fit, name), _robust(fit))


def of_f_test(test: FTest) -> list[Phrase]:
    """F with both its degrees of freedom, and η² after a one-way ANOVA or ΔR² after `compare`."""
    effect = [] if test.effect_size is None else [[f"η² = {bounded(test.effect_size)}"]]
    if test.r_squared_change is not None:
        effect.append(["Δ", Italic("R"), f"² = {bounded(test.r_squared_change)}"])
    return [_f(test), p_phrase(test.p_value), *effect]


def of_model(fit: Model) -> list[Phrase]:
    """The figures of the whole model, such as R², and its overall test."""
    statistic, *rest = of_joint_test(overall_test(fit))
    names = {key: name for key, (name, _) in FIGURES.items()}
    if not fit.has_constant:
        names["r_squared"] = ["uncentred ", *names["r_squared"]]
    figures = [[*names[key], f" = {text}"] for key, text in figure_texts(fit).items()]
    return [*figures, [_robust(fit), *statistic], *rest]


def figure_texts(fit: Model) -> dict[str, str]:
    """The rounded value of each figure of the whole model."""
    return {key: FIGURES[key][1](value) for key, value in fit.figures().items()}


def of_joint_test(test: JointTest) -> list[Phrase]:
    """F or χ², as the test has it."""
    return of_f_test(test) if isinstance(test, FTest) else of_chi_squared_test(test)


def of_correlation(result: Correlation) -> list[Phrase]:
    """The coefficient, its interval if it has one, and p. Kendall's has N in place of df."""
    symbol = ["partial " if result.adjusted_for else "", *CORRELATION_SYMBOLS[result.method]]
    df = "" if result.df is None else f"({result.df})"
    phrases: list[Phrase] = [[*symbol, f"{df} = {bounded(result.estimate)}"]]
    if result.df is None:
        phrases.append(_equals("N", f"{result.n:,}"))
    if not result.why_no_interval():
        ci = _bounded_interval(result)
        usual = result.ci_method == "fisher"  # what a reader assumes of Pearson's r
        phrases.append([ci if usual else f"{ci} ({CI_METHODS[result.ci_method]})"])
    return [*phrases, p_phrase(result.p_value, P_METHODS.get(result.p_method, ""))]


def of_permutation_test(test: PermutationTest) -> list[Phrase]:
    """F, with a p-value that says where it came from."""
    return [_f(test), p_phrase(test.p_value, P_METHODS["shuffled"])]


def of_chi_squared_test(test: ChiSquaredTest) -> list[Phrase]:
    """χ² and p, after the two measures of shape if it is the Jarque–Bera test."""
    shape: list[Phrase] = []
    if isinstance(test, JarqueBera):
        shape = [[f"skewness = {fixed(test.skewness)}"], [f"kurtosis = {fixed(test.kurtosis)}"]]
    p = p_phrase(test.p_value, "mixture " if isinstance(test, VarianceTest) else "")
    return [*shape, [f"χ²({test.df}) = {fixed(test.statistic)}"], p]


def of_durbin_watson(test: DurbinWatson) -> list[Phrase]:
    """The statistic is named in full, since d alone is Cohen's."""
    return [["Durbin–Watson ", *_equals("d", fixed(test.statistic))], p_phrase(test.p_value)]


def of_roc(result: Roc) -> list[Phrase]:
    """The area. That of the fit's own rows is called apparent, and has no interval."""
    area = [f"{'' if result.is_new else 'apparent '}AUC = {bounded(result.area)}"]
    return [area] if result.why_no_interval() else [area, [_bounded_interval(result)]]


def estimate_phrases(
    name: Phrase, texts: Sequence[str], level: float, kind: str = ""
) -> list[Phrase]:
    """An estimate, its standard error if it has one, and its interval. `kind` may be "robust "."""
    estimate, *error, limits = texts
    errors = [[kind, *_equals("SE", text)] for text in error]
    return [[*name, f" = {estimate}"], *errors, [f"{100 * level:g}% CI {limits}"]]


def p_phrase(p_value: float, kind: str = "") -> Phrase:
    """The p-value. `kind` may be "exact ", for example."""
    return [kind, Italic("p"), f" {p_text(p_value)}"]


def _estimate_and_t(name: Phrase, test: TTest, kind: str = "") -> list[Phrase]:
    value = test.converted
    if value and not test.value:
        name = [Italic(value.name) if value.is_ratio else value.name]
        shown = estimate_phrases(name, ratio_texts(value.estimate, *value.ci), test.level)
        if not value.is_ratio:
            return shown  # nobody asks whether a probability is a half, or a rate 1
    else:
        texts = estimate_texts(test.estimate, test.std_error, *test.ci)
        shown = estimate_phrases(name, texts, test.level, kind)
        if test.link:
            shown[0] = [*shown[0], f" in {test.link}"]
    against = f" against {test.value:.15g}".replace("-", "−") if test.value else ""
    df = "" if isinf(test.df) else f"({degrees(test.df)})"
    statistic = [Italic(t_or_z(test.df)), f"{df} = {fixed(test.statistic)}{against}"]
    return [*shown, statistic, p_phrase(test.p_value)]


def _bounded_interval(result: Correlation | Roc) -> str:
    return f"{100 * result.level:g}% CI [{', '.join(map(bounded, result.ci))}]"


def _f(test: FTest | PermutationTest) -> Phrase:
    return [Italic("F"), f"({test.df[0]}, {degrees(test.df[1])}) = {fixed(test.statistic)}"]


def _equals(symbol: str, text: str) -> Phrase:
    return [Italic(symbol), f" = {text}"]


def _robust(fit: Model) -> str:
    return "robust " if isinstance(fit, Fit) and fit.errors != "classical" else ""
