"""The games as environments for reinforcement learning: pip install 'ishitori[rl]'.

An observation is the position's numbers, as the player to move sees them. An action is an index
into `game.actions`. The winner's reward is 1 and the loser's -1, and an illegal action loses.
"""

from __future__ import annotations

import dataclasses
from typing import Literal

try:
    import gymnasium
    from pettingzoo import AECEnv
    from pettingzoo.utils import wrappers
except ImportError as error:
    raise ImportError(
        f"the environments need the package {error.name}: pip install 'ishitori[rl]'"
    ) from error

from .._bots import Bot
from .._games import Game
from ._board import Openings, RenderMode
from ._gymnasium import StonesEnv
from ._pettingzoo import StonesAECEnv

__all__ = ["StonesAECEnv", "StonesEnv", "gymnasium_env", "pettingzoo_env"]

ID = "ishitori/Stones-v0"

gymnasium.register(ID, entry_point="ishitori.envs:StonesEnv")


def gymnasium_env(
    game: Game | None = None,
    opponent: Bot = "random",
    *,
    seat: Literal["first", "second", "random"] = "random",
    openings: Openings = "start",
    render_mode: RenderMode = None,
) -> StonesEnv:
    """A game against a bot, with no wrappers. `gymnasium.make` takes the same arguments."""
    env = StonesEnv(game, opponent, seat, openings, render_mode)
    arguments = {"game": game, "opponent": opponent, "seat": seat, "openings": openings}
    env.spec = dataclasses.replace(gymnasium.spec(ID), kwargs=arguments)
    return env


def pettingzoo_env(
    game: Game | None = None,
    *,
    openings: Openings = "start",
    render_mode: RenderMode = None,
) -> AECEnv:
    """A game between two agents, turn by turn, in the wrappers of PettingZoo's own board games."""
    env = StonesAECEnv(game, openings, render_mode)
    env = wrappers.TerminateIllegalWrapper(env, illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(env))
