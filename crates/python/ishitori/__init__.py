"""Ishitori's referee, for bots that are in memory.

    >>> import ishitori
    >>> ishitori.compare(lambda heaps, moves: moves[0]).accuracy < 0.5
    True
    >>> ishitori.win_rate("pattern", "perfect") > 0.38
    True

A bot is a callable, whose parameters are filled by name as for a bot in a file; a built-in's name;
or a mapping from positions to moves. It answers with a move, or with a mapping from moves to their
probabilities. It runs in this process, with no sandbox and no clock.
"""

from ._bots import Bot, declare
from ._core import VERSION as __version__
from ._games import Game, Move, Nim, Parity, Position
from ._judging import best_response, compare, tournament, win_rate
from ._policies import bot, from_policy
from ._results import Comparison, Tournament

__all__ = [
    "Bot",
    "Comparison",
    "Game",
    "Move",
    "Nim",
    "Parity",
    "Position",
    "Tournament",
    "__version__",
    "best_response",
    "bot",
    "compare",
    "declare",
    "from_policy",
    "tournament",
    "win_rate",
]
