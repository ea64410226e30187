"""Robust standard errors and tests of a least-squares fit, worked out in terms of its Q."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from lecturelib.foundations.batches import row_blocks
from lecturelib.foundations.columns import Array
from lecturelib.model.covariance import cr1_scores, cr2_factors, hc3_scores
from lecturelib.model.influence import leverage
from lecturelib.model.interface import Joint
from lecturelib.model.linear.units import Units, rotate_clusters
from lecturelib.model.solver import Hypothesis

if TYPE_CHECKING:
    from lecturelib.model.linear.fit import Fit

VANISHING = 1e-8  # a robust standard error this far below the classical one is rounding error
OF_ROWS, OF_CLUSTERS = ["HC3", "HC3-plain"], ["CR2", "CR1"]
ENOUGH = 50  # Satterthwaite's df per coefficient tested, from which HC3's textbook test is sound


@dataclass(frozen=True, eq=False)
class Sandwich:
    """root @ root.T is the covariance of Q′y. A row of A stands for the combination a′Q′y.

    `df` is the textbook number. With `units`, a test that has fewer than `enough` of
    Satterthwaite's degrees of freedom takes those instead.
    """

    root: Array
    sigma: float
    note: str
    df: int
    units: Units | None = None
    enough: float = np.inf

    def std_errors(self, A: Array) -> Array:
        """The standard error of each combination; NaN where it is undefined."""
        se = np.linalg.norm(A @ self.root, axis=1)
        undefined = se < VANISHING * self.sigma * np.linalg.norm(A, axis=1)
        return np.where(undefined | self._rest_on_one(A), np.nan, se)

    def contrast_df(self, A: Array) -> float | Array:
        """The degrees of freedom of each combination."""
        if self.units is None:
            return self.df
        df = self.units.contrast_df(A)
        return np.where(df >= self.enough, self.df, df)

    def joint_test(self, hypothesis: Hypothesis) -> Joint:
        """Wald's F = d′V⁻¹d / q, for q departures d with covariance V; NaN if it is undefined."""
        (A, d), q = hypothesis, len(hypothesis.departures)
        undefined = Joint(np.nan, q, np.nan, hypothesis.sum_of_squares)
        axes, spreads, _ = np.linalg.svd(A @ self.root, full_matrices=False)
        if len(spreads) < q or spreads.min() < VANISHING * self.sigma or self._rest_on_one(A).any():
            return undefined
        f = float(np.sum((axes.T @ d / spreads) ** 2)) / q
        of_v = self.units.joint_df(A) if self.units else np.inf
        if of_v >= q * self.enough:
            return undefined._replace(f=f, df=self.df)
        df = of_v - q + 1  # Hotelling: an uncertain V inflates F, the more so for large q
        return undefined._replace(f=f * df / of_v, df=df) if df > 0 else undefined

    def _rest_on_one(self, A: Array) -> NDArray[np.bool_]:
        return self.units.rest_on_one(A) if self.units else np.zeros(len(A), bool)


def sandwich_of(fit: "Fit") -> Sandwich:
    """The fit's kind of robust covariance."""
    if fit.errors == "CR2":
        units, e = cr2_units(fit)
        scores = units.totals(units.Z, units.factors * e)
        note = f"Cluster-robust (CR2) standard errors from {len(scores)} clusters"
        note += ", with Satterthwaite's degrees of freedom."
        return Sandwich(_root(scores), fit.sigma, note, len(scores) - 1, units)
    Q, e, sigma = fit.q_matrix(), fit.weighted_residuals(), fit.sigma
    if fit.sample.clusters is not None:
        scores = cr1_scores(Q, e, fit.sample.clusters)
        m = len(scores)
        note = f"Cluster-robust (CR1) standard errors from {m} clusters, and tests on {m - 1} df."
        return Sandwich(_root(scores), sigma, note, m - 1)
    h = fit.leverages_below_one("HC3 errors")
    root, note = _root(hc3_scores(Q, e, h)), "HC3 robust standard errors"
    if fit.errors == "HC3-plain":
        return Sandwich(root, sigma, f"{note}.", fit.df_residual)
    note += ", with Satterthwaite's degrees of freedom where those are few."
    return Sandwich(
        root, sigma, note, fit.df_residual, Units(Q, h, 1 / (1 - h), np.arange(fit.n)), ENOUGH
    )


def cr2_units(fit: "Fit") -> tuple[Units, Array]:
    """The fit's clusters, or else its rows, with CR2's correction; and their residuals."""
    Q, e, clusters = fit.q_matrix(), fit.weighted_residuals(), fit.sample.clusters
    if clusters is None:
        h, starts = leverage(Q), np.arange(fit.n)
    else:
        Q, e, h, starts = rotate_clusters(Q, e, clusters)
    return Units(Q, h, cr2_factors(h), starts), e


def _root(scores: Array) -> Array:
    """A small matrix whose columns have the same squares and products as the scores' rows."""
    pieces = [np.linalg.qr(scores[rows], mode="r") for rows in row_blocks(len(scores))]
    return np.asarray(np.linalg.qr(np.vstack(pieces), mode="r")).T
