"""The table of one regression, or of several side by side."""

from collections.abc import Mapping

from lecturelib.foundations.display import Table
from lecturelib.foundations.errors import DataError
from lecturelib.model.interface import Model
from lecturelib.model.mixed.fit import MixedFit
from lecturelib.model.mixed.variances import in_words
from lecturelib.model.tables import coding_notes, product_notes
from lecturelib.reporting.models import (
    Models,
    checked_labels,
    coefficient_names,
    named_fits,
    reported,
)
from lecturelib.reporting.writing.columns import estimate_columns, row_texts
from lecturelib.reporting.writing.markup import Italic, Phrase, capitalised, joined
from lecturelib.reporting.writing.paper_table import PaperTable, Row
from lecturelib.reporting.writing.phrases import FIGURES, figure_texts, of_model

UNDEFINED = "A coefficient without an interval has no robust standard error."


def regression_table(
    models: Models, *, labels: Mapping[str, str] | None = None, level: float = 0.95
) -> PaperTable:
    """A table for a report, with `to_html()` (for Word), `to_markdown()` and `to_latex()`.

    Parameters
    ----------
    models
        One fit, which gets b, SE, the interval, t and p. Or several, in a list or in a dict by
        name, which each get a column of estimates and intervals. Logistic and Poisson fits show
        their ratios, without the intercept.
    labels
        Words to print in place of the names of coefficients or of the outcome.
    level
        The confidence level.

    Examples
    --------
    >>> from lecturelib import load, ols
    >>> regression_table(ols("vitd ~ bmi", load("vitamin_d")), labels={"bmi": "BMI"})
    Predictor       b     SE           95% CI      t       p
    Intercept  111.05  18.40  [73.83, 148.27]   6.04  < .001
    BMI         −2.39   0.69   [−3.79, −1.00]  −3.47    .001
    Note. N = 41, R² = .24, adjusted R² = .22, F(1, 39) = 12.02, p = .001. Outcome: vitd. CI
    = confidence interval.
    """
    fits = named_fits(models)
    outcomes = [fit.sample.outcome for fit in fits.values()]
    words = checked_labels(labels, [*coefficient_names(fits), *outcomes])
    notes = _notes(fits, words)
    if len(fits) == 1:
        return _one_model(next(iter(fits.values())), words, level, notes)
    return _side_by_side(fits, words, level, notes)


def _one_model(fit: Model, words: dict[str, str], level: float, notes: str) -> PaperTable:
    table, scale = reported(fit, level), fit.scale
    columns = estimate_columns(table, Italic(scale.symbol or "b"), level)
    rows: list[Row] = list(zip(["Predictor", *table.index.map(words)], *columns, strict=True))
    key = f"{scale.symbol} = {scale.ratio}; CI" if scale.ratio else "CI"
    return PaperTable(rows, [*_figures(fit), f". {notes} {key} = confidence interval."])


def _side_by_side(
    fits: dict[str, Model], words: dict[str, str], level: float, notes: str
) -> PaperTable:
    estimates = [_with_intervals(reported(fit, level)) for fit in fits.values()]
    rows: list[Row] = [["Predictor", *fits]]
    for name in coefficient_names(fits):
        rows.append([words[name], *(each.get(name, "") for each in estimates)])
    figures = [figure_texts(fit) for fit in fits.values()]
    foot: list[Row] = [[Italic("N"), *(f"{fit.n:,}" for fit in fits.values())]]
    for key in dict.fromkeys(key for each in figures for key in each):
        foot.append([capitalised(FIGURES[key][0]), *(each.get(key, "") for each in figures)])
    ratio = next(iter(fits.values())).scale.ratio
    estimate = f"the {ratio}" if ratio else "a coefficient"
    legend = f"Each cell holds {estimate} and its {100 * level:g}% confidence interval. {notes}"
    return PaperTable(rows + foot, legend, len(foot))


def _with_intervals(table: Table) -> dict[str, str]:
    """Each estimate and its interval in one cell."""
    texts = {name: row_texts(row) for name, row in table.iterrows()}
    return {str(name): f"{b} {ci}".strip() for name, (b, *_, ci) in texts.items()}


def _figures(fit: Model) -> Phrase:
    size = [Italic("N"), f" = {fit.n:,}"]
    try:
        return [*size, ", ", *joined(", ", of_model(fit))]
    except DataError:  # no predictors, or too few clusters for an overall F
        return size


def _notes(fits: dict[str, Model], words: dict[str, str]) -> str:
    """What is true of every model is said once; the rest follows the model's name."""
    own = {name: _notes_of(fit, words) for name, fit in fits.items()}
    first, *others = own.values()
    shared = [note for note in first if all(note in notes for notes in others)]
    rest = {name: [note for note in notes if note not in shared] for name, notes in own.items()}
    return " ".join(
        shared + [f"{name}: {' '.join(notes)}" for name, notes in rest.items() if notes]
    )


def _notes_of(fit: Model, words: dict[str, str]) -> list[str]:
    notes = [f"Outcome: {words[fit.sample.outcome]}.", *coding_notes(fit.sample.design)]
    if "r_squared" in fit.figures() and not fit.has_constant:
        notes.append("No intercept, so R² is uncentred.")
    if isinstance(fit, MixedFit):
        notes.append(in_words(fit))
    notes += product_notes(fit) + fit.conventions()
    if fit.coefficients["std_error"].isna().any():
        notes.append(UNDEFINED)
    return notes
