"""APA phrases for adjusted risks and for the area under an ROC curve."""

from lecturelib.foundations.errors import DataError, require_choice
from lecturelib.reporting.writing.markup import Phrase
from lecturelib.reporting.writing.rounding import bounded, fixed, ratio_texts
from lecturelib.statistics.comparisons.risks import AdjustedRisks
from lecturelib.statistics.validation.risks import Roc


def of_risks(result: AdjustedRisks, name: str | None) -> list[Phrase]:
    """One group against the reference: both risks, their difference and their ratio."""
    others = result.labels[1:]
    if name is None and len(others) > 1:
        raise DataError(f"Say which group to report, as in ll.apa(result, {others[-1]!r}).")
    name = others[0] if name is None else name
    require_choice("group", name, others)
    j, percent = others.index(name), f"{100 * result.level:g}% CI"
    risks = 100 * result.risks["estimate"].to_numpy()[[j + 1, 0]]
    difference, _, low, high = 100 * result.differences.iloc[j]
    ratio, _, *limits = result.ratios.iloc[j]
    digits = 1
    while min(*risks, high - low) < 10 ** (1 - digits):  # two digits of the smallest
        digits += 1
    ratio_text, ratio_limits = ratio_texts(ratio, *limits)
    return [
        [f"adjusted risk = {fixed(risks[0], digits)}% against {fixed(risks[1], digits)}%"],
        [f"difference = {fixed(difference, digits)} percentage points"],
        [f"{percent} [{fixed(low, digits)}, {fixed(high, digits)}]"],
        [f"risk ratio = {ratio_text}"],
        [f"{percent} {ratio_limits}"],
    ]


def of_roc(result: Roc) -> list[Phrase]:
    """The area. That of the fit's own rows is called apparent, and has no interval."""
    phrases: list[Phrase] = [
        [f"{'' if result.is_new else 'apparent '}AUC = {bounded(result.area)}"]
    ]
    if not result.why_no_interval():
        phrases.append([f"{100 * result.level:g}% CI [{', '.join(map(bounded, result.ci))}]"])
    return phrases
