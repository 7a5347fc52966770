"""The games, with their positions and moves."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Literal

from . import _core
from ._numbers import whole, whole_numbers

Position = tuple[int, ...]
"""The heaps in Nim. In the parity game: the stones left, the mover's and the opponent's."""

Move = tuple[int, int]
"""A heap, counted from 0, and how many stones to take from it."""


class Game:
    """A set of rules, with its solution. Make a `Nim` or a `Parity`."""

    def __init__(self, rules: _core.Rules) -> None:
        self._rules = rules
        self._json = rules.json()

    @property
    def start(self) -> Position:
        """The position before the first move."""
        return tuple(self._rules.start())

    @cached_property
    def actions(self) -> tuple[Move, ...]:
        """Every move of the game, in order of heap and take. An action is an index into this."""
        # Heaps only shrink, so each move that is ever legal is legal at the start.
        return tuple(self.moves(self.start))

    def positions(self) -> list[Position]:
        """Every reachable, unfinished position, beginning with the start."""
        return self._rules.positions()

    def moves(self, position: Sequence[int] | int) -> list[Move]:
        """The legal moves, in order of heap and take."""
        return self._rules.moves(whole_numbers(position, "the position"))

    def winning_moves(self, position: Sequence[int] | int) -> list[Move]:
        """The moves after which the opponent loses to best play."""
        return self._rules.winning_moves(whole_numbers(position, "the position"))

    def play(
        self, position: Sequence[int] | int, move: Sequence[int] | int
    ) -> Position:
        """The position after a move, as the other player sees it.

        A bare number takes from the only heap. An illegal move raises ValueError.
        """
        numbers = whole_numbers(move, "the move")
        if len(numbers) == 1 and len(self.to_dict().get("heaps", [0])) == 1:
            numbers = (0, *numbers)
        if len(numbers) != 2:
            raise ValueError("a move is (heap, take), with heaps counted from 0")
        return tuple(
            self._rules.play(whole_numbers(position, "the position"), *numbers)
        )

    def is_over(self, position: Sequence[int] | int) -> bool:
        """Whether no move is left."""
        return self._rules.is_over(whole_numbers(position, "the position"))

    def to_dict(self) -> dict[str, Any]:
        """The rules, as they appear in the `referee` command's JSON output."""
        rules: dict[str, Any] = json.loads(self._json)
        return rules

    def _arguments(self) -> dict[str, Any]:
        return {key: value for key, value in self.to_dict().items() if key != "game"}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._json == other._json

    def __hash__(self) -> int:
        return hash(self._json)

    def __str__(self) -> str:
        return self._rules.words()

    def __repr__(self) -> str:
        arguments = (f"{key}={value!r}" for key, value in self._arguments().items())
        return f"{type(self).__name__}({', '.join(arguments)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return make_game, (type(self), self._arguments())


def make_game(kind: Any, arguments: dict[str, Any]) -> Any:
    return kind(**arguments)


class Nim(Game):
    """Nim: a move takes stones from one heap.

    `last_stone` is "loses", so that whoever leaves one stone has won, or "wins". `max_take` is the
    most that a move may take, or "half" of the heap. `takes` lists the only numbers that a move may
    take. Invalid rules raise ValueError.
    """

    def __init__(
        self,
        heaps: Iterable[int] | int = (3, 5, 7),
        last_stone: Literal["loses", "wins"] = "loses",
        max_take: int | Literal["half"] | None = None,
        takes: Iterable[int] | None = None,
    ) -> None:
        if isinstance(last_stone, int):
            raise ValueError("give the heaps as one list, as in Nim([3, 5, 7])")  # noqa: TRY004
        start = whole_numbers(heaps, "heaps")
        listed = None if takes is None else whole_numbers(takes, "takes")
        super().__init__(
            _core.Rules("nim", start, str(last_stone), limit(max_take), listed)
        )


class Parity(Game):
    """The parity game: the players keep what they take from one heap of an odd size.

    When the heap is empty, the player whose total has the parity `winner`, "even" or "odd", has
    won. Invalid rules raise ValueError.
    """

    def __init__(
        self,
        stones: int = 27,
        max_take: int | None = 4,
        winner: Literal["even", "odd"] = "even",
    ) -> None:
        start = [whole(stones, "stones")]
        super().__init__(
            _core.Rules("parity", start, str(winner), limit(max_take), None)
        )


def limit(max_take: int | str | None) -> int | str | None:
    if max_take is None or isinstance(max_take, str):
        return max_take
    return whole(max_take, "max_take", least=1)
