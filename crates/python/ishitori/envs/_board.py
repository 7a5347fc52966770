"""A game in progress, shared by the Gymnasium and PettingZoo environments."""

from __future__ import annotations

import operator
from typing import Any, Literal, Optional

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .._games import Game, Move, Parity, Position
from .._judging import has_all

Openings = Literal["start", "all"]
RenderMode = Optional[Literal["ansi", "human"]]
Observation = NDArray[np.int64]
Mask = NDArray[np.int8]

RENDER_MODES = ["ansi", "human"]
# The memory limit for cached action masks.
MASK_BYTES = 10_000_000
# A larger heap is drawn as a number alone.
MOST_DRAWN = 60


class Board:
    def __init__(self, game: Game, openings: Openings, render_mode: RenderMode) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError('render_mode must be "ansi", "human" or None')
        self.game = game
        self.render_mode = render_mode
        self.openings = game.positions() if has_all(openings) else [game.start]
        self.indices = {move: index for index, move in enumerate(game.actions)}
        self.masks: dict[Position, Mask] = {}
        self.position = game.start

    def observation_space(self) -> spaces.MultiDiscrete:
        start = self.game.start
        most = [start[0]] * 3 if isinstance(self.game, Parity) else start
        return spaces.MultiDiscrete([number + 1 for number in most])

    def action_space(self) -> spaces.Discrete[np.int64]:
        return spaces.Discrete(len(self.indices))

    def reset(self, generator: np.random.Generator) -> None:
        count = len(self.openings)
        self.position = self.openings[generator.integers(count) if count > 1 else 0]

    def observation(self) -> Observation:
        return np.array(self.position, np.int64)

    def mask(self) -> Mask:
        """A fresh array with a 1 for each legal action."""
        mask = self.masks.get(self.position)
        if mask is None:
            mask = np.zeros(len(self.indices), np.int8)
            mask[[self.indices[move] for move in self.game.moves(self.position)]] = 1
            if len(self.masks) * (len(mask) + 300) < MASK_BYTES:
                self.masks[self.position] = mask
        return mask.copy()

    def move_of(self, action: Any) -> Move:
        try:
            index = operator.index(action)
        except TypeError:
            index = -1
        if not 0 <= index < len(self.indices):
            raise ValueError(
                f"an action is a number from 0 to {len(self.indices) - 1}, and not {action}; "
                "`game.actions.index(move)` gives that of a move"
            )
        return self.game.actions[index]

    def play(self, move: Move) -> float:
        """Makes a move, and returns its player's reward. An illegal one raises ValueError."""
        rules = self.game._rules
        self.position = tuple(rules.play(self.position, *move))
        if not rules.is_over(self.position):
            return 0.0
        return -1.0 if rules.is_won(self.position) else 1.0

    def render(self) -> str | None:
        """Returns the position as text in the mode "ansi", and prints it in the mode "human"."""
        if self.render_mode is None:
            return None
        if isinstance(self.game, Parity):
            labels = ["left", "mine", "theirs"]
        else:
            labels = [f"heap {heap}" for heap in range(len(self.position))]
        text = "".join(
            f"{label:7} {number:3} {'o' * number if number <= MOST_DRAWN else ''}\n"
            for label, number in zip(labels, self.position)
        )
        if self.render_mode == "ansi":
            return text
        print(text)
        return None
