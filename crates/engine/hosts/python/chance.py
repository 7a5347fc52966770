"""Makes a bot's generators draw from the seed of each move.

Seeding costs more than most moves, so a generator is seeded only once a move draws from it.
Records rely on the draws that a seed gives, so those may never change.
"""

from __future__ import annotations

import os
import random
from collections.abc import Callable
from typing import Any, NamedTuple

SEED_BITS = 53
# Every other method of a generator comes down to one of these.
PRIMITIVES = ("getrandbits", "random", "gauss", "getstate", "setstate", "seed")

plain_seed = random.Random.seed
plain_urandom = os.urandom


class Replacement(NamedTuple):
    owner: Any
    name: str
    original: Any
    stand_in: Any


class Relay:
    """Calls `before`, and then a function. Unlike a closure, its `call` may be kept in a class."""

    def __init__(
        self, before: Callable[[], object], function: Callable[..., Any]
    ) -> None:
        self.before = before
        self.function = function

    def call(self, *arguments: Any, **keywords: Any) -> Any:
        self.before()
        return self.function(*arguments, **keywords)


class Chance:
    """The chance of one process. Until `finish_loading`, all of it comes from `start_seed`.

    It adds to `replacements` each attribute of a module or a class that it is about to replace.
    """

    def __init__(self, start_seed: int, replacements: list[Replacement]) -> None:
        # Gives the seed of the move in hand.
        self.seed: Callable[[], int] = lambda: start_seed
        self.is_loading = True
        # Whether `reset` must be called before the next move.
        self.is_stale = True
        self.resets = 0
        self.has_drawn = False
        self.kept_generators = 0
        # What `reset` does once, and what it does every time.
        self.undo: list[Callable[[], object]] = []
        self.before_each_move: list[Callable[[], object]] = []
        # Each tells whether the move has drawn from a generator that cannot be watched.
        self.draw_detectors: list[Callable[[], bool]] = []
        self.replacements = replacements
        self.shared = SharedGenerator(self)
        # The parameter `rng`, which draws as `random.Random(seed)` does.
        self.parameter = random.Random(0)
        self.keep(self.parameter, offset=0)
        self.follow_new_generators()
        # The system's chance cannot be seeded, but a draw from it can be noticed.
        self.replace(os, "urandom", Relay(self.note_draw, plain_urandom).call)
        self.replace(random, "_urandom", os.urandom)

    def replace(self, owner: Any, name: str, stand_in: Any) -> None:
        self.replacements.append(
            Replacement(owner, name, getattr(owner, name), stand_in)
        )
        setattr(owner, name, stand_in)

    def note_draw(self) -> None:
        self.is_stale = self.has_drawn = True

    def move_has_drawn(self) -> bool:
        return self.has_drawn or any(detect() for detect in self.draw_detectors)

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
        """What is added to a move's seed for one more generator, so that each draws its own."""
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
        """Has a generator that outlives a move start each move from that move's seed."""
        attributes = vars(generator)

        def reseed(seed: int) -> None:
            plain_seed(generator, seed)
            # For the rest of a move it draws at full speed. While the bot loads, the relays
            # stay, since the bot may keep one of its methods.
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
        """From now on, a `random.Random()` without a seed gets its chance from ours."""

        def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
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

    Most moves draw only a few bits. It hands out the move's seed itself as those, and is seeded
    only if a move needs more.
    """

    def __init__(self, chance: Chance) -> None:
        self.chance = chance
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
            chance.replace(random, name, self.stand_ins[name])
        chance.replace(random, "getrandbits", self.draw_bits)
        chance.replace(random, "random", self.draw_fraction)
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
        chance = self.chance
        chance.is_stale = chance.has_drawn = True
        self.spare_bits -= count
        return chance.seed() >> self.spare_bits & (1 << count) - 1

    def random(self) -> Any:
        return self.getrandbits(SEED_BITS) / 2**SEED_BITS

    def seed_once(self) -> None:
        """Seeds the generator, which then draws by its own methods for the rest of the move."""
        if self.spare_bits >= 0:
            self.chance.note_draw()
            self.spare_bits = -1
            self.attributes.clear()
            plain_seed(self.generator, self.chance.seed() + (1 << SEED_BITS))

    def reset(self) -> None:
        self.attributes.update(self.stand_ins)
        self.spare_bits = SEED_BITS
