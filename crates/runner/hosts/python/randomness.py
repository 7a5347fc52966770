"""Makes a bot's generators draw from the seed of each move.

Seeding costs more than most moves, so a generator is seeded only once a move draws from it.
Recorded games rely on the numbers that a seed produces, so those must never change.
"""

from __future__ import annotations

import os
import random
import time
from collections.abc import Callable

from .aliases import Any

SEED_BITS = 53
# Every other method of a generator comes down to one of these.
PRIMITIVES = ("getrandbits", "random", "gauss", "getstate", "setstate", "seed")

plain_seed = random.Random.seed
plain_urandom = os.urandom

# An owner, the name of its attribute, the original value, and what stands in for that.
Replacement = tuple[Any, str, Any, Any]


def is_the_time(seed: object) -> bool:
    """Whether a seed is the current time, in seconds or finer.

    A bot that seeds with the time wants fresh randomness, but would get the same numbers for up to
    a second.
    """
    if not isinstance(seed, (int, float)) or seed < 1e9:
        return False
    now = time.time()
    return any(
        (now - 2) * unit < seed < (now + 2) * unit for unit in (1, 1e3, 1e6, 1e9)
    )


class Relay:
    """Calls `before`, then a function. Unlike a closure, `call` works as a class attribute."""

    def __init__(
        self, before: Callable[[], object], function: Callable[..., Any]
    ) -> None:
        self.before = before
        self.function = function

    def call(self, *arguments: Any, **keywords: Any) -> Any:
        self.before()
        return self.function(*arguments, **keywords)


class Randomness:
    """The randomness of one process. Until `finish_loading`, all of it comes from `start_seed`.

    Each module or class attribute is recorded in `replacements` before it is patched.
    """

    def __init__(self, start_seed: int, replacements: list[Replacement]) -> None:
        # Gives the seed of the current move.
        self.seed: Callable[[], int] = lambda: start_seed
        self.is_loading = True
        # Whether `reset` must be called before the next move.
        self.is_stale = True
        self.resets = 0
        self.has_drawn = False
        self.kept_generators = 0
        # `reset` runs the `undo` callbacks once, and the `before_each_move` callbacks every time.
        self.undo: list[Callable[[], object]] = []
        self.before_each_move: list[Callable[[], object]] = []
        # Each tells whether the move has drawn from a generator whose calls cannot be intercepted.
        self.draw_detectors: list[Callable[[], bool]] = []
        self.replacements = replacements
        self.shared = SharedGenerator(self)
        # The parameter `rng`, which draws as `random.Random(seed)` does.
        self.parameter = random.Random(0)
        self.keep(self.parameter, offset=0)
        self.follow_new_generators()
        # The system's randomness cannot be seeded, but a draw from it can be noticed.
        self.replace(os, "urandom", Relay(self.note_draw, plain_urandom).call)
        self.replace(random, "_urandom", os.urandom)

    def replace(self, owner: Any, name: str, stand_in: Any) -> None:
        self.replacements.append((owner, name, getattr(owner, name), stand_in))
        setattr(owner, name, stand_in)

    def note_draw(self) -> None:
        self.is_stale = self.has_drawn = True

    def move_has_drawn(self) -> bool:
        detectors = self.draw_detectors
        return self.has_drawn or bool(detectors and any(each() for each in detectors))

    def finish_loading(self) -> None:
        self.is_loading = False

    def reset(self) -> None:
        """Forgets all draws so far, so that the next ones come from the seed afresh."""
        self.resets += 1
        self.shared.reset()
        while self.undo:
            self.undo.pop()()
        for prepare in self.before_each_move:
            prepare()
        self.has_drawn = False
        self.is_stale = bool(self.before_each_move)

    def next_offset(self) -> int:
        """A new offset to add to the move's seed, so that each generator has its own stream."""
        self.kept_generators += 1
        return (self.kept_generators + 1) << SEED_BITS

    def once_a_move(
        self, reseed: Callable[[int], object], offset: int
    ) -> Callable[[], None]:
        """A function to call before each draw. Its first call in a move calls `reseed`."""
        seeded_after = -1

        def wake() -> None:
            nonlocal seeded_after
            if seeded_after != self.resets:
                seeded_after = self.resets
                self.note_draw()
                reseed(self.seed() + offset)

        return wake

    def keep(self, generator: random.Random, offset: int) -> None:
        """Makes a long-lived generator reseed from the move's seed on its first use in a move."""
        attributes = vars(generator)

        def reseed(seed: int) -> None:
            plain_seed(generator, seed)
            # Remove the wrappers, so that the rest of the move draws at full speed. They stay while
            # the bot loads, since the bot may store one of the generator's methods.
            if not self.is_loading:
                for name in relays:
                    attributes.pop(name, None)
                self.undo.append(lambda: attributes.update(relays))

        wake = self.once_a_move(reseed, offset)
        relays = {
            name: Relay(wake, getattr(generator, name)).call for name in PRIMITIVES
        }
        attributes.update(relays)

    def follow_new_generators(self) -> None:
        """Makes a `random.Random()` with no seed, or seeded with the time, use the move's seed."""

        def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            a = None if is_the_time(a) else a
            is_new = generator is not self.shared.generator and "seed" not in vars(
                generator
            )
            if a is None and self.is_loading and is_new:
                self.keep(generator, self.next_offset())
            else:
                plain_seed(
                    generator, random.getrandbits(64) if a is None else a, version
                )

        self.replace(random.Random, "seed", seed)


class SharedGenerator:
    """The generator behind the functions of `random`.

    Most moves need only a few random bits. This class hands out the bits of the move's seed
    directly, and seeds the real generator only if a move needs more.
    """

    def __init__(self, randomness: Randomness) -> None:
        self.randomness = randomness
        self.generator: Any = vars(random)["_inst"]
        self.attributes = vars(self.generator)
        # The bits of the seed that are not handed out yet, or -1 once the generator is seeded.
        self.spare_bits = 0
        self.stand_ins: dict[str, Any] = {
            "getrandbits": self.getrandbits,
            "random": self.random,
            "gauss_next": None,
        }
        for name in ("getstate", "setstate", "seed"):
            self.stand_ins[name] = Relay(self.seed_once, self.late_bound(name)).call
            randomness.replace(random, name, self.stand_ins[name])
        randomness.replace(random, "getrandbits", self.draw_bits)
        randomness.replace(random, "random", self.draw_fraction)
        self.seed_once()

    def late_bound(self, name: str) -> Callable[..., Any]:
        return lambda *arguments, **keywords: getattr(self.generator, name)(
            *arguments, **keywords
        )

    def draw_bits(self, count: int) -> Any:
        return self.generator.getrandbits(count)

    def draw_fraction(self) -> Any:
        return self.generator.random()

    def getrandbits(self, count: int) -> Any:
        if type(count) is not int or not 0 <= count <= self.spare_bits:
            self.seed_once()
            return self.generator.getrandbits(count)
        randomness = self.randomness
        randomness.is_stale = randomness.has_drawn = True
        self.spare_bits -= count
        return randomness.seed() >> self.spare_bits & (1 << count) - 1

    def random(self) -> Any:
        return self.getrandbits(SEED_BITS) / 2**SEED_BITS

    def seed_once(self) -> None:
        """Seeds the generator, which then draws by its own methods for the rest of the move."""
        if self.spare_bits >= 0:
            self.randomness.note_draw()
            self.spare_bits = -1
            self.attributes.clear()
            plain_seed(self.generator, self.randomness.seed() + (1 << SEED_BITS))

    def reset(self) -> None:
        self.attributes.update(self.stand_ins)
        self.spare_bits = SEED_BITS
