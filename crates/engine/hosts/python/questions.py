"""A batch of questions, and the values that a function's parameters can have in it."""

from __future__ import annotations

import reprlib
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

SEED_WORDS = 2

Json = dict[str, Any]


class Moves(Sequence[tuple[int, int]]):
    """The legal moves, of which there may be millions."""

    def __init__(self, heaps: Sequence[int], rules: Json) -> None:
        most = sum(heaps) - (rules.get("last_stone") == "loses")
        most = min(most, rules["max_take"] or most)
        self.limits = [min(held, most) for held in heaps]

    def __len__(self) -> int:
        return sum(self.limits)

    def __getitem__(self, index: Any) -> Any:
        index = range(len(self))[index]
        if isinstance(index, range):
            return [self[each] for each in index]
        for heap, limit in enumerate(self.limits):
            if index < limit:
                return heap, index + 1
            index -= limit

    def __iter__(self) -> Iterator[tuple[int, int]]:
        for heap, limit in enumerate(self.limits):
            for take in range(1, limit + 1):
                yield heap, take

    def __repr__(self) -> str:
        return reprlib.repr(self[:7])


class Layout:
    """The words of one question: its seed, its position's numbers, and perhaps the last move."""

    def __init__(self, rules: Json, has_last_move: bool = False) -> None:
        self.has_holdings = "heaps" not in rules
        self.heap_count = 1 if self.has_holdings else len(rules["heaps"])
        self.last_move = SEED_WORDS + self.heap_count + 2 * self.has_holdings
        self.length = self.last_move + 2 * has_last_move


class Batch:
    """Questions, as their words one after another. Each method gives one value a question."""

    def __init__(self, words: list[int], layout: Layout) -> None:
        self.words = words
        self.layout = layout

    def column(self, word: int) -> list[int]:
        return self.words[word :: self.layout.length]

    def number(self, index: int) -> list[int]:
        return self.column(SEED_WORDS + index)

    def heaps(self) -> Iterator[tuple[int, ...]]:
        return zip(*map(self.number, range(self.layout.heap_count)))

    def seeds(self) -> Iterator[int]:
        return (low | high << 32 for low, high in zip(self.column(0), self.column(1)))

    def last_moves(self) -> Iterator[tuple[int, int] | None]:
        moves = zip(
            self.column(self.layout.last_move), self.column(self.layout.last_move + 1)
        )
        return ((heap, take) if take else None for heap, take in moves)

    def turns(self) -> Iterator[Json]:
        """The questions as the line protocol has them."""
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
