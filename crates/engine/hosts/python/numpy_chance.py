"""Makes numpy's generators draw from the seed of each move, if the bot imports numpy."""

from __future__ import annotations

import importlib.machinery
import random
from collections.abc import Callable
from functools import cache
from typing import Any

from .chance import Chance

# Where a Mersenne Twister stands in its state, until something is drawn from it.
FRESH_POSITION = 624


class NumpyWatcher:
    """An import hook, which learns when `numpy.random` comes into being."""

    def __init__(self, chance: Chance) -> None:
        self.chance = chance

    def find_spec(self, name: str, path: Any, target: Any = None) -> Any:
        if name != "numpy.random":
            return None
        spec: Any = importlib.machinery.PathFinder.find_spec(name, path)
        run = spec.loader.exec_module

        def run_and_follow(module: Any) -> None:
            run(module)
            follow_shared_generator(module, self.chance)
            follow_new_generators(module, self.chance)

        spec.loader.exec_module = run_and_follow
        return spec


def follow_shared_generator(module: Any, chance: Chance) -> None:
    """Other libraries draw from it directly, so it is seeded before every move."""
    offset = chance.next_offset()

    def reseed() -> None:
        seed = chance.seed() + offset
        module.seed([seed & 0xFFFFFFFF, seed >> 32])

    def has_drawn() -> bool:
        return bool(
            module.get_state(legacy=False)["state"].get("pos") != FRESH_POSITION
        )

    reseed()
    chance.before_each_move.append(reseed)
    chance.draw_detectors.append(has_drawn)
    chance.is_stale = True


def follow_new_generators(module: Any, chance: Chance) -> None:
    plain = module.default_rng

    def default_rng(seed: Any = None) -> Any:
        if seed is not None or not chance.is_loading:
            return plain(random.getrandbits(64) if seed is None else seed)
        bits = module.PCG64(0)
        generator = waking_subclass(module.Generator)(bits)
        generator._wake = chance.once_a_move(
            lambda seed: setattr(bits, "state", module.PCG64(seed).state),
            chance.next_offset(),
        )
        generator._wake()
        return generator

    chance.replace(module, "default_rng", default_rng)


@cache
def waking_subclass(generator_type: type) -> Any:
    """A kind of generator whose methods first call its `_wake`."""

    def waking(method: Callable[..., Any]) -> Callable[..., Any]:
        def call(generator: Any, *arguments: Any, **keywords: Any) -> Any:
            generator._wake()
            return method(generator, *arguments, **keywords)

        return call

    members = {name: getattr(generator_type, name) for name in dir(generator_type)}
    methods: dict[str, Any] = {
        name: waking(member)
        for name, member in members.items()
        if callable(member) and not name.startswith("_")
    }
    # The generators that one spawns are of its type, and have nothing to wake.
    methods["_wake"] = lambda _generator: None
    return type("Generator", (generator_type,), methods)
