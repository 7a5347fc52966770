"""A bot for the Ishitori referee. It plays every game."""

import random
from collections.abc import Sequence

Move = tuple[int, int]


def choose(heaps: list[int], moves: Sequence[Move]) -> Move:
    """EDIT THIS. In Nim, return (heap, take), with heaps counted from 0."""
    return random.choice(moves)


def choose_parity(stones: int, mine: int, theirs: int, max_take: int) -> int:
    """In the parity game, return how many of the stones to take."""
    return random.randint(1, min(stones, max_take))
