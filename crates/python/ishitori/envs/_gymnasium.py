"""A game against a bot, as a Gymnasium environment."""

from __future__ import annotations

import warnings
from typing import Any, Literal

import gymnasium
import numpy as np
from gymnasium.utils import EzPickle
from numpy.typing import NDArray

from .. import _core
from .._bots import Bot, Contestant
from .._games import Game, Move
from .._judging import best_response, checked_game
from ._board import RENDER_MODES, Board, Observation, Openings, RenderMode

Info = dict[str, Any]


class StonesEnv(gymnasium.Env[Observation, np.int64], EzPickle):
    """A step is the agent's move and the opponent's reply.

    The legal actions are in `info["action_mask"]`, and `action_masks()` has them for sb3-contrib.
    The opponent's answers are not cached, so it may keep learning.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: Game | None = None,
        opponent: Bot = "random",
        seat: Literal["first", "second", "random"] = "random",
        openings: Openings = "start",
        render_mode: RenderMode = None,
    ) -> None:
        EzPickle.__init__(self, game, opponent, seat, openings, render_mode)
        if seat not in ("first", "second", "random"):
            raise ValueError('seat must be "first", "second" or "random"')
        self.game = checked_game(game, opponent)
        if isinstance(opponent, str) and opponent.startswith("exploit:"):
            opponent = best_response(opponent.removeprefix("exploit:"), self.game)
        self.seat = seat
        self.render_mode = render_mode
        self._opponent = Contestant(opponent, self.game)
        # A function that does not play the game is refused here, and not in the first episode.
        self._opponent.ask(0, lambda _player: None)
        self._board = Board(self.game, openings, render_mode)
        self._is_running = False
        self.observation_space = self._board.observation_space()
        self.action_space = self._board.action_space()

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        board = self._board
        board.reset(self.np_random)
        is_second = self.seat == "second" or (
            self.seat == "random" and self.np_random.random() < 0.5
        )
        opening = board.position
        # An episode needs a move, so the agent begins if the opponent's first move ends the game.
        if is_second and self._let_opponent_move(None) != 0:
            board.position = opening
            is_second = False
        self._is_running = True
        observation, info = self._show()
        return observation, {**info, "seat": "second" if is_second else "first"}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        if not self._is_running:
            raise gymnasium.error.ResetNeeded("call reset() to begin a game")
        move = self._board.move_of(action)
        try:
            reward = self._board.play(move)
        except ValueError:
            self._is_running = False
            observation, info = self._show()
            return observation, -1.0, True, False, {**info, "illegal_action": True}
        if reward == 0:
            reward -= self._let_opponent_move(move)
        self._is_running = reward == 0
        observation, info = self._show()
        return observation, reward, not self._is_running, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        return self._board.mask().astype(bool)

    def render(self) -> Any:
        return self._board.render()

    def _let_opponent_move(self, last_move: Move | None) -> float:
        """Returns the opponent's reward."""
        seed = int(self.np_random.random() * _core.MAX_SEED)
        question = self.game._rules, self._board.position, seed, last_move
        reply = self._opponent.ask(seed, lambda player: player.choose(*question))
        if isinstance(reply, str):
            warnings.warn(f"the opponent forfeits: {reply}", stacklevel=3)
            return -1.0
        return self._board.play(reply)

    def _show(self) -> tuple[Observation, Info]:
        if self.render_mode == "human":
            self.render()
        return self._board.observation(), {"action_mask": self._board.mask()}
