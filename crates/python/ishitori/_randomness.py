"""Temporarily patches this process's global RNGs for a bot, and restores them afterwards."""

from __future__ import annotations

import os
import random
import sys
import threading
from collections.abc import Callable
from typing import Any, TypeVar

from ._host.numpy_randomness import follow_new_generators, follow_shared_generator
from ._host.randomness import Randomness, Replacement

T = TypeVar("T")

# All threads share the generators, so only one bot runs at a time. The lock is reentrant because a
# bot may itself call the referee.
lock = threading.RLock()


def forget_other_threads() -> None:
    global lock
    lock = threading.RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=forget_other_threads)


def lend_randomness(
    seed: int, namespace: dict[str, Any], work: Callable[[LentRandomness], T]
) -> T:
    """During `work`, `random` and numpy draw from the seed of each move, as in a bot's own process.

    `namespace` holds the bot's globals, which are patched too in case of
    `from random import random`. This is not a context manager, because Ctrl-C can interrupt
    `__enter__` or `__exit__`.
    """
    with lock:
        lent = LentRandomness(namespace)
        try:
            lent.take_over(seed)
            return work(lent)
        finally:
            try:
                lent.give_back()
            except BaseException:
                lent.give_back()
                raise


class LentRandomness:
    """Records each patch before making it, so `give_back` is safe at any time and idempotent."""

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
        self.randomness = Randomness(seed, self.replacements)
        self.randomness.finish_loading()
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
        stand_ins = {id(old): new for _, _, old, new in self.replacements}
        for name, value in list(self.namespace.items()):
            if id(value) in stand_ins:
                self.rebound[name] = value
                self.namespace[name] = stand_ins[id(value)]

    def meet_numpy(self) -> None:
        self.numpy = sys.modules.get("numpy.random")
        if self.numpy:
            self.numpy_state = self.numpy.get_state(legacy=False)
            follow_new_generators(self.numpy, self.randomness)

    def must_ask_again(self) -> bool:
        """Whether the last answers came from numpy before it was seeded for each move.

        Seeding numpy costs more than most moves, so it begins only once the bot has used numpy's
        RNG.
        """
        if self.follows_numpy or "numpy.random" not in sys.modules:
            return False
        if not self.numpy:
            self.meet_numpy()
        elif same(self.numpy.get_state(legacy=False), self.numpy_state):
            return False
        follow_shared_generator(self.numpy, self.randomness)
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
