"""Asking bots about every position, and judging their answers."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from typing import Literal

from . import _core
from ._bots import Bot, DoesNotPlay, with_player
from ._games import Game, Nim, Parity
from ._numbers import whole
from ._results import Comparison, Tournament

USUAL_GAME = Nim()
MOST_SAMPLES = 65_535


def compare(
    bot: Bot,
    game: Game | None = None,
    *,
    seed: int = 0,
    samples: int | None = None,
    name: str | None = None,
) -> Comparison:
    """Holds a bot against best play at every position, as `referee compare` does.

    The game is 3-5-7 by default, or the parity game for a bot that plays only that. A bot is asked
    with 16 seeds wherever it draws chance; `samples` asks so many times everywhere. The seeds come
    from `seed`. A game with over 10 million positions is spot-checked.
    """
    sampling = checked_sampling(seed, samples)

    def compare_in(game: Game) -> Comparison:
        def examine(ready: _core.Player) -> _core.Examination:
            return _core.Examination(game._rules, ready, *sampling)

        return Comparison(with_player(bot, game, sampling[0], name, examine))

    try:
        return compare_in(checked_game(game))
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
    """A bot's chance to beat an opponent, with the first move drawn by lot.

    It is computed from both bots' answers, and no game is played. So it is exact for built-ins, and
    for bots that draw no chance. With `openings="all"`, every position is as likely a start.
    A bot that forfeits anywhere gets a warning.
    """
    game = checked_game(game)
    sampling = checked_sampling(seed, samples)
    all_openings = has_all(openings)
    own, other = (learn(each, game, None, *sampling) for each in (bot, opponent))
    for role, learnt in [("bot", own), ("opponent", other)]:
        if learnt.forfeits():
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

    A bot that does not play the game is listed as skipped.
    """
    if not isinstance(bots, Mapping) or not all(
        isinstance(name, str) and name for name in bots
    ):
        raise TypeError(
            'give each bot a name, as in {"mine": choose, "best": "perfect"}'
        )
    game = checked_game(game)
    sampling = checked_sampling(seed, samples)
    all_openings = has_all(openings)
    learnt = []
    skipped = []
    for name, bot in bots.items():
        try:
            learnt.append(learn(bot, game, name, *sampling))
        except DoesNotPlay as refusal:
            skipped.append((name, refusal.reason))
    forms = _core.tournament(game._rules, learnt, skipped, all_openings, *sampling)
    return Tournament(dict(zip(("json", "text", "html"), forms)))


def learn(
    bot: Bot, game: Game, name: str | None, seed: int, samples: int | None
) -> _core.Learnt:
    def ask(ready: _core.Player) -> _core.Learnt:
        return _core.Learnt(game._rules, ready, seed, samples)

    return with_player(bot, game, seed, name, ask)


def checked_game(game: object) -> Game:
    if game is not None and not isinstance(game, Game):
        raise TypeError(
            "the game must be made by ishitori.Nim(…) or ishitori.Parity(…)"
        )
    return game or USUAL_GAME


def checked_sampling(seed: int, samples: int | None) -> tuple[int, int | None]:
    checked_samples = (
        None if samples is None else whole(samples, "samples", 1, MOST_SAMPLES)
    )
    return whole(seed, "seed", 0, _core.MAX_SEED), checked_samples


def has_all(openings: str) -> bool:
    if openings not in ("start", "all"):
        raise ValueError('openings must be "start" or "all"')
    return openings == "all"
