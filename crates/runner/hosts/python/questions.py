"""A batch of questions, and the values that a function's parameters can have in it."""

from __future__ import annotations

import reprlib
from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import count

from .aliases import Any, Json

SEED_WORDS = 2
LONGEST_LIST = 10_000

Moves = Sequence[tuple[int, int]]


class LazyMoves(Sequence[tuple[int, int]]):
    """The legal moves, where they are too many for a list. There may be millions."""

    def __init__(self, takes: list[Sequence[int]]) -> None:
        self.takes = takes
        self.indices = range(sum(map(len, takes)))

    def __len__(self) -> int:
        return len(self.indices)

    def __getitem__(self, index: Any) -> Any:
        index = self.indices[index]
        if isinstance(index, range):
            return [self[each] for each in index]
        for heap, takes in enumerate(self.takes):
            if index < len(takes):
                return heap, takes[index]
            index -= len(takes)

    def __iter__(self) -> Iterator[tuple[int, int]]:
        for heap, takes in enumerate(self.takes):
            for take in takes:
                yield heap, take

    def __repr__(self) -> str:
        return reprlib.repr(self[:7])


def move_lister(listed: list[int] | None) -> Callable[[tuple[int, ...]], Moves]:
    """Returns a function from each heap's largest legal take to the legal moves. `listed` has the
    allowed takes, if the rules list them."""

    def build(limits: tuple[int, ...]) -> Moves:
        moves = LazyMoves(
            [
                listed[: bisect(listed, limit)] if listed else range(1, limit + 1)
                for limit in limits
            ]
        )
        return list(moves) if len(moves) <= LONGEST_LIST else moves

    # Small positions recur often, so cache them. The bot may mutate the list, so it gets a copy.
    remembered = lru_cache(4096)(build)
    return lambda limits: remembered(limits)[:] if sum(limits) < 100 else build(limits)


class Layout:
    """The layout of one question in 32-bit words: the seed, the position's numbers and, optionally,
    the last move and the largest take of each heap."""

    def __init__(
        self, rules: Json, has_last_move: bool = False, has_take_limits: bool = False
    ) -> None:
        self.has_holdings = "heaps" not in rules
        self.heap_count = 1 if self.has_holdings else len(rules["heaps"])
        self.last_move = SEED_WORDS + self.heap_count + 2 * self.has_holdings
        self.take_limits = self.last_move + 2 * has_last_move
        self.length = self.take_limits + self.heap_count * has_take_limits


class Batch:
    """Questions as one flat list of 32-bit words. The accessors give one value per question."""

    def __init__(self, words: list[int], layout: Layout, reading: int) -> None:
        self.words = words
        self.reading = reading
        self.layout = layout

    def column(self, word: int) -> list[int]:
        return self.words[word :: self.layout.length]

    def number(self, index: int) -> list[int]:
        return self.column(SEED_WORDS + index)

    def heaps(self) -> Iterator[tuple[int, ...]]:
        return zip(*map(self.number, range(self.layout.heap_count)))

    def take_limits(self) -> Iterator[tuple[int, ...]]:
        return zip(
            *map(self.column, range(self.layout.take_limits, self.layout.length))
        )

    def seeds(self) -> Iterator[int]:
        return (low | high << 32 for low, high in zip(self.column(0), self.column(1)))

    def last_moves(self) -> Iterator[tuple[int, int] | None]:
        moves = zip(
            self.column(self.layout.last_move), self.column(self.layout.last_move + 1)
        )
        return ((heap, take) if take else None for heap, take in moves)

    def turns(self) -> Iterator[Json]:
        """The questions in the format of the line protocol."""
        positions: Iterator[Json] = ({"heaps": list(heaps)} for heaps in self.heaps())
        if self.layout.has_holdings:
            numbers = zip(*map(self.number, range(3)))
            positions = (
                dict(zip(("stones", "mine", "theirs"), each)) for each in numbers
            )
        for number, position, seed in zip(count(1), positions, self.seeds()):
            yield {"id": number, **position, "seed": seed}

    def heaps_at(self, index: int) -> list[int]:
        start = index * self.layout.length + SEED_WORDS
        return self.words[start : start + self.layout.heap_count]
