"""The memory that a large fit needs, and that reading a large file does."""

from tests.benchmarks.cases import fitting, generalised, loading, mixed
from tests.benchmarks.harness import HUGE, peak_bytes
from tests.benchmarks.markdown import judged, print_head, print_row, rounded

MOST_MATRICES = 2.5
MOST_OF_PANDAS = 3


def peak_matrices(work, n):
    """The most that Python and NumPy hold at once for a fit, in design matrices of its size."""
    return peak_bytes(work) / (8 * n * len(work()))


def memory():
    title = f"Peak extra memory at {HUGE:,} rows, in design matrices"
    print_head(title, ["Work"], ["Memory", "Target"])
    for case in (fitting.ols, fitting.ols_missing, fitting.least_squares, generalised.logistic):
        ours = peak_matrices(case.prepare(HUGE)[0], HUGE)
        goal = judged(f"under {MOST_MATRICES}", ours >= MOST_MATRICES)
        print_row(case.work, f"{ours:.1f}", goal)
    ours = peak_matrices(mixed.wide_fit(HUGE), HUGE)
    print_row("`mixed`, random slopes, groups of 10", f"{ours:.1f}", judged("under 3", ours >= 3))


def file_memory():
    print_head("Peak memory of reading", ["Work"], ["Rows", "Ours", "pandas", "Ratio", "Target"])
    for case in loading.FILES:
        ours, theirs = map(peak_bytes, case.prepare(n := max(case.sizes)))
        goal = judged(f"at most {MOST_OF_PANDAS}", ours > MOST_OF_PANDAS * theirs)
        sizes = (f"{rounded(each / 1e6)} MB" for each in (ours, theirs))
        print_row(case.work, f"{n:,}", *sizes, rounded(ours / theirs), goal)
