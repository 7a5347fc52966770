"""Makes numpy's generators draw from the seed of each move, if the bot imports numpy."""

from __future__ import annotations

import importlib.machinery
import random
from collections.abc import Callable
from functools import cache

from .aliases import Any
from .randomness import Randomness, is_the_time

# The `pos` of a freshly seeded Mersenne Twister, before any number is drawn.
FRESH_POSITION = 624


class NumpyWatcher:
    """An import hook that patches `numpy.random` as soon as it is imported."""

    def __init__(self, randomness: Randomness) -> None:
        self.randomness = randomness

    def find_spec(self, name: str, path: Any, target: Any = None) -> Any:
        if name != "numpy.random":
            return None
        spec: Any = importlib.machinery.PathFinder.find_spec(name, path)
        run = spec.loader.exec_module

        def run_and_follow(module: Any) -> None:
            run(module)
            follow_shared_generator(module, self.randomness)
            follow_new_generators(module, self.randomness)

        spec.loader.exec_module = run_and_follow
        return spec


def follow_shared_generator(module: Any, randomness: Randomness) -> None:
    """Seeds numpy's global generator before every move, since other libraries use it directly."""
    offset = randomness.next_offset()
    plain_seed = module.seed

    def reseed() -> None:
        seed = randomness.seed() + offset
        plain_seed([seed & 0xFFFFFFFF, seed >> 32])

    def seed(seed: Any = None) -> None:
        if not is_the_time(seed):
            plain_seed(seed)

    def has_drawn() -> bool:
        return bool(
            module.get_state(legacy=False)["state"].get("pos") != FRESH_POSITION
        )

    reseed()
    randomness.replace(module, "seed", seed)
    randomness.before_each_move.append(reseed)
    randomness.draw_detectors.append(has_drawn)
    randomness.is_stale = True


def follow_new_generators(module: Any, randomness: Randomness) -> None:
    plain = module.default_rng

    def default_rng(seed: Any = None) -> Any:
        seed = None if is_the_time(seed) else seed
        if seed is not None or not randomness.is_loading:
            return plain(random.getrandbits(64) if seed is None else seed)
        bits = module.PCG64(0)
        generator = waking_subclass(module.Generator)(bits)
        generator._wake = randomness.once_a_move(
            lambda seed: setattr(bits, "state", module.PCG64(seed).state),
            randomness.next_offset(),
        )
        generator._wake()
        return generator

    randomness.replace(module, "default_rng", default_rng)


@cache
def waking_subclass(generator_type: type) -> Any:
    """A subclass whose public methods first call `_wake`, which reseeds it once per move."""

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
    # Generators made by `spawn` have the same subclass, but need no reseeding.
    methods["_wake"] = lambda _generator: None
    return type("Generator", (generator_type,), methods)
