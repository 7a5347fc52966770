"""Lending this process's generators to a bot, and putting them back as they were."""

from __future__ import annotations

import os
import random
import sys
import threading
from collections.abc import Callable
from typing import Any, TypeVar

from ._host.chance import Chance, Replacement
from ._host.numpy_chance import follow_new_generators, follow_shared_generator

T = TypeVar("T")

# All threads share the generators, so bots take turns. A bot may itself call the referee.
lock = threading.RLock()


def forget_other_threads() -> None:
    global lock
    lock = threading.RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=forget_other_threads)


def lend_chance(
    seed: int, namespace: dict[str, Any], work: Callable[[LentChance], T]
) -> T:
    """During `work`, `random` and numpy draw from the seed of each move, as in a bot's own process.

    `namespace` holds the bot's globals, which may have come from `from random import random`.
    This is no context manager, since Ctrl-C can come within `__enter__` or `__exit__`.
    """
    with lock:
        lent = LentChance(namespace)
        try:
            lent.take_over(seed)
            return work(lent)
        finally:
            try:
                lent.give_back()
            except BaseException:
                lent.give_back()
                raise


class LentChance:
    """Each change is noted before it is made, so `give_back` is right at any moment, and twice."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self.namespace = namespace
        self.rebound: dict[str, Any] = {}
        self.replacements: list[Replacement] = []
        self.numpy: Any = None
        self.numpy_state: Any = None
        self.follows_numpy = False
        self.generator = vars(random)["_inst"]
        self.state = random.Random.getstate(self.generator)
        self.attributes = dict(vars(self.generator))

    def take_over(self, seed: int) -> None:
        self.chance = Chance(seed, self.replacements)
        self.chance.finish_loading()
        self.meet_numpy()
        self.rebind()

    def give_back(self) -> None:
        self.namespace.update(self.rebound)
        for owner, name, original, _ in reversed(self.replacements):
            setattr(owner, name, original)
        random.Random.setstate(self.generator, self.state)
        vars(self.generator).clear()
        vars(self.generator).update(self.attributes)
        if self.numpy_state:
            self.numpy.set_state(self.numpy_state)

    def rebind(self) -> None:
        stand_ins = {id(each.original): each.stand_in for each in self.replacements}
        for name, value in list(self.namespace.items()):
            if id(value) in stand_ins:
                self.rebound[name] = value
                self.namespace[name] = stand_ins[id(value)]

    def meet_numpy(self) -> None:
        self.numpy = sys.modules.get("numpy.random")
        if self.numpy:
            self.numpy_state = self.numpy.get_state(legacy=False)
            follow_new_generators(self.numpy, self.chance)

    def must_ask_again(self) -> bool:
        """Whether the last answers came from numpy before it was seeded for each move.

        Seeding it costs more than most moves, so that begins only once the bot has drawn from it.
        """
        if self.follows_numpy or "numpy.random" not in sys.modules:
            return False
        if not self.numpy:
            self.meet_numpy()
        elif same(self.numpy.get_state(legacy=False), self.numpy_state):
            return False
        follow_shared_generator(self.numpy, self.chance)
        self.follows_numpy = True
        return True


def same(one: Any, other: Any) -> bool:
    """Compares two states of a generator, which hold arrays."""
    if isinstance(one, dict):
        return one.keys() == other.keys() and all(
            same(one[key], other[key]) for key in one
        )
    return bool(
        one.tobytes() == other.tobytes() if hasattr(one, "tobytes") else one == other
    )
