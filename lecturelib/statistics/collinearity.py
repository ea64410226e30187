"""How much the overlap among predictors costs each coefficient in precision."""

import numpy as np
import pandas as pd

from lecturelib.foundations.display import Table
from lecturelib.foundations.errors import DataError
from lecturelib.model.linear.fit import Fit, require_fit

NOTE = (
    "r_squared: how well the other columns predict this one. vif = 1/(1 − r_squared). "
    "se_factor = √vif: how many times larger that makes the classical standard error."
)


def vif(fit: Fit) -> Table:
    """A row per column of X but the intercept: r_squared, vif and se_factor.

    A VIF is the slope's variance, σ²[(X′X)⁻¹]ⱼⱼ, over σ²/Sⱼⱼ, its variance with no overlap.
    Indicators of one factor, powers and products overlap by construction, so their VIFs change
    with the reference level and with centring, although the model does not.
    """
    instead = "To see how its predictors overlap, fit them by ll.ols to any numeric outcome."
    solution = require_fit(fit, "vif", instead).solution
    slopes = ~fit.sample.intercept
    if slopes.all():
        raise DataError(
            "Variance inflation factors need a model with an intercept. Remove '- 1' from the "
            "formula, or give X a column of ones."
        )
    if not slopes.any():
        raise DataError("The model has no predictors, so none can overlap.")
    s_jj = np.sum(solution.R**2, axis=0)  # R's columns are as long as those of the centred X
    inverse_jj = np.sum(solution.R_inverse**2, axis=1)
    factors = (inverse_jj * s_jj)[slopes].round(12)  # no overlap is exactly 1
    columns = {"r_squared": 1 - 1 / factors, "vif": factors, "se_factor": np.sqrt(factors)}
    frame = pd.DataFrame(columns, pd.Index(fit.sample.names)[slopes])
    return Table.of(frame, "Variance inflation factors", [NOTE, *fit.conventions()])
