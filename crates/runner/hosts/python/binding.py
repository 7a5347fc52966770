"""Calls the bot's function with the arguments that the referee's `calls` module has chosen."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import repeat

from .aliases import Any, Json
from .errors import CannotPlay, fault_of
from .lookup import SETUP
from .questions import Batch, Layout, move_lister
from .randomness import Randomness
from .signature import all_positional, parameters_of

# Gives an argument for each question of a batch.
Column = Callable[[Batch], Iterable[Any]]
# The value name that means that a parameter keeps its default.
DEFAULT = "_"


def constant(value: Any) -> Column:
    return lambda _batch: repeat(value)


def allowed_takes(rules: Json) -> list[int] | None:
    """A fresh list of the takes, or None if they depend on the size of the heap."""
    if isinstance(rules["max_take"], int):
        return list(range(1, rules["max_take"] + 1))
    return list(rules["takes"]) if rules.get("takes") else None


def columns_by_word(
    rules: Json, order: Json, randomness: Randomness
) -> dict[str, Column]:
    list_moves = move_lister(rules.get("takes"))
    return {
        **{
            word: constant(rules.get(word))
            for word in ("max_take", "last_stone", "winner", "options")
        },
        "heaps": lambda batch: map(list, batch.heaps()),
        "stones": lambda batch: batch.number(0),
        "mine": lambda batch: batch.number(1),
        "theirs": lambda batch: batch.number(2),
        "moves": lambda batch: map(list_moves, batch.take_limits()),
        "takes": lambda _batch: map(allowed_takes, repeat(rules)),
        "rng": constant(randomness.parameter),
        "seed": Batch.seeds,
        "last_move": Batch.last_moves if order["has_last_move"] else constant(None),
        "rules": constant(rules),
        "turn": Batch.turns,
    }


class Binding:
    """A function, and the arguments for each of its readings (candidate argument lists)."""

    # The first note on code of the bot's that was not run.
    skipped: str | None = None

    def __init__(
        self, function: Any, rules: Json, order: Json, randomness: Randomness
    ) -> None:
        self.layout = Layout(rules, order["has_last_move"], order["has_take_limits"])
        self.randomness = randomness
        parameters = parameters_of(function)
        self.call = all_positional(function, parameters)
        columns = columns_by_word(rules, order, randomness)
        columns.update(
            {name: constant(value) for name, value in rules["options"].items()}
        )
        self.readings = [
            [
                constant(parameters[at].default) if word == DEFAULT else columns[word]
                for at, word in enumerate(
                    words + [DEFAULT] * (len(parameters) - len(words))
                )
            ]
            for words in order["readings"]
        ]

    def arguments(self, batch: Batch) -> Iterator[tuple[Any, ...]]:
        """The arguments for each question of a batch, as an iterator that may be infinite."""
        columns = self.readings[batch.reading]
        return zip(*[column(batch) for column in columns]) if columns else repeat(())


def run_setup(setup: Any, rules: Json, randomness: Randomness) -> None:
    """Calls `setup_bot`, which may take any value that does not depend on a position."""
    values = {**rules["options"], **rules, "rules": rules}
    values.update(seed=randomness.seed(), rng=randomness.parameter)
    parameters = parameters_of(setup)
    for parameter in parameters:
        if parameter.name == "takes" and parameter.is_required:
            values.setdefault("takes", allowed_takes(rules))
        if parameter.name not in values and parameter.is_required:
            raise CannotPlay(
                f"`{SETUP}` needs `{parameter.name}`, which the referee cannot fill"
            )
    try:
        all_positional(setup, parameters)(
            *(values.get(p.name, p.default) for p in parameters)
        )
    except BaseException as error:  # noqa: BLE001
        raise CannotPlay(**fault_of(error, f"`{SETUP}` failed:", "start")) from None
