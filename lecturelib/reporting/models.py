"""The fits that a table or plot sets side by side, and the words for their coefficients."""

from collections.abc import Mapping, Sequence

from lecturelib.foundations.display import Table
from lecturelib.foundations.errors import DataError, require_choice
from lecturelib.model.interface import Model
from lecturelib.model.tables import ratio_table
from lecturelib.statistics.model_choice import labelled_fits

Models = Model | Sequence[Model] | Mapping[str, Model]


def named_fits(models: Models) -> dict[str, Model]:
    """Fits by name, each with scatter to test against. Those of a list are Model 1, 2, ..."""
    names, fits = labelled_fits([models] if isinstance(models, Model) else models)
    if not isinstance(models, Mapping):
        names = [f"Model {i}" for i in range(1, len(fits) + 1)]
    for fit in fits:
        fit.require_tests()
        if fit.scale != fits[0].scale:
            raise DataError(
                f"A {fits[0].family} fit and a {fit.family} fit have their estimates on different "
                "scales. Show them separately."
            )
    return dict(zip(map(str, names), fits, strict=True))


def reported(fit: Model, level: float = 0.95) -> Table:
    """The coefficients as a paper shows them: as ratios, if the model has a log scale."""
    return ratio_table(fit, level) if fit.scale.ratio else fit.coefficients_at(level)


def coefficient_names(fits: Mapping[str, Model]) -> list[str]:
    """Every coefficient that is reported of the fits, in order of first appearance."""
    return list(dict.fromkeys(name for fit in fits.values() for name in reported(fit).index))


def checked_labels(labels: Mapping[str, str] | None, names: Sequence[str]) -> dict[str, str]:
    """A label for each name: the user's, or else the name itself."""
    labels = {} if labels is None else labels
    if not isinstance(labels, Mapping):
        raise DataError("Give the labels as a dict, such as {'bmi': 'BMI (kg/m²)'}.")
    for name in labels:
        require_choice("name", name, list(dict.fromkeys(names)))
    return {name: str(labels.get(name, name)) for name in names}
