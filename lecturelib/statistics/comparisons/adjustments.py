"""p-values and critical values that allow for a whole family of comparisons.

Tukey's need the largest |t| among all pairs of m equal means. √2 times that t is the studentised
range. SciPy has it, but takes seconds for a table and loses small p-values, so its double integral
is summed here on a fixed grid.
"""

from math import ceil, isinf

import numpy as np
from scipy import special

from lecturelib.foundations.columns import Array
from lecturelib.model.distributions import t_critical, t_p_value

METHODS = ["tukey", "holm", "bonferroni", "none"]
DEPTH = 45  # the grid leaves out densities below exp(-DEPTH) of the highest
Z_STEP = 0.25
Z_GRID = np.arange(-8, 8 + Z_STEP, Z_STEP)


def bonferroni(p: Array) -> Array:
    """Each p-value times the number of tests.

    >>> bonferroni(np.array([0.04, 0.01, 0.5]))
    array([0.12, 0.03, 1.  ])
    """
    return np.minimum(len(p) * p, 1)


def holm(p: Array) -> Array:
    """The smallest of q p-values times q, the next times q - 1, and so on.

    >>> holm(np.array([0.04, 0.01, 0.03]))
    array([0.06, 0.03, 0.06])
    """
    order = np.argsort(p)
    products = np.arange(len(p), 0, -1) * p[order]
    adjusted = np.empty(len(p))
    adjusted[order] = np.maximum.accumulate(products)  # they never fall
    return np.minimum(adjusted, 1)


def adjust_tests(
    method: str, t: Array, df: Array, level: float, m: int, sets: int
) -> tuple[Array, Array]:
    """The p-value and the critical t of each comparison, within `sets` sets of m groups."""
    p = t_p_value(t, df)
    if method == "none":
        return p, t_critical(level, df)
    if method == "tukey":
        return _tukey(t, df, level, m, sets)
    critical = t_critical(1 - (1 - level) / len(t), df)  # Holm's steps give no intervals
    return holm(p) if method == "holm" else bonferroni(p), critical


def _tukey(t: Array, df: Array, level: float, m: int, sets: int) -> tuple[Array, Array]:
    """Tukey's method within each set of groups, and Bonferroni's across the sets."""
    p = np.array([tukey_p_value(each, m, own_df) for each, own_df in zip(t, df, strict=True)])
    distinct, position = np.unique(df, return_inverse=True)
    critical = [tukey_critical(1 - (1 - level) / sets, m, each) for each in distinct]
    return np.minimum(sets * p, 1), np.array(critical)[position]


def tukey_p_value(t: float, m: int, df: float) -> float:
    """The chance that the largest of the pairs' t statistics lies beyond -|t| or |t|.

    >>> round(tukey_p_value(2.5, m=3, df=20), 4)
    0.0531
    """
    if np.isnan(t + df):
        return np.nan
    s, weights = _ratios_to_sigma(t, df)
    return min(float(weights @ _range_tail(np.sqrt(2) * abs(t) * s, m)), 1.0)


def tukey_critical(level: float, m: int, df: float) -> float:
    """The value that the largest |t| stays below with the given probability.

    >>> round(tukey_critical(0.95, m=3, df=20), 3)
    2.53
    """
    from scipy.optimize import brentq  # imported late: it is slow to load

    if np.isnan(df):
        return np.nan
    beyond = 2 * t_critical(1 - (1 - level) / m**2, df)  # well above Bonferroni's value
    return float(brentq(lambda t: tukey_p_value(t, m, df) - (1 - level), 0, beyond))


def _range_tail(w: Array, m: int) -> Array:
    """The chance that m standard normal values span more than w.

    The largest is z, and of the m - 1 values below it, at least one is below z - w too.
    """
    z = w[:, None] / 2 + Z_GRID
    below = special.ndtr(z)
    largest_is_z = m * np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi) * below ** (m - 1)
    with np.errstate(divide="ignore"):
        share = np.minimum(special.ndtr(z - w[:, None]) / below, 1)
        one_is_far = -np.expm1((m - 1) * np.log1p(-share))
    return np.asarray(Z_STEP * np.sum(largest_is_z * one_is_far, axis=1))


def _ratios_to_sigma(t: float, df: float) -> tuple[Array, Array]:
    """Values of s/σ and their probabilities, placed where they matter for this t."""
    if isinf(df):
        return np.ones(1), np.ones(1)

    def density(log_s: Array) -> Array:
        return np.exp(df * (log_s - np.expm1(2 * log_s) / 2))

    high = np.sqrt(DEPTH / df)
    low = -high - DEPTH / df
    centred = np.linspace(low, high, max(40, ceil((high - low) / 0.08)))
    log_s = centred - np.log1p(t**2 / df) / 2  # a large t mostly comes from a small s
    return np.exp(log_s), density(log_s) / density(centred).sum()
