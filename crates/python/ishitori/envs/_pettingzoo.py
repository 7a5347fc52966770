"""A game between two agents, as a turn-based PettingZoo environment."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle, seeding
from pettingzoo import AECEnv

from .._games import Game, Parity
from .._judging import checked_game
from ._board import RENDER_MODES, Board, Openings, RenderMode

AGENTS = ("player_0", "player_1")


class StonesAECEnv(AECEnv, EzPickle):  # type: ignore[misc]
    """`player_0` moves first. An agent observes a dict with "observation" and "action_mask"."""

    metadata = {  # noqa: RUF012
        "name": "ishitori_stones_v0",
        "render_modes": RENDER_MODES,
        "render_fps": 1,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        game: Game | None = None,
        openings: Openings = "start",
        render_mode: RenderMode = None,
    ) -> None:
        EzPickle.__init__(self, game, openings, render_mode)
        super().__init__()
        self.game = checked_game(game)
        self.render_mode = render_mode
        self.possible_agents = list(AGENTS)
        self._board = board = Board(self.game, openings, render_mode)
        self._generator, _ = seeding.np_random()
        self._mover = AGENTS[0]
        self.action_spaces = {agent: board.action_space() for agent in AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=board.observation_space(),
                action_mask=spaces.Box(0, 1, (len(self.game.actions),), np.int8),
            )
            for agent in AGENTS
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> None:
        if seed is not None:
            self._generator, _ = seeding.np_random(seed)
        self._board.reset(self._generator)
        self.agents = list(AGENTS)
        self.agent_selection = self._mover = AGENTS[0]
        self.rewards = dict.fromkeys(AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in AGENTS}
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        observation, mask = self._board.observation(), self._board.mask()
        if agent != self._mover:
            mask[:] = 0
            if isinstance(self.game, Parity):
                observation = observation[[0, 2, 1]]
        return {"observation": observation, "action_mask": mask}

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        reward = self._board.play(self._board.move_of(action))
        other = AGENTS[1 - AGENTS.index(agent)]
        self.rewards = {agent: reward, other: 0.0 - reward}
        self.terminations = dict.fromkeys(AGENTS, reward != 0)
        self.agent_selection = self._mover = other
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        return self._board.render()

    def close(self) -> None:
        """There is no window to close."""
