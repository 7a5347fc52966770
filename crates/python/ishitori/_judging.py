"""Asking bots about every position, and judging their answers."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from typing import Literal

from . import _core
from ._bots import Bot, Contestant, DoesNotPlay
from ._games import Game, Move, Nim, Parity, Position
from ._numbers import whole
from ._results import Comparison, Tournament

USUAL_GAME = Nim()
MOST_SAMPLES = 65_535
# The attribute that holds the game of a bot created by this package.
MADE_FOR = "_ishitori_game"


def compare(
    bot: Bot,
    game: Game | None = None,
    *,
    seed: int = 0,
    samples: int | None = None,
    name: str | None = None,
) -> Comparison:
    """Compares a bot with best play at every position, as `referee compare` does.

    The game is 3-5-7 by default, or the parity game for a bot that plays only that. A bot is asked
    with 16 seeds wherever it uses randomness; with `samples`, it is asked that many times at every
    position. The seeds are derived from `seed`. A bot that returns distributions is asked once per
    position, and its figures are exact. A game with over 10 million positions is spot-checked.
    """
    sampling = checked_sampling(seed, samples)

    def compare_in(game: Game) -> Comparison:
        def examine(ready: _core.Player) -> _core.Examination:
            return _core.Examination(game._rules, ready, *sampling)

        return Comparison(Contestant(bot, game, name).ask(sampling[0], examine))

    try:
        return compare_in(checked_game(game, bot))
    except DoesNotPlay as refusal:
        if game is not None:
            raise
        try:
            return compare_in(Parity())
        except DoesNotPlay:
            raise refusal from None


def win_rate(
    bot: Bot,
    opponent: Bot = "random",
    game: Game | None = None,
    *,
    openings: Literal["start", "all"] = "start",
    seed: int = 0,
    samples: int | None = None,
) -> float:
    """The probability that a bot beats an opponent, when a coin toss decides who moves first.

    The rate is computed from both bots' answers, without playing games, so it is exact for
    built-ins and for deterministic bots. With `openings="all"`, every position is equally likely to
    be the start. A warning is issued if either bot forfeits at any position.
    """
    game = checked_game(game, bot, opponent)
    sampling = checked_sampling(seed, samples)
    all_openings = has_all(openings)
    own, other = (
        learn(each, game, None, all_openings, *sampling) for each in (bot, opponent)
    )
    for role, learned in [("bot", own), ("opponent", other)]:
        if learned.forfeits():
            warnings.warn(
                f"the {role} forfeits at some positions, and loses every game that gets there; "
                f"ishitori.compare({role}, game) shows why",
                stacklevel=2,
            )
    return own.win_rate(other, all_openings)


def tournament(
    bots: Mapping[str, Bot],
    game: Game | None = None,
    *,
    openings: Literal["start", "all"] = "start",
    seed: int = 0,
    samples: int | None = None,
) -> Tournament:
    """Computes a round robin of some bots, given by their names, as `referee run --exact` does.

    "exploit:NAME" is the best response to the bot of that name. A bot that does not play the game
    is listed as skipped.
    """
    if not isinstance(bots, Mapping) or not all(
        isinstance(name, str) and name for name in bots
    ):
        raise TypeError(
            'give each bot a name, as in {"mine": choose, "best": "perfect"}'
        )
    game = checked_game(game, *bots.values())
    sampling = checked_sampling(seed, samples)
    all_openings = has_all(openings)
    learned = []
    skipped = []
    for name, bot in bots.items():
        target = bot.removeprefix("exploit:") if isinstance(bot, str) else bot
        try:
            if isinstance(target, str) and target != bot and target in bots:
                bot = best_response(bots[target], game, seed=seed, samples=samples)
            learned.append(learn(bot, game, name, all_openings, *sampling))
        except DoesNotPlay as refusal:
            skipped.append((name, refusal.reason))
    forms = _core.tournament(game._rules, learned, skipped, all_openings, *sampling)
    return Tournament(dict(zip(("json", "text", "verbose text", "html"), forms)))


def best_response(
    bot: Bot, game: Game | None = None, *, seed: int = 0, samples: int | None = None
) -> dict[Position, Move]:
    """The best response to a bot: at each position, the move that minimises the bot's win rate.

    The mapping is itself a bot, the same as `exploit:` on the command line.
    """
    game = checked_game(game, bot)
    target = learn(bot, game, None, True, *checked_sampling(seed, samples))
    return dict(zip(game.positions(), target.best_response()))


def learn(
    bot: Bot,
    game: Game,
    name: str | None,
    all_openings: bool,
    seed: int,
    samples: int | None,
) -> _core.KnownPolicy:
    def ask(ready: _core.Player) -> _core.KnownPolicy:
        return _core.KnownPolicy(game._rules, ready, all_openings, seed, samples)

    return Contestant(bot, game, name).ask(seed, ask)


def checked_game(game: object, *bots: Bot) -> Game:
    """The game that is given, or else the one that one of the bots was made for."""
    if game is not None and not isinstance(game, Game):
        raise TypeError(
            "the game must be made by ishitori.Nim(…) or ishitori.Parity(…)"
        )
    made_for = (getattr(bot, MADE_FOR, None) for bot in bots)
    return game or next(filter(None, made_for), USUAL_GAME)


def checked_sampling(seed: int, samples: int | None) -> tuple[int, int | None]:
    checked_samples = (
        None if samples is None else whole(samples, "samples", 1, MOST_SAMPLES)
    )
    return whole(seed, "seed", 0, _core.MAX_SEED), checked_samples


def has_all(openings: str) -> bool:
    if openings not in ("start", "all"):
        raise ValueError('openings must be "start" or "all"')
    return openings == "all"
