"""Bots that answer with distributions: the built-ins, and policies over a game's actions."""

from __future__ import annotations

import math
import reprlib
from collections.abc import Callable
from typing import Any

from ._bots import Contestant
from ._games import Game, Move, Parity, Position
from ._host.answers import whole
from ._judging import MADE_FOR, best_response, checked_game
from ._numbers import whole_numbers

Distribution = dict[Move, float]


def bot(name: str, game: Game | None = None) -> Callable[..., Distribution]:
    """A built-in, as a function from a position to the probabilities of its moves."""
    game = checked_game(game)
    player = Contestant(name, game).ask(0, lambda ready: ready)
    target = name.removeprefix("exploit:")
    replies = best_response(target, game) if target != name else None

    def distribution(position: Position) -> Distribution:
        moves = [replies[position]] if replies else player.moves(game._rules, position)
        return dict.fromkeys(moves, 1 / len(moves))

    return as_bot(distribution, name, game)


def from_policy(
    policy: Callable[[Any], Any], game: Game | None = None
) -> Callable[..., Distribution]:
    """A bot from a function of an observation, which returns an index into `game.actions` or a
    weight for each action.

    The observation is the position's numbers, as in `ishitori.envs`: a numpy array, or a tuple if
    numpy is not installed. The weights of illegal actions are dropped, and the others are scaled to
    add up to 1.
    """
    game = checked_game(game)
    actions = game.actions
    indices = {move: index for index, move in enumerate(actions)}
    observe = observer()

    def distribution(position: Position) -> Distribution:
        output = policy(observe(position))
        output = output.tolist() if hasattr(output, "tolist") else output
        # A network may answer for a batch of one observation.
        if is_list(output, 1) and (len(actions) > 1 or is_list(output[0], 1)):
            output = output[0]
        if is_list(output, len(actions)):
            legal = game._rules.moves(position)
            return normalised({move: float(output[indices[move]]) for move in legal})
        index = whole(output)
        if index is None or not 0 <= index < len(actions):
            raise ValueError(
                f"the policy returned {reprlib.repr(output)}, where an action from 0 to "
                f"{len(actions) - 1} or a list of {len(actions)} weights was expected"
            )
        return {actions[index]: 1.0}

    return as_bot(distribution, "policy", game)


def observer() -> Callable[[Position], Any]:
    try:
        import numpy
    except ImportError:
        return tuple
    return lambda position: numpy.array(position, numpy.int64)


def is_list(value: Any, length: int) -> bool:
    return isinstance(value, (list, tuple)) and len(value) == length


def normalised(weights: Distribution) -> Distribution:
    total = sum(weights.values())
    if not math.isfinite(total) or min(weights.values()) < 0:
        raise ValueError(
            f"the policy's weights {reprlib.repr(list(weights.values()))} are not all finite "
            "and at least 0; apply a softmax to logits, or return the index of the best action"
        )
    if total == 0:
        raise ValueError("the policy gives no weight to any legal action")
    return {move: weight / total for move, weight in weights.items()}


def as_bot(
    distribution: Callable[[Position], Distribution], name: str, game: Game
) -> Callable[..., Distribution]:
    """Wraps `distribution` in a function whose parameters the referee can fill by name."""

    def in_nim(heaps: Any) -> Distribution:
        return distribution(whole_numbers(heaps, "the position"))

    def in_parity(stones: Any, mine: Any = None, theirs: Any = None) -> Distribution:
        return in_nim(stones if mine is None else (stones, mine, theirs))

    function: Callable[..., Distribution] = in_nim
    if isinstance(game, Parity):
        function = in_parity
    function.__name__ = function.__qualname__ = name
    setattr(function, MADE_FOR, game)
    return function
