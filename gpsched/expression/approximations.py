"""Branch-free float32 versions of the library functions, good to about one part in a million.

They take the traced vectors of ``gpsched.expression.tracing``, and serve training alone.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.polynomial import Chebyshev, Polynomial

MANTISSA_BITS = 23
EXPONENT_BIAS = 127
SIGN_BIT = 31
ROUNDING_SHIFT = 1.5 * 2**MANTISSA_BITS
"""Adding this rounds a float32 to a whole number, which is then its lowest bits."""


def _series(function: Callable[[Any], Any], low: float, high: float, degree: int) -> list[float]:
    """Fit a polynomial, and return its coefficients from the highest power down."""
    fit = Chebyshev.interpolate(function, degree, domain=(low, high))
    return [float(coefficient) for coefficient in fit.convert(kind=Polynomial).coef[::-1]]


_SIN_OVER_X = _series(lambda z: np.sin(np.sqrt(z)) / np.sqrt(z), 0, (np.pi / 2) ** 2, 4)
_LOG1P_OVER_X = _series(lambda x: np.log1p(x) / x, np.sqrt(0.5) - 1, np.sqrt(2) - 1, 7)
_EXPM1_OVER_X = _series(lambda x: np.expm1(x) / x, -np.log(2) / 2, np.log(2) / 2, 5)


def sin(x: Any) -> Any:
    half_turns, rest = _reduced(x, np.pi)
    rest = _clamped(rest, -np.pi / 2, np.pi / 2)  # a huge x has no precision left to reduce
    value = rest * _polynomial(_SIN_OVER_X, rest * rest)
    return (value.view(np.int32) ^ (half_turns.view(np.int32) << SIGN_BIT)).view(np.float32)


def cos(x: Any) -> Any:
    return sin(x + np.pi / 2)


def exp(x: Any) -> Any:
    doublings, rest = _reduced(_clamped(x, -87.0, 88.0), np.log(2))
    scale = ((doublings.view(np.int32) + EXPONENT_BIAS) << MANTISSA_BITS).view(np.float32)
    value = rest.fma(_polynomial(_EXPM1_OVER_X, rest), 1.0) * scale
    return np.where(x > 88.0, np.inf, value)


def tanh(x: Any) -> Any:
    near_zero = x * (x * x).fma(-1 / 3, 1.0)
    return np.where(np.abs(x) < 0.05, near_zero, 1.0 - 2.0 / (exp(x + x) + 1.0))


def log(x: Any) -> Any:
    doublings, mantissa = _split(x)
    value = np.where(x < np.inf, _log_of_parts(doublings, mantissa - 1.0), x)
    return np.where(x > 0, value, np.where(x == 0, -np.inf, np.nan))


def log10(x: Any) -> Any:
    return log(x) * (1 / np.log(10))


def log1p(x: Any) -> Any:
    """ln(1 + x), for x of 0 or more."""
    doublings, mantissa = _split(x + 1.0)
    value = _log_of_parts(doublings, np.where(doublings == 0, x, mantissa - 1.0))
    return np.where(x < np.inf, value, x)


def power(x: Any, y: Any) -> Any:
    exponent = np.where((x == -1) & (y == y), 0.0, y * log(np.abs(x)))
    size = np.where(exponent == -np.inf, 0.0, exp(exponent))
    whole, even = np.rint(y) == y, np.rint(y / 2) == y / 2
    of_negative = np.where(even, size, np.where(whole, -size, np.where(x == -np.inf, size, np.nan)))
    return np.where((y == 0) | (x == 1), 1.0, np.where(x < 0, of_negative, size))


def _polynomial(coefficients: list[float], x: Any) -> Any:
    total = x.fma(coefficients[0], coefficients[1])
    for coefficient in coefficients[2:]:
        total = total.fma(x, coefficient)
    return total


def _clamped(x: Any, low: float, high: float) -> Any:
    x = np.where(x < low, low, x)
    return np.where(x > high, high, x)


def _reduced(x: Any, period: float) -> tuple[Any, Any]:
    """Return the nearest count of periods, plus ``ROUNDING_SHIFT``, and what is left of x."""
    shifted = x.fma(1 / period, ROUNDING_SHIFT)
    count = shifted - ROUNDING_SHIFT
    coarse = float(np.float32(period))
    return shifted, count.fma(coarse - period, count.fma(-coarse, x))


def _split(x: Any) -> tuple[Any, Any]:
    """Return n and m such that x is m * 2^n, with m between sqrt(1/2) and sqrt(2)."""
    bits = x.view(np.int32)
    doublings = (bits - int(np.float32(np.sqrt(0.5)).view(np.int32))) >> MANTISSA_BITS
    return doublings, (bits - (doublings << MANTISSA_BITS)).view(np.float32)


def _log_of_parts(doublings: Any, excess: Any) -> Any:
    return excess.fma(_polynomial(_LOG1P_OVER_X, excess), doublings.to_float() * np.log(2))
