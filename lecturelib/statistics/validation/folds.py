"""Cross-validation: deal the rows into folds, and predict each fold from all the others."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from lecturelib.foundations.columns import Array, left_out_note, require_frame
from lecturelib.foundations.display import Result, Table
from lecturelib.foundations.errors import DataError, row_listing
from lecturelib.foundations.progress import progress
from lecturelib.model.data.sample import CLUSTER, read_row_options
from lecturelib.model.glm.fit import GeneralisedFit
from lecturelib.model.interface import Model
from lecturelib.statistics.arguments import generator, one_count
from lecturelib.statistics.validation import procedure as checked

USUAL_FOLDS, MOST_FOLDS = 10, 10_000


def prediction_error(fit: Model, linear: Array) -> float:
    """How badly values of Xb predict the fit's rows: the RMSE, or else the mean deviance."""
    y = fit.sample.y
    if isinstance(fit, GeneralisedFit):
        return float(np.mean(fit.sample.w * fit.distribution.deviances(y, linear)))
    return float(np.sqrt(np.mean((y - linear) ** 2)))


@dataclass(frozen=True, repr=False, eq=False)
class CrossValidation(Result):
    """What `cross_validate` returns. `fit` is the model built from all rows: the one to use."""

    fit: Model
    formulas: tuple[str, ...]
    notes: tuple[str, ...]
    _folds: Array
    _held_out: Array  # Xb, from the other folds
    _no_predictors: Array  # the same for their mean alone

    @property
    def error(self) -> float:
        """The RMSE in held-out rows; after `logistic` or `poisson`, their mean deviance."""
        return prediction_error(self.fit, self._held_out)

    @property
    def predictions(self) -> pd.DataFrame:
        """A row per case: fold, observed, and predicted from the other folds."""
        predicted = self.fit.inverse_link(self._held_out)
        columns = {"fold": self._folds + 1, "observed": self.fit.sample.y, "predicted": predicted}
        return pd.DataFrame(columns, self.fit.sample.rows, copy=True)

    def summary(self) -> Table:
        """The error in held-out rows, beside that of the fit itself and that of a plain mean."""
        fit = self.fit
        errors = {
            "held-out rows": self.error,
            "rows in the fit": prediction_error(fit, fit.linear_predictor(fit.sample.X)),
            "held-out rows, no predictors": prediction_error(fit, self._no_predictors),
        }
        if isinstance(fit, GeneralisedFit):
            measure, rule = "mean_deviance", "The deviance per row. Smaller is better."
        else:
            measure, rule = "rmse", f"In the units of {fit.sample.outcome}, with no weights."
        frame = pd.DataFrame({measure: errors})
        notes = [rule, *self.notes]
        if (same := self.formulas.count(fit.formula)) < len(self.formulas):
            notes.append(
                "The title has the model chosen from all rows. Each fold chose afresh, and "
                f"{same} of the {len(self.formulas)} chose that one."
            )
        return Table.of(frame, f"Cross-validation: {fit.formula}", notes)


def deal(count: int, folds: int, rng: np.random.Generator) -> Array:
    """A fold for each of `count` rows or clusters, at random, with sizes as equal as possible."""
    return rng.permutation(np.arange(count) % folds)


def cross_validate(
    model: str | checked.Procedure,
    data: pd.DataFrame,
    *,
    folds: int | None = None,
    cluster: Any = None,
    seed: int = 0,
) -> CrossValidation:
    """Build the model again without each fold of the rows, and measure its misses in that fold.

    Knots, means, levels and any choice of terms are learnt from the other folds alone. A level
    that those lack is predicted as the average of their levels.

    Parameters
    ----------
    model
        A formula for `ols`, or a function from a DataFrame to any fit or to a search.
    folds
        From 2 to the number of rows or clusters, which leaves one out at a time. By default 10.
    cluster
        A column's name, or a label for each row. A cluster's rows stay in one fold. By default
        these are the fit's own clusters or groups, if it has any.
    seed
        The same seed deals the same rows into the same folds, whatever the model.

    Examples
    --------
    >>> from lecturelib import load, stepwise
    >>> search = lambda rows: stepwise("DEXfat ~ age + waistcirc + hipcirc", rows)
    >>> round(cross_validate(search, load("bodyfat_women")).error)
    4
    """
    procedure, data, rng = checked.read_procedure(model), require_frame(data), generator(seed)
    clusters = read_row_options(data, None, cluster).get(CLUSTER)
    data = data if data.index.is_unique else data.reset_index(drop=True)
    whole = checked.fit_by(procedure, data)
    checked.require_data_as_given(whole, data)
    checked.require_all_complete_rows(whole, data)
    used = data.index.get_indexer(whole.sample.rows)
    units, kind = _units(whole, None if clusters is None else clusters[used])
    count = int(units.max()) + 1
    folds = min(USUAL_FOLDS, count) if folds is None else folds
    folds = one_count(folds, f"With {count:,} {kind}, folds", 2, min(count, MOST_FOLDS))
    notes = [f"{count:,} {kind} in {folds} folds.", *left_out_note(len(data) - whole.n)]
    return _run(procedure, whole, data.iloc[used], deal(count, folds, rng)[units], notes)


def _units(whole: Model, clusters: Any) -> tuple[Any, str]:
    """The number of each row's cluster, or of the row itself."""
    clusters = whole.sample.clusters if clusters is None else clusters
    if clusters is None:
        return np.arange(whole.n), "rows"
    if clusters.isna().any():
        raise DataError(
            f"The cluster is missing in {row_listing(whole.sample.rows[clusters.isna()])}. "
            "Fill it in, or remove those rows."
        )
    if np.ptp(clusters.codes) == 0:
        raise DataError("All rows are in one cluster, so none can be held out.")
    return np.unique(clusters.codes, return_inverse=True)[1], "clusters"


def _run(
    procedure: checked.Procedure, whole: Model, data: pd.DataFrame, fold: Array, notes: list[str]
) -> CrossValidation:
    held_out, no_predictors = np.empty((2, whole.n))
    formulas, folds, y = [], int(fold.max()) + 1, whole.y
    unseen: Counter[str] = Counter()
    with progress("Folds", folds) as advance:
        for each in range(folds):
            out = fold == each
            try:
                fit = checked.fit_by(procedure, data[~out])
                checked.require_same_outcome(fit, whole, y)
                held_out[out], new_levels = checked.predict(fit, data[out])
            except DataError as error:
                raise DataError(
                    f"The model can be built from all rows, but fails when fold {each + 1} of "
                    f"{folds} is held out. {error}"
                ) from None
            no_predictors[out] = _mean_alone(fit)
            formulas.append(fit.formula)
            unseen.update(new_levels)
            advance(1)
    notes += [
        f"In {count:,} of the rows the level of {name} was absent from the other folds, so the "
        "average of their levels took its place."
        for name, count in unseen.items()
    ]
    return CrossValidation(whole, tuple(formulas), tuple(notes), fold, held_out, no_predictors)


def _mean_alone(fit: Model) -> float:
    """What the fit's rows would predict with no predictors, on the scale of Xb."""
    if isinstance(fit, GeneralisedFit):
        return float(fit.distribution.link(np.average(fit.sample.y, weights=fit.sample.w)))
    return float(fit.sample.y.mean())
