"""Print results as Markdown tables."""


def judged(target, is_missed):
    return f"{target}, **missed**" if is_missed else f"{target}"


def print_row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def print_head(title, words, figures):
    """Start a table with some columns of words, then some of figures, which align right."""
    print(f"\n### {title}\n")
    print_row(*words, *figures)
    print("|" + "---|" * len(words) + "--:|" * len(figures))


def rounded(figure):
    """Whole from 10 upwards, and with two digits below that."""
    return f"{figure:,.{0 if figure >= 9.95 else 1 if figure >= 0.995 else 2}f}"


def duration(seconds):
    """A time in a unit that suits it, kept on one line.

    >>> duration(0.000123).split(), duration(1.234).split()
    (['0.12', 'ms'], ['1.2', 's'])
    """
    figure, unit = (seconds, "s") if seconds >= 1 else (1000 * seconds, "ms")
    return f"{rounded(figure)}\N{NO-BREAK SPACE}{unit}"
