"""Converts any kind of bot that a user passes in to a `_core.Player`."""

from __future__ import annotations

import functools
import inspect
import json
import os
import reprlib
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Union, cast

from . import _core
from ._games import Game
from ._host.aliases import Json
from ._host.answering import answer_batch
from ._host.binding import Binding
from ._host.lookup import SETUP, Function
from ._host.questions import Batch
from ._host.signature import describe
from ._randomness import LentRandomness, T, lend_randomness


class DoesNotPlay(ValueError):
    """A bot declines some rules."""

    def __init__(self, name: str, game: Game, reason: str) -> None:
        super().__init__(f"bot `{name}` does not play {game}: {reason}")
        self.reason = reason

    def __reduce__(self) -> tuple[Any, ...]:
        return ValueError, self.args


class Declared(NamedTuple):
    """A function with an explicit declaration of its arguments."""

    function: Callable[..., Any]
    call: str


def declare(function: Callable[..., Any], call: str) -> Declared:
    """A bot that is called with the values that `call` names, whatever its parameters are named.

    `declare(pick, "pick(max_take, stones)")` corresponds to `FILE:pick(max_take, stones)` on the
    command line. `call` may also be just the argument list, "max_take, stones".
    """
    return Declared(function, call if "(" in call else f"bot({call})")


Bot = Union[Callable[..., Any], Mapping[Any, Any], str, Declared]
"""A callable, a mapping from positions to moves, a built-in's name, or a declared call."""


class Contestant:
    """A bot bound to a game. If the bot declines it, `__init__` or `ask` raises DoesNotPlay."""

    def __init__(self, bot: Bot, game: Game, name: str | None = None) -> None:
        self.game = game
        self.player: _core.Player | None = None
        self.caller: Caller | None = None
        if isinstance(bot, str):
            self.label = name or bot
            self.player = self.unless_declined(_core.Player.builtin(bot, name))
            return
        self.declared = bot.call if isinstance(bot, Declared) else None
        rules = {
            "protocol": 1,
            **game.to_dict(),
            "move_time_ms": _core.MOVE_TIME_MS,
            "options": {},
        }
        function = as_function(
            bot.function if isinstance(bot, Declared) else bot, rules
        )
        self.file = file_of(function)
        stem = self.file and os.path.splitext(os.path.basename(self.file))[0]
        self.label = name or stem or function.name
        self.namespace = globals_of(function.call)
        self.caller = Caller(function, rules)

    def ask(self, seed: int, work: Callable[[_core.Player], T]) -> T:
        """Calls `work` with the player, while the global RNGs are seeded from each move's seed."""
        caller = self.caller
        if caller is None:
            return work(cast(_core.Player, self.player))

        def lend_and_work(lent: LentRandomness) -> T:
            caller.lent = lent
            self.player = self.player or self.read_call(caller)
            return work(self.player)

        return lend_randomness(seed, self.namespace, lend_and_work)

    def read_call(self, caller: Caller) -> _core.Player:
        name, call = caller.function.name, caller.function.call
        signature = describe(name, call, 1 if "heaps" in caller.rules else 3)
        described = json.dumps({"signatures": [signature]})
        skipped_setup = f"`{SETUP}` was not called: call it yourself first"
        notes = [skipped_setup] if SETUP in self.namespace else []
        rules = self.game._rules
        return self.unless_declined(
            _core.Player.function(
                rules, caller, self.label, described, self.declared, self.file, notes
            )
        )

    def unless_declined(self, player: _core.Player) -> _core.Player:
        if reason := player.refusal(self.game._rules):
            raise DoesNotPlay(self.label, self.game, reason)
        return player


def as_function(bot: Any, rules: Json) -> Function:
    if isinstance(bot, Mapping):
        return Function("table", function_of_table(bot, rules), owner=None)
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
    return Function(name, bot, owner=None)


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
    """The file from which the `referee` command could load this function, if there is one."""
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

    lent: LentRandomness

    def __init__(self, function: Function, rules: Json) -> None:
        self.function = function
        self.rules = rules
        file = globals_of(function.call).get("__file__")
        folder = os.path.dirname(os.path.abspath(file)) + os.sep if file else ""
        self.folder = json.dumps(folder, ensure_ascii=False)[1:-1]

    def bind(self, order: str) -> None:
        self.binding = Binding(
            self.function.call, self.rules, json.loads(order), self.lent.randomness
        )
        self.call = self.binding.call

    def answer(
        self, words: list[int], count: int, trial: int | None, stated: Any
    ) -> tuple[list[int], list[bool], bytes]:
        """Returns the moves as flat heap/take pairs, a used-randomness flag for each, and the
        faults by question index as JSON.

        `trial` is the index of the reading (a candidate argument list) being tried, if any.
        `stated` collects the answers that are distributions; if it is None, a move is sampled from
        each.
        """
        self.binding.call = (
            self.call if trial is None else functools.partial(call_briefly, self.call)
        )
        faults: dict[int, Json] = {}
        moves, draws = [0] * (2 * count), [False] * count
        answer_batch(
            Batch(words, self.binding.layout, trial or 0),
            self.binding,
            moves,
            draws,
            answered=[0],
            report=faults.__setitem__,
            is_fatal=lambda error: not isinstance(error, (Exception, SystemExit)),
            keep=stated and stated.keep,
        )
        if self.lent.must_ask_again():
            if stated:
                stated.clear()
            return self.answer(words, count, trial, stated)
        described = json.dumps(faults, ensure_ascii=False) if faults else "{}"
        # Make paths relative to the bot's folder, as the `referee` command does.
        described = described.replace(self.folder, "")
        return moves, draws, described.encode(errors="replace")


def call_briefly(function: Callable[..., Any], *arguments: Any) -> Any:
    """Calls `function` under the default move time limit: wrong arguments may make it loop."""
    deadline = time.monotonic() + _core.MOVE_TIME_MS / 1000

    def check_time(*_event: object) -> Any:
        if time.monotonic() > deadline:
            raise TimeoutError
        return check_time

    previous = sys.gettrace()
    sys.settrace(check_time)
    try:
        return function(*arguments)
    finally:
        sys.settrace(previous)
