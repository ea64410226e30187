"""Numbers in APA style, with more decimals wherever the usual two would mislead."""

from collections.abc import Iterable
from math import floor, inf, isnan, log10

MINUS = "\N{MINUS SIGN}"
NOISE = 1e-9  # a number this far below its own scale is rounding error
PLAIN_POWERS = range(-5, 15)  # outside these powers of ten, the power is written out
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def fixed(value: float, decimals: int = 2) -> str:
    """A number with a true minus sign, commas between thousands, and never a signed zero.

    >>> fixed(-3.466), fixed(-0.001), fixed(1234.5)
    ('−3.47', '0.00', '1,234.50')
    """
    return f"{value:z,.{decimals}f}".replace("-", MINUS)


def p_text(p: float) -> str:
    """What follows the letter p: three decimals, and never a claim that p is 0 or 1.

    >>> [p_text(p) for p in (0.0312, 0.0496, 1e-9, 1)]
    ['= .031', '= .0496', '< .001', '> .999']
    """
    if p < 0.001:
        return "< .001"
    if p > 0.999:
        return "> .999"
    decimals = 3
    while p < 0.05 <= round(p, decimals):  # rounding must not carry p up to .05
        decimals += 1
    return "= " + fixed(p, decimals).removeprefix("0")


def bounded(value: float) -> str:
    """A number that cannot exceed 1, such as r. It is not rounded to 0 or ±1.

    >>> [bounded(value) for value in (-0.4853, 0.0031, 0.9984, 1.0, -1e-17)]
    ['−.49', '.003', '.998', '1.00', '.00']
    """
    gap = min(abs(value), abs(1 - abs(value)))
    decimals = 2 if gap < NOISE else _decimals_to_show(gap, 2)
    sign = MINUS if value <= -NOISE else ""
    return sign + fixed(abs(value), decimals).removeprefix("0")


def measured(value: float, std_error: float) -> str:
    """A number in the data's units, rounded where its standard error has its second digit.

    It has at least two decimals, and enough to keep it from being rounded to nothing.

    >>> measured(-2.3924, 0.69), measured(0.00312, 0.00041), measured(-0.0004, 0.5)
    ('−2.39', '0.00312', '−0.0004')
    >>> measured(2.04e-9, 3.1e-10)
    '2.04 × 10⁻⁹'
    """
    if abs(value) <= NOISE * std_error:
        return fixed(0)
    decimals = 1 - _power(std_error)
    if _power(value) in PLAIN_POWERS:
        return fixed(value, _decimals_to_show(value, max(2, decimals)))
    digits, power = f"{value:.{max(1, decimals + _power(value))}e}".split("e")
    return f"{digits.replace('-', MINUS)} × 10{str(int(power)).translate(SUPERSCRIPTS)}"


def estimate_texts(
    estimate: float, se: float, low: float, high: float, unit: float = inf
) -> tuple[str, str, str]:
    """An estimate, its standard error and its interval, rounded for that error or a smaller unit.

    >>> estimate_texts(-2.3924, 0.69, -3.788, -0.997)
    ('−2.39', '0.69', '[−3.79, −1.00]')
    """
    if isnan(se):
        return measured(estimate, abs(estimate)), "", ""
    value, error, *ends = (measured(each, min(se, unit)) for each in (estimate, se, low, high))
    return value, error, f"[{', '.join(ends)}]"


def ratio_texts(estimate: float, low: float, high: float, unit: float = inf) -> tuple[str, str]:
    """A ratio, probability or rate, and its interval, with the digits that the interval earns.

    >>> ratio_texts(2.0219, 1.0807, 3.7831), ratio_texts(0.98604, 0.97424, 0.99799)
    (('2.02', '[1.08, 3.78]'), ('0.986', '[0.974, 0.998]'))
    """
    if isnan(low):
        return measured(estimate, estimate), ""
    gap = min(estimate - low, high - estimate, unit, unit_for_limits([low, high]))
    gap = max(gap, NOISE * estimate)
    middle, *ends = (
        measured(value, min(gap, value / NOISE / 10)) for value in (estimate, low, high)
    )
    return middle, f"[{', '.join(ends)}]"


def unit_for_limits(limits: Iterable[float]) -> float:
    """The unit to round for, so that no limit of a ratio becomes 1, which means no difference."""
    gap = min(abs(limit - 1) for limit in limits)
    return 10.0 ** (1 - _decimals_to_show(gap, 2)) if NOISE < gap <= 0.005 else inf


def degrees(df: float) -> str:
    """Degrees of freedom: whole unless they are Welch's, and never with a comma."""
    return f"{df:.2f}".removesuffix(".00")


def _decimals_to_show(value: float, decimals: int) -> int:
    while round(value, decimals) == 0:
        decimals += 1
    return decimals


def _power(value: float) -> int:
    return floor(log10(abs(value)))
