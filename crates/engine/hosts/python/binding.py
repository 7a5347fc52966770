"""Filling a function's parameters by their names."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import repeat
from typing import Any

from .chance import Chance
from .errors import CannotPlay, Declined, failure
from .lone_heap import LoneHeap
from .lookup import FOR_PARITY, SETUP, Function
from .questions import Batch, Json, Layout, Moves
from .signature import Parameter, all_positional, is_bound, is_unused, parameters_of

# Gives a parameter's value for each question of a batch.
Column = Callable[[Batch], Iterable[Any]]

# These have a meaning in some game, so in the others they are not taken for anything else.
NAMES_OF_SOME_GAME = {"heaps", "stones", "mine", "theirs", "last_stone", "winner"}
NAMES_OF_POSITION = {"heaps", "stones", "moves", "turn"}
# With any of these, a move may depend on more than the position though it draws nothing.
NAMES_THAT_VARY = {"seed", "turn", "last_move"}
# The legal moves of so many positions are kept, since most positions come again.
REMEMBERED_MOVES = 4096


def constant(value: Any) -> Column:
    return lambda _batch: repeat(value)


def has_numeric_limit(rules: Json) -> bool:
    return isinstance(rules["max_take"], int)


def allowed_takes(rules: Json) -> list[int] | None:
    """A fresh list of the takes, or None if they depend on the size of the heap."""
    if has_numeric_limit(rules):
        return list(range(1, rules["max_take"] + 1))
    return list(rules["takes"]) if rules.get("takes") else None


def game_columns(rules: Json, chance: Chance) -> dict[str, Column]:
    """The parameters that have a value under some rules."""
    layout = Layout(rules)
    columns = {key: constant(value) for key, value in rules["options"].items()}
    if layout.has_holdings:
        columns["mine"] = lambda batch: batch.number(1)
        columns["theirs"] = lambda batch: batch.number(2)
    else:
        columns["heaps"] = lambda batch: map(list, batch.heaps())
    if layout.heap_count == 1:
        columns["stones"] = lambda batch: batch.number(0)
    for key in ("max_take", "last_stone", "winner", "options"):
        if key in rules:
            columns[key] = constant(rules[key])
    moves_within = lru_cache(REMEMBERED_MOVES)(
        partial(Moves, listed=rules.get("takes"))
    )
    columns["moves"] = lambda batch: map(moves_within, batch.take_limits())
    columns.setdefault("takes", lambda _batch: map(allowed_takes, repeat(rules)))
    columns["rng"] = constant(chance.parameter)
    columns["seed"] = Batch.seeds
    columns["last_move"] = Batch.last_moves
    columns["rules"] = constant(rules)
    columns["turn"] = Batch.turns
    return columns


class Binding:
    """A function, and the way to find its arguments. It raises Declined if there is none."""

    def __init__(self, function: Function, rules: Json, chance: Chance) -> None:
        self.function = function
        self.rules = rules
        # Whether the loading of one of the bot's files was stopped.
        self.is_half_loaded = False
        self.offered = game_columns(rules, chance)
        if function.name == FOR_PARITY and "heaps" in rules and not function.is_named:
            raise Declined(f"it has only `{FOR_PARITY}`")
        parameters = parameters_of(function.call)
        self.notes = self.leave_own_takes(parameters)
        # What each parameter stands for. One that keeps its default stands for nothing.
        self.meanings = [self.meaning(at, each) for at, each in enumerate(parameters)]
        if is_unused(function.call, "last_move"):
            self.offered["last_move"] = constant(None)
        self.wants_last_move = "last_move" in self.meanings and not is_unused(
            function.call, "last_move"
        )
        self.wants_take_limits = "moves" in self.meanings
        self.layout = Layout(rules, self.wants_last_move, self.wants_take_limits)
        self.columns = [
            self.offered[meaning] if meaning else constant(parameter.default)
            for parameter, meaning in zip(parameters, self.meanings)
        ]
        self.call = all_positional(function.call, parameters)
        is_first_unknown = (
            self.meanings[:1] == ["heaps"] and parameters[0].name != "heaps"
        )
        if is_first_unknown and self.layout.heap_count == 1:
            self.columns[0] = self.offered["stones"]
            self.call = LoneHeap(self.call, chance.reset).call
        self.notes += [
            f"its parameter `{parameter.name}` gets max_take, which is {rules['max_take']}"
            for parameter, meaning in zip(parameters, self.meanings)
            if meaning == "max_take" != parameter.name
        ]

        if NAMES_OF_POSITION.isdisjoint(self.meanings):
            self.notes.append(
                f"`{function.name}` has no parameter for the position, so it moves without seeing "
                "it; an adapter can put the position where it looks"
            )

    def leave_own_takes(self, parameters: list[Parameter]) -> list[str]:
        """Under rules that list no takes, a `takes` that needs no value is the function's own, as
        it was before any rules had them. Returns a note if its author may expect otherwise."""
        names = [parameter.name for parameter in parameters]
        if "takes" not in names or "takes" in {**self.rules, **self.rules["options"]}:
            return []
        has_default = not parameters[names.index("takes")].is_required
        is_position = names[0] == "takes" and {"heaps", "stones"}.isdisjoint(names)
        if has_default or is_position:
            del self.offered["takes"]
        if has_default and has_numeric_limit(self.rules):
            note = (
                "its parameter `takes` keeps its default; without one it would get 1 to"
            )
            return [f"{note} {self.rules['max_take']}"]
        return []

    def meaning(self, index: int, parameter: Parameter) -> str | None:
        name = parameter.name
        meaning = name
        if is_bound(self.function.call, name) and name not in self.rules["options"]:
            return None
        if (
            name not in self.offered
            and name not in NAMES_OF_SOME_GAME
            and parameter.is_positional
        ):
            if index == 0:
                meaning = "stones" if self.function.name == FOR_PARITY else "heaps"
            elif (
                index == 1
                and parameter.is_required
                and self.function.is_named
                and has_numeric_limit(self.rules)
            ):
                meaning = "max_take"
        if meaning in self.offered:
            return meaning
        if parameter.is_required:
            raise self.refusal(index, name, meaning)
        return None

    def refusal(self, index: int, name: str, meaning: str) -> Declined:
        function = self.function.name
        if meaning in NAMES_OF_SOME_GAME:
            return Declined(f"these rules have no value for `{name}` of `{function}`")
        ways = [
            f"give it a value with --option {name}=VALUE, or a default",
            f"name it as one of {', '.join(self.offered)}",
            "call the function from an adapter, which `referee new adapter` writes",
        ]
        if "takes" in self.rules:
            ways.insert(0, "if it is what a move may take, name it `takes` or `moves`")
        elif index == 1 and self.function.is_named:
            ways.insert(0, "if it is the most that a move may take, set --max-take")
        detail = f"`{function}` needs `{name}`, which the referee cannot fill"
        for_student = (
            f"give it a default, or name it as one of {', '.join(self.offered)}"
        )
        return Declined(detail, "; or ".join(ways), for_student)

    def shows_its_chance(self) -> bool:
        """Whether a move that draws nothing can depend on the position alone."""
        varying = (
            NAMES_THAT_VARY if self.wants_last_move else NAMES_THAT_VARY - {"last_move"}
        )
        return varying.isdisjoint(self.meanings)

    def arguments(self, batch: Batch) -> Iterator[tuple[Any, ...]]:
        """The arguments for each question of a batch, and perhaps for more."""
        return (
            zip(*[column(batch) for column in self.columns])
            if self.columns
            else repeat(())
        )


def run_setup(setup: Any, rules: Json, chance: Chance) -> None:
    """Calls `setup_bot`, whose parameters can have all values but those of a position."""
    values = {**rules["options"], **rules, "rules": rules}
    values.update(seed=chance.seed(), rng=chance.parameter)
    parameters = parameters_of(setup)
    for parameter in parameters:
        if parameter.name == "takes" and parameter.is_required:
            values.setdefault("takes", allowed_takes(rules))
        if parameter.name not in values and parameter.is_required:
            raise CannotPlay(
                f"`{SETUP}` needs `{parameter.name}`, which the referee cannot fill",
                "give it a default, or name it as an option or as one of options, rules, seed",
            )
    try:
        all_positional(setup, parameters)(
            *(values.get(p.name, p.default) for p in parameters)
        )
    except BaseException as error:  # noqa: BLE001
        raise failure(f"`{SETUP}` failed", error) from None


def option_names(functions: Iterable[Any]) -> list[str] | None:
    """The names by which some functions can be given options, or None if they can see all."""
    names = [
        each.name
        for function in filter(callable, functions)
        for each in parameters_of(function)
    ]
    return None if {"options", "rules"} & set(names) else names
