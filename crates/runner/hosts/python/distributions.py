"""Reading an answer that gives a probability for each move, and sampling a move from it."""

from __future__ import annotations

import reprlib
from bisect import bisect
from collections.abc import Mapping
from itertools import accumulate

from .aliases import Any
from .answers import read_move

WORD = 0xFFFFFFFF
# Probabilities in single precision add up to 1 only within a few millionths.
TOLERANCE = 1e-5
# Multiplying by this odd number decorrelates the sample from the bot's own use of the seed.
MIXER = 0x9E3779B97F4A7C15

# The probability of each (heap, take).
Distribution = dict[tuple[int, int], float]


class BadDistribution(Exception):
    """Its message continues "it returned a distribution"."""


def is_distribution(answer: Any) -> bool:
    """A mapping with string keys, such as {"leave": ...}, is not a distribution."""
    is_mapping = type(answer) is dict or isinstance(answer, Mapping)
    return is_mapping and not isinstance(next(iter(answer), None), str)


def read_distribution(answer: Mapping[Any, Any], heaps: list[int]) -> Distribution:
    weights = checked_weights(answer)
    total = sum(weights)
    distribution: Distribution = {}
    for key, weight in zip(answer, weights):
        move = read_move(key, heaps)
        if not move:
            raise BadDistribution(f"with the key {reprlib.repr(key)}, which is no move")
        # A negative number wraps round, and so is illegal.
        words = move[0] & WORD, move[1] & WORD
        distribution[words] = distribution.get(words, 0) + weight / total
    return distribution


def checked_weights(answer: Mapping[Any, Any]) -> list[float]:
    try:
        weights = list(map(float, answer.values()))
    except (TypeError, ValueError):
        raise BadDistribution(
            f"whose weights are not all numbers: {reprlib.repr(answer)}"
        ) from None
    for move, weight in zip(answer, weights):
        if not weight >= 0:
            raise BadDistribution(
                f"that gives the move {reprlib.repr(move)} the weight {weight:g}"
            )
    if not abs(sum(weights) - 1) <= TOLERANCE:
        raise BadDistribution(
            f"whose weights add up to {sum(weights):.6g}, and not to 1"
        )
    return weights


def draw(distribution: Distribution, seed: int) -> tuple[int, int]:
    """The heap and the take of the move that a seed picks."""
    ends = list(accumulate(distribution.values()))
    fraction = (seed * MIXER >> 11) % 2**53 / 2**53
    return list(distribution)[bisect(ends, fraction * ends[-1], 0, len(ends) - 1)]
