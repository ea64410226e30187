"""The case bootstrap: draw the rows again with replacement, and see how the estimates vary."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.linalg import lapack

from lecturelib.foundations.batches import batch_sizes
from lecturelib.foundations.columns import Array, left_out_note
from lecturelib.foundations.display import Result, Table
from lecturelib.foundations.errors import DataError, require_level
from lecturelib.foundations.precision import ROUNDING, zero_below
from lecturelib.foundations.progress import progress
from lecturelib.model.distributions import t_critical
from lecturelib.model.linear.fit import Fit, require_fit
from lecturelib.model.linear.robust import VANISHING, cr2_units
from lecturelib.model.tables import NO_ROBUST_ERROR
from lecturelib.statistics.arguments import generator, one_count
from lecturelib.statistics.resampling.simulation import MOST_RUNS

FEWEST_RUNS = 100
FEWEST_UNITS = 10  # rows or clusters
MOST_FAILED = 0.1  # past this share, the resamples that can be fitted no longer stand for all
WIDE = 60  # columns, past which it is quicker to multiply out each resample by itself
MOST_ESTIMATES = 100_000_000  # coefficients times runs
MOST_DRAWN = 1_000_000_000  # rows times runs


@dataclass(frozen=True, repr=False, eq=False)
class Bootstrap(Result):
    """The fits of many resamples. `failed` counts those that could not be fitted."""

    fit: Fit
    level: float
    failed: int
    _estimates: Array

    @property
    def estimates(self) -> pd.DataFrame:
        """The coefficients, with a row per resample that could be fitted."""
        return pd.DataFrame(self._estimates, columns=list(self.fit.sample.names), copy=True)

    @property
    def widened(self) -> pd.DataFrame:
        """The same, moved away from the fit's own as far as a sample of this size requires."""
        moves = (self._estimates - self.fit.b) * _widening(self.fit, self.level)
        return pd.DataFrame(self.fit.b + moves, columns=list(self.fit.sample.names))

    @property
    def coefficients(self) -> Table:
        """A row per coefficient: the fit's estimate, and std_error, ci_low and ci_high."""
        b, spread = self.fit.b, self._estimates.std(axis=0, ddof=1)
        limits = percentile_interval(self.widened.to_numpy(), self.level)
        limits = zero_below(limits, ROUNDING * spread)
        values = np.array([b, spread, *limits]).T
        classical = self.fit.sigma * self.fit.solution.se_per_sigma
        undefined = (spread < VANISHING * classical) | np.isnan(limits[0])
        values[undefined, 1:] = np.nan
        columns = ["estimate", "std_error", "ci_low", "ci_high"]
        frame = pd.DataFrame(values, list(self.fit.sample.names), columns)
        notes = self.notes + ([NO_ROBUST_ERROR] if undefined.any() else [])
        return Table.of(frame, f"Bootstrap: {self.fit.formula}", notes)

    def summary(self) -> Table:
        """The table of coefficients."""
        return self.coefficients

    @property
    def notes(self) -> list[str]:
        """What was resampled, and how the intervals were made."""
        count, units = _units(self.fit)
        runs = len(self._estimates) + self.failed
        limits = f"{100 * self.level:g}% percentile intervals, widened for the sample's size"
        notes = [f"{runs:,} resamples of {count:,} {units}, with {limits}."]
        if self.failed:
            notes.append(f"{self.failed:,} left out: they lost a group or had dependent columns.")
        if self.fit.sample.weights is not None:
            notes.append("Each row keeps its weight.")
        return notes + left_out_note(self.fit.sample.left_out)


def percentile_interval(estimates: Array, level: float) -> Array:
    """The limits of the middle `level` of the resamples' estimates."""
    tail = (1 - level) / 2
    return np.quantile(estimates, [tail, 1 - tail], axis=0)


def _widening(fit: Fit, level: float) -> Array:
    """How much too narrow each percentile interval is, if few rows or clusters decide it.

    Resampling takes the residuals for the errors, which are larger, and it uses z in place of t.
    """
    units, A = cr2_units(fit)[0], fit.solution.root
    pulls = (units.Z @ A.T) ** 2  # how much each row's error adds to each coefficient's variance
    kept = (1 - units.h) @ pulls / pulls.sum(axis=0)  # the share of it that the residuals keep
    t, z = t_critical(level, units.contrast_df(A)), t_critical(level, np.inf)
    return t / z / np.sqrt(np.maximum(kept, ROUNDING))


def bootstrap(fit: Fit, runs: int = 10_000, seed: int = 0, level: float = 0.95) -> Bootstrap:
    """Refit on `runs` resamples of the rows, or of whole clusters if the fit has clusters.

    Weights, and the means and SDs inside `center` and `scale`, stay as they are in the fit.
    Resamples that cannot be fitted are left out and counted; if a tenth fail, it refuses.
    """
    return bootstrap_together([require_fit(fit, "The bootstrap")], runs, seed, level)[0]


def bootstrap_together(fits: Sequence[Fit], runs: int, seed: int, level: float) -> list[Bootstrap]:
    """Refit several models of the same rows, the largest last, on the same resamples."""
    for each in fits:
        each.require_tests()
    require_level(level)
    fit = fits[-1]
    most = max(FEWEST_RUNS, min(MOST_RUNS, MOST_ESTIMATES // fit.k, MOST_DRAWN // fit.n))
    runs = one_count(runs, "For a fit of this size, runs", FEWEST_RUNS, most)
    count, units = _units(fit)
    if count < FEWEST_UNITS:
        raise DataError(
            f"{count} {units} are too few to stand in for a population. The bootstrap needs at "
            f"least {FEWEST_UNITS}, and works well only with several times as many."
        )
    return [
        Bootstrap(fit, level, runs - len(shifts), fit.b + shifts @ fit.solution.root.T)
        for fit, shifts in zip(fits, _resample(fits, runs, generator(seed)), strict=True)
    ]


def fit_resamples(counts: Array, Q: Array, e: Array) -> Array:
    """How far each resample moves Q′y. A row of `counts` says how often each case was drawn.

    A resample is least squares with its counts as weights W, so the move is (Q′WQ)⁻¹Q′We. Q′WQ is
    close to the identity, so forming it costs no accuracy. A singular resample gives NaN.
    """
    sums = _sums_of_products(counts, np.vstack([Q.T, e]))
    QWQ, QWe = sums[:, :-1, :-1], sums[:, :-1, -1:]
    # A Cholesky factor exists only if every eigenvalue is positive.
    usable = [lapack.dpotrf(each)[1] == 0 for each in QWQ - ROUNDING * np.eye(Q.shape[1])]
    moves = np.full(QWe.shape[:2], np.nan)
    moves[usable] = np.linalg.solve(QWQ[usable], QWe[usable])[:, :, 0]
    return moves


def _sums_of_products(counts: Array, columns: Array) -> Array:
    """For each row of `counts`, the matrix of Σ count·a·b over all pairs of columns a and b."""
    size = len(columns)
    if size > WIDE:
        drawn = (columns.compress(each > 0, axis=1) * np.sqrt(each[each > 0]) for each in counts)
        return np.array([rows @ rows.T for rows in drawn])
    sums, pairs = np.empty((len(counts), size, size)), np.array(np.triu_indices(size))
    step = max(size, len(counts))  # so that the products need no more memory than the arguments
    for start in range(0, pairs.shape[1], step):
        i, j = pairs[:, start : start + step]
        sums[:, i, j] = sums[:, j, i] = counts @ (columns[i] * columns[j]).T
    return sums


def _resample(fits: Sequence[Fit], runs: int, rng: np.random.Generator) -> list[Array]:
    """Each fit's moves in the resamples that suit all, a batch at a time to bound the memory."""
    fit, parts = fits[-1], [(each.q_matrix(), each.weighted_residuals()) for each in fits]
    cells = max(fit.n, fit.k**2)
    sharing = max(1, min(8 * fit.n * fit.k // cells, 256))  # runs that share Q's products
    fewest = sharing if fit.k < WIDE else min(sharing, 8)
    batches, failed = [], 0
    with progress("Resamples", runs) as advance:
        for size in batch_sizes(runs, cells, fewest):
            counts = _draw_counts(fit, size, rng)
            moves = [fit_resamples(counts, Q, e) for Q, e in parts]
            usable = ~np.isnan(np.hstack(moves)).any(axis=1)
            batches.append([each[usable] for each in moves])
            failed += size - usable.sum()
            if failed > MOST_FAILED * runs:
                raise DataError(
                    f"Over {MOST_FAILED:.0%} of the resamples cannot be fitted, because a "
                    f"coefficient rests on a few {_units(fit)[1]} that they miss. Merge the "
                    "smallest groups, or use fewer terms."
                )
            advance(size)
    return [np.concatenate(each) for each in zip(*batches, strict=True)]


def _draw_counts(fit: Fit, runs: int, rng: np.random.Generator) -> Array:
    """How often each row occurs in each resample. A cluster's rows are drawn together."""
    count, clusters = _units(fit)[0], fit.sample.clusters
    drawn = rng.integers(count, size=(runs, count))
    drawn += count * np.arange(runs)[:, None]  # so that each resample has bins of its own
    counts = np.bincount(drawn.ravel(), minlength=drawn.size).reshape(runs, count).astype(float)
    return counts if clusters is None else counts[:, clusters.remove_unused_categories().codes]


def _units(fit: Fit) -> tuple[int, str]:
    """How many things are drawn, and what they are."""
    clusters = fit.sample.clusters
    return (fit.n, "rows") if clusters is None else (len(np.unique(clusters.codes)), "clusters")
