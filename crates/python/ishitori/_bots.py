"""From what a user calls a bot to a player that the compiled part can ask."""

from __future__ import annotations

import functools
import inspect
import json
import os
import reprlib
import sys
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, Union

from . import _core
from ._chance import LentChance, T, lend_chance
from ._games import Game
from ._host.answering import Outbox, answer_batch
from ._host.binding import Binding
from ._host.errors import Declined
from ._host.lookup import FOR_PARITY, SETUP, USUAL, Function
from ._host.questions import Batch, Json

Bot = Union[Callable[..., Any], Mapping[Any, Any], str]
"""A callable, a mapping from positions to moves, or a built-in's name."""


class DoesNotPlay(ValueError):
    """A bot declines some rules."""

    def __init__(self, name: str, game: Game, reason: str) -> None:
        super().__init__(f"bot `{name}` does not play {game}: {reason}")
        self.reason = reason

    def __reduce__(self) -> tuple[Any, ...]:
        return ValueError, self.args


def with_player(
    bot: Bot,
    game: Game,
    seed: int,
    name: str | None,
    ask: Callable[[_core.Player], T],
) -> T:
    """Hands `ask` the bot, ready to be asked. It raises DoesNotPlay if the bot cannot be."""
    if isinstance(bot, str):
        builtin = _core.Player.builtin(bot, name)
        if reason := builtin.refusal(game._rules):
            raise DoesNotPlay(name or bot, game, reason)
        return ask(builtin)
    rules = {
        "protocol": 1,
        **game.to_dict(),
        "move_time_ms": _core.MOVE_TIME_MS,
        "options": {},
    }
    function = as_function(bot, rules)
    file = file_of(function)
    label = name or (
        os.path.splitext(os.path.basename(file))[0] if file else function.name
    )
    namespace = globals_of(function.call)

    def bind_and_ask(lent: LentChance) -> T:
        try:
            binding = Binding(function, rules, lent.chance)
        except Declined as refusal:
            reason = "; ".join(filter(None, [refusal.detail, refusal.student_hint]))
            raise DoesNotPlay(label, game, reason) from None
        notes = binding.notes
        if SETUP in namespace:
            notes = [*notes, f"`{SETUP}` was not called: call it yourself first"]
        caller = Caller(binding, lent)
        return ask(
            _core.Player.function(
                caller, label, function.name, file, function.is_named, notes
            )
        )

    return lend_chance(seed, namespace, bind_and_ask)


def as_function(bot: Any, rules: Json) -> Function:
    if isinstance(bot, Mapping):
        return Function(
            "table", function_of_table(bot, rules), is_named=True, owner=None
        )
    if not callable(bot) or inspect.isclass(bot):
        raise TypeError(
            "a bot is a callable, a mapping from positions to moves or a built-in's name, "
            f"not {reprlib.repr(bot)}; for an agent, make one and pass the method that chooses "
            "its move; for a table, pass a dict"
        )
    named = bot.func if isinstance(bot, functools.partial) else bot
    name = str(getattr(named, "__name__", type(named).__name__)).strip("<>")
    if inspect.ismethod(bot):
        name = bot.__qualname__.rpartition(">.")[2]
    return Function(name, bot, is_named=name not in (USUAL, FOR_PARITY), owner=None)


def function_of_table(table: Mapping[Any, Any], rules: Json) -> Callable[..., Any]:
    """A table's keys are positions as tuples or, with one heap, as numbers."""

    def look_up(key: Any) -> Any:
        # Indexing would add the key to a defaultdict.
        if (
            key not in table
            and isinstance(table, defaultdict)
            and table.default_factory
        ):
            return table.default_factory()
        return table[key]

    def in_parity(stones: int, mine: int, theirs: int) -> Any:
        return look_up((stones, mine, theirs))

    def in_nim(heaps: list[int]) -> Any:
        is_bare = len(heaps) == 1 and heaps[0] in table
        return look_up(heaps[0] if is_bare else tuple(heaps))

    return in_nim if "heaps" in rules else in_parity


def file_of(function: Function) -> str | None:
    """The file from which the command could enter a function, if there is one."""
    module = sys.modules.get(getattr(function.call, "__module__", None) or "__main__")
    file = getattr(module, "__file__", None)
    if not file or getattr(module, function.name, None) is not function.call:
        return None
    if module is sys.modules.get("__main__"):
        return None
    here = os.path.join(os.getcwd(), "")
    return str(file).removeprefix(here)


def globals_of(call: Any) -> dict[str, Any]:
    """The globals of the code that a callable runs first."""
    while isinstance(call, functools.partial):
        call = call.func
    own = inspect.unwrap(call) if inspect.isroutine(call) else type(call).__call__
    namespace: dict[str, Any] = getattr(own, "__globals__", {})
    return namespace


class Caller:
    """Answers batches of questions for a function."""

    def __init__(self, binding: Binding, lent: LentChance) -> None:
        self.binding = binding
        self.lent = lent
        self.wants_last_move = binding.wants_last_move
        self.wants_take_limits = binding.wants_take_limits
        self.shows_its_chance = binding.shows_its_chance()

    def answer(
        self, words: list[int], count: int
    ) -> tuple[list[int], list[bool], bytes]:
        """The words of the moves, whether each drew chance, and the faults by index, as JSON."""
        faults: dict[int, Json] = {}
        outbox = Outbox(
            moves=[0] * (2 * count),
            draws=[False] * count,
            answered=[0],
            report=faults.__setitem__,
            is_fatal=lambda error: not isinstance(error, (Exception, SystemExit)),
        )
        batch = Batch(words, self.binding.layout)
        answer_batch(batch, count, self.binding, self.lent.chance, outbox)
        if self.lent.must_ask_again():
            return self.answer(words, count)
        described = json.dumps(faults, ensure_ascii=False) if faults else "{}"
        return outbox.moves, outbox.draws, described.encode(errors="replace")
