"""Checking the numbers that a user passes in."""

from __future__ import annotations

import operator
import reprlib
from collections.abc import Iterable
from typing import Any

from ._core import MAX_STONES


def whole(value: Any, what: str, least: int = 0, most: int = MAX_STONES) -> int:
    """A Python or numpy integer within limits. `what` names it in an error."""
    try:
        number = operator.index(value)
    except TypeError:
        number = None
    if number is None or isinstance(value, bool):
        raise ValueError(f"{what} must be a whole number, not {reprlib.repr(value)}")
    if not least <= number <= most:
        raise ValueError(f"{what} must be from {least} to {most:,}")
    return number


def whole_numbers(values: Any, what: str) -> tuple[int, ...]:
    """Validates a sequence of stone counts. A single number needs no list."""
    is_plain = type(values) in (list, tuple) and set(map(type, values)) == {int}
    if is_plain and min(values) >= 0 and max(values) <= MAX_STONES:
        return tuple(values)
    is_several = isinstance(values, Iterable) and getattr(values, "ndim", 1) > 0
    if not is_several or isinstance(values, (str, bytes)):
        return (whole(values, what),)
    # Cut an infinite iterator off at a length that no game allows, so that it is rejected later.
    numbers = zip(range(MAX_STONES + 1), values)
    return tuple(whole(value, f"each of {what}") for _, value in numbers)
