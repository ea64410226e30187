"""A result's numbers as APA style (7th edition) writes them in a sentence."""

from collections.abc import Callable
from typing import Any

from lecturelib.foundations.display import Table
from lecturelib.foundations.errors import DataError
from lecturelib.model.interface import Model
from lecturelib.reporting.writing import phrases, table_rows
from lecturelib.reporting.writing.baseline_table import BaselineTable
from lecturelib.reporting.writing.markup import HTML, NO_MATHS, PLAIN, Phrase, joined
from lecturelib.statistics.autocorrelation import DurbinWatson
from lecturelib.statistics.comparisons.risks import AdjustedRisks
from lecturelib.statistics.correlation.matrix import CorrelationMatrix
from lecturelib.statistics.correlation.result import Correlation
from lecturelib.statistics.resampling.bootstrap import Bootstrap
from lecturelib.statistics.resampling.permutation import PermutationTest
from lecturelib.statistics.results import ChiSquaredTest, FTest, TTest
from lecturelib.statistics.validation.risks import Roc

WRITERS: dict[type, Callable[[Any], list[Phrase]]] = {
    Model: phrases.of_model,
    TTest: phrases.of_t_test,
    FTest: phrases.of_f_test,
    Correlation: phrases.of_correlation,
    PermutationTest: phrases.of_permutation_test,
    ChiSquaredTest: phrases.of_chi_squared_test,
    Roc: phrases.of_roc,
    DurbinWatson: phrases.of_durbin_watson,
}


class Statement(str):
    """Plain text, which Jupyter shows with its symbols in italics, ready to copy."""

    phrase: Phrase

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return f'<p class="{NO_MATHS}">{HTML.write(self.phrase)}</p>'


def apa(result: Any, name: str | None = None) -> str:
    """The numbers of a result in APA style, to go into a sentence of your own.

    Parameters
    ----------
    result
        A fit, a correlation, any test, a bootstrap, or the table that `anova`, `adjusted_means`,
        `pairwise`, `tukey`, `simple_slopes` or `baseline_table` returns.
    name
        The coefficient or row to report. Without it, a fit is reported as a whole.

    Examples
    --------
    >>> from lecturelib import load, ols
    >>> fit = ols("vitd ~ bmi", load("vitamin_d"))
    >>> apa(fit, "bmi")
    b = −2.39, SE = 0.69, 95% CI [−3.79, −1.00], t(39) = −3.47, p = .001
    >>> apa(fit)
    R² = .24, adjusted R² = .22, F(1, 39) = 12.02, p = .001
    """
    phrase = joined(", ", _phrases(result, name))
    statement = Statement(PLAIN.write(phrase))
    statement.phrase = phrase
    return statement


def _phrases(result: Any, name: str | None) -> list[Phrase]:
    if isinstance(result, Table):
        return table_rows.of_table(result, name)
    if isinstance(result, BaselineTable):
        return [result._sentences[table_rows.row_label(list(result._sentences), name)]]
    if isinstance(result, CorrelationMatrix):
        raise DataError(f"Report one pair at a time: ll.apa(result.pair{result.names[:2]}).")
    if isinstance(result, AdjustedRisks):
        return table_rows.of_risks(result, name)
    if isinstance(result, Bootstrap):
        return table_rows.of_bootstrap(result, name)
    if isinstance(result, Model) and name is not None:
        return phrases.of_coefficient(result, name)
    writer = next((WRITERS[kind] for kind in WRITERS if isinstance(result, kind)), None)
    if writer is None:
        raise DataError(
            f"ll.apa cannot report this {type(result).__name__}. Give it one fit, test or "
            "correlation from lecturelib, or a whole table and the name of a row."
        )
    if name is not None:
        raise DataError(f"This result is a single test, so leave out {name!r}.")
    return writer(result)
