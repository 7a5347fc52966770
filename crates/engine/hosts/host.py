"""Hosts a bot that is a Python function. players/mailbox.rs describes the exchange.

Arguments: FILE FUNCTION PLACE ORDERS REPLIES MAILBOX. FUNCTION may be empty, and PLACE
is "folder" if the file has its folder to itself.
"""

from __future__ import annotations

import sys

# The bot's neighbours must not stand in for the modules that follow.
if sys.path[0] == "":
    del sys.path[0]

import builtins
import faulthandler
import importlib.machinery
import importlib.util
import inspect
import io
import json
import mmap
import numbers
import os
import random
import reprlib
import traceback
import types
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NoReturn

ANSWERS, QUESTIONS = 16, 16 + (2 << 14)
LARGEST = 2**31 - 1
SEED_BITS = 53
LONGEST_TRACEBACK = 8000
PATH, FUNCTION, PLACE = sys.argv[1:4]
ORDERS, REPLIES, MAILBOX = map(int, sys.argv[4:7])

Json = dict[str, Any]


def reply(**fields: object) -> None:
    line = json.dumps(fields, ensure_ascii=False) + "\n"
    os.write(REPLIES, line.encode(errors="replace"))


def fail(error: str, hint: str | None = None, stderr: str = "") -> NoReturn:
    """Ends the process where no `except` of the bot's can stop it."""
    reply(error=error, hint=hint, stderr=stderr)
    os._exit(1)


def describe(error: BaseException) -> tuple[str, str]:
    """An exception in one line, and its traceback without this file's frames."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if frame.filename != "<string>"]
    text = "".join(report.format()).rstrip()
    if len(text) > LONGEST_TRACEBACK:
        half = LONGEST_TRACEBACK // 2
        text = f"{text[:half]}\n[...]\n{text[-half:]}"
    summary = list(report.format_exception_only())[-1].strip()
    return summary[:300], text


class Chance:
    """Makes the global generators draw from each move's seed.

    Seeding costs more than most moves. So `random` hands out the seed's own bits, and is
    seeded only if a move needs more.
    """

    def __init__(self) -> None:
        self.seed: Callable[[], int] = lambda: 0
        self.spare_bits = SEED_BITS
        self.loading = True
        # Whether the next move must call `reset`.
        self.stale = True
        self.reseeders: list[Callable[[], object]] = []
        self.rng: Any = random._inst
        self.parameter = random.Random()
        self.plain_seed = random.Random.seed
        self.traps = {
            "getrandbits": self.getrandbits,
            "random": lambda: self.getrandbits(SEED_BITS) / 2**SEED_BITS,
            **{name: self.trap(name) for name in ("getstate", "setstate", "seed")},
        }
        for name in self.traps:
            setattr(random, name, self.forward(name))
        self.follow_new_generators()
        self.reset()
        sys.meta_path.insert(0, self)

    def for_move(self) -> random.Random:
        """The parameter `rng`, which draws as `random.Random(seed)` does."""
        self.plain_seed(self.parameter, self.seed())
        return self.parameter

    def getrandbits(self, count: int) -> Any:
        if type(count) is not int or not 0 <= count <= self.spare_bits:
            return self.seeded().getrandbits(count)
        self.stale = True
        self.spare_bits -= count
        return self.seed() >> self.spare_bits & (1 << count) - 1

    def seeded(self) -> Any:
        """The generator behind `random`, without traps for the rest of this move."""
        # A caller may have kept a trap for further draws.
        if self.spare_bits >= 0:
            self.stale, self.spare_bits = True, -1
            self.rng.__dict__.clear()
            self.plain_seed(self.rng, self.seed() + (1 << SEED_BITS))
        return self.rng

    def trap(self, name: str) -> Callable[..., Any]:
        return lambda *args, **keywords: getattr(self.seeded(), name)(*args, **keywords)

    def forward(self, name: str) -> Callable[..., Any]:
        rng = self.rng
        if name == "random":
            return lambda: rng.random()
        return lambda *args, **keywords: getattr(rng, name)(*args, **keywords)

    def reset(self) -> None:
        self.rng.__dict__.update(self.traps, gauss_next=None)
        self.spare_bits = SEED_BITS
        self.stale = bool(self.reseeders)
        for reseed in self.reseeders:
            reseed()

    def follow(self, reseed: Callable[[int], object]) -> None:
        """Seeds a generator that outlives a move, now and before every move."""
        offset = (len(self.reseeders) + 2) << SEED_BITS
        self.reseeders.append(lambda: reseed(self.seed() + offset))
        self.reseeders[-1]()
        self.stale = True

    def follow_new_generators(self) -> None:
        def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            if a is None and self.loading and generator is not self.rng:
                self.follow(lambda seed: self.plain_seed(generator, seed))
            else:
                a = random.getrandbits(64) if a is None else a
                self.plain_seed(generator, a, version)

        random.Random.seed = seed  # type: ignore[method-assign, assignment]

    def find_spec(self, name: str, path: Any, target: Any = None) -> Any:
        """As an import hook, learns when numpy's generators come into being."""
        if name != "numpy.random":
            return None
        spec: Any = importlib.machinery.PathFinder.find_spec(name, path)
        run = spec.loader.exec_module

        def run_and_follow(module: Any) -> None:
            run(module)
            self.follow_numpy(module)

        spec.loader.exec_module = run_and_follow
        return spec

    def follow_numpy(self, module: Any) -> None:
        self.follow(lambda seed: module.seed([seed & 0xFFFFFFFF, seed >> 32]))
        plain = module.default_rng

        def default_rng(seed: Any = None) -> Any:
            generator = plain(random.getrandbits(64) if seed is None else seed)
            if seed is None and self.loading:
                bits = generator.bit_generator
                self.follow(lambda seed: setattr(bits, "state", type(bits)(seed).state))
            return generator

        module.default_rng = default_rng


class Moves(Sequence[tuple[int, int]]):
    """The legal moves, of which there may be millions."""

    def __init__(self, heaps: list[int], rules: Json) -> None:
        most = sum(heaps) - (rules.get("last_stone") == "loses")
        most = min(most, rules["max_take"] or most)
        self.limits = [min(held, most) for held in heaps]

    def __len__(self) -> int:
        return sum(self.limits)

    def __getitem__(self, index: Any) -> Any:
        index = range(len(self))[index]
        if isinstance(index, range):
            return [self[each] for each in index]
        for heap, limit in enumerate(self.limits):
            if index < limit:
                return heap, index + 1
            index -= limit

    def __iter__(self) -> Iterator[tuple[int, int]]:
        for heap, limit in enumerate(self.limits):
            for take in range(1, limit + 1):
                yield heap, take

    def __repr__(self) -> str:
        return reprlib.repr(self[:7])


def refuse_input(*_: object) -> NoReturn:
    frames = traceback.extract_stack()
    own = [frame for frame in frames if frame.filename != "<string>"]
    fail(
        "it starts a game when it is imported: it asks for input",
        'put the lines that start the game under `if __name__ == "__main__":`',
        "".join(traceback.format_list(own)).rstrip(),
    )


class NoInput(io.TextIOWrapper):
    read = readline = readlines = __next__ = refuse_input


def is_misencoded(error: BaseException) -> bool:
    signs = ("null bytes", "codec can't decode", "Non-UTF-8")
    is_unread = isinstance(error, SyntaxError) or type(error) is ValueError
    return is_unread and any(sign in str(error) for sign in signs)


def load() -> types.ModuleType:
    folder, file = os.path.split(PATH)
    name = os.path.splitext(file)[0]
    if "." in name or name in sys.modules or importlib.util.find_spec(name):
        name, place = "_bot", len(sys.path)
    elif PLACE == "folder":
        place = 0
    else:
        # Among other people's files, one may be named like a standard module.
        packages = (
            at for at, path in enumerate(sys.path) if path.endswith("-packages")
        )
        place = next(packages, len(sys.path))
    sys.path.insert(place, folder)
    sys.argv[:] = [PATH]
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__ = PATH
    # A package of its folder lets it import its neighbours as `.helper` too.
    module.__package__ = "_folder"
    sys.modules["_folder"] = types.ModuleType("_folder")
    sys.modules["_folder"].__path__ = [folder]
    with open(os.devnull, "rb") as nothing:
        plain, sys.stdin = sys.stdin, NoInput(nothing)
        try:
            with open(PATH, "rb") as source:
                code = compile(source.read(), PATH, "exec", dont_inherit=True)
            exec(code, vars(module))  # noqa: S102
        except SystemExit as error:
            hint = 'put the lines that run it under `if __name__ == "__main__":`'
            fail("it exits when it is imported", hint, describe(error)[1])
        except BaseException as error:  # noqa: BLE001
            summary, text = describe(error)
            hint = "save it as UTF-8" if is_misencoded(error) else ""
            fail(f"it cannot be imported: {summary}", hint or None, text)
        sys.stdin = plain
    return module


def find(module: types.ModuleType, rules: Json) -> tuple[str, Any]:
    """The function for these rules, and its name."""
    names = ["choose_parity", "choose"]
    if rules["game"] == "nim":
        names.reverse()
    for name in [FUNCTION] if FUNCTION else names:
        if callable(function := getattr(module, name, None)):
            return name, function
    own = {
        name: value
        for name, value in vars(module).items()
        if callable(value) and getattr(value, "__module__", None) == module.__name__
    }
    file, wanted = os.path.basename(PATH), FUNCTION or "choose"
    hint = f"write `def {wanted}(heaps):` at the top level, and return (heap, take)"
    classes = [name for name, value in own.items() if hasattr(value, wanted)]
    functions = [name for name, value in own.items() if not inspect.isclass(value)]
    if classes:
        hint = f"add the line `{wanted} = {classes[0]}().{wanted}` below its class"
    elif functions:
        listed = ", ".join(functions[:20])
        hint += f"; or name one that it has ({listed}), as in {file}:{functions[0]}"
    fail(f"{file} has no function `{wanted}`", hint)


def or_bare(function: Any) -> Any:
    """Gives the stones of a lone heap to a function that can do nothing with a list."""

    def call(heaps: list[int], *args: Any, **keywords: Any) -> Any:
        stones = heaps[0]
        try:
            return function(heaps, *args, **keywords)
        except TypeError as error:
            if "list" not in str(error):
                raise
            first = error
        try:
            return function(stones, *args, **keywords)
        except TypeError:
            raise first from None

    return call


class Caller:
    """Fills a function's parameters by name, from the words `w` of a question at `at`."""

    def __init__(self, hello: Json, chance: Chance) -> None:
        nim = hello["game"] == "nim"
        self.heap_count = len(hello["heaps"]) if nim else 1
        self.stride = end = 2 + (self.heap_count if nim else 3)
        self.wants_last_move = False
        self.scope = {"hello": hello, "chance": chance, "Moves": Moves}
        heaps = f"w[at + 2 : at + {2 + self.heap_count}]"
        position = {"stones": "w[at + 2]", "mine": "w[at + 3]", "theirs": "w[at + 4]"}
        position = {"heaps": heaps} if nim else position
        turn = ", ".join(f"{key!r}: {code}" for key, code in position.items())
        self.values = {
            **{key: f"hello['options'][{key!r}]" for key in hello["options"]},
            **position,
            **{
                key: f"hello[{key!r}]"
                for key in ("max_take", "last_stone", "winner", "options")
                if key in hello
            },
            "moves": f"Moves({heaps}, hello)",
            "rng": "chance.for_move()",
            "seed": "chance.seed()",
            "last_move": f"(w[at + {end}], w[at + {end + 1}]) if w[at + {end + 1}] else None",
            "rules": "hello",
            "turn": f"{{'id': at // {end} + 1, {turn}, 'seed': chance.seed()}}",
        }
        if self.heap_count == 1:
            self.values["stones"] = "w[at + 2]"

    def bind(self, name: str, function: Any) -> Callable[[list[int], int], Any] | str:
        """The call, or why the function does not play."""
        if name == "choose_parity" and "heaps" in self.values and not FUNCTION:
            return "it has only `choose_parity`"
        known = {
            *self.values,
            "heaps",
            "stones",
            "mine",
            "theirs",
            "last_stone",
            "winner",
        }
        arguments: list[str] = []
        parameters = inspect.signature(function).parameters.values()
        for index, parameter in enumerate(parameters):
            key, kind = parameter.name, parameter.kind
            if index == 0 and key not in known and kind < parameter.KEYWORD_ONLY:
                key = "stones" if name == "choose_parity" else "heaps"
                if key == "heaps" and self.heap_count == 1:
                    function = or_bare(function)
            elif kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
                continue
            if key in self.values:
                positional = len(arguments) == index and kind < parameter.KEYWORD_ONLY
                prefix = "" if positional else f"{parameter.name}="
                arguments.append(f"{prefix}({self.values[key]})")
                self.wants_last_move |= key == "last_move"
            elif parameter.default is parameter.empty:
                if key in known:
                    return (
                        f"these rules have no value for `{parameter.name}` of `{name}`"
                    )
                offered = ", ".join(self.values)
                return (
                    f"`{name}` needs `{key}`, which the referee cannot fill: remove "
                    f"it, give it a default, or name it as one of {offered}"
                )
        self.stride += 2 * self.wants_last_move
        code = f"lambda w, at: function({', '.join(arguments)})"
        scope = {**self.scope, "function": function}
        call: Callable[[list[int], int], Any] = eval(code, scope)
        return call


def whole(value: Any) -> int | None:
    if getattr(value, "ndim", None) == 0:
        value = value.item()
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        number: Any = value
        if abs(number) <= LARGEST and number == int(number):
            return int(number) & 0xFFFFFFFF
    return None


def read_move(answer: Any, heap_count: int) -> list[int] | None:
    if isinstance(answer, (tuple, list)) or getattr(answer, "ndim", None) == 1:
        parts = [whole(part) for part in answer[:3]]
    else:
        parts = [0, whole(answer)] if heap_count == 1 else []
    move = [part for part in parts if part is not None]
    return move if len(move) == len(parts) == 2 else None


def report_return(index: int, answer: Any, heap_count: int) -> None:
    expected = "(heap, take)" if heap_count > 1 else "a number of stones"
    hint = "return whole numbers that the position allows, with heaps counted from 0"
    if not isinstance(answer, (tuple, list, numbers.Real)):
        hint = (
            f"return {'a tuple, as in `return 0, 1`' if heap_count > 1 else 'an int'}"
        )
    if answer is None:
        hint = "see that every path through the function ends in a `return`"
    detail = f"it returned {reprlib.repr(answer)}, where {expected} was expected"
    reply(at=index, kind="illegal", detail=detail, hint=hint, stderr="")


def report_exception(index: int, error: BaseException) -> None:
    summary, text = describe(error)
    builtins.print(text, file=sys.stderr)
    hint = None
    if isinstance(error, EOFError):
        hint = "nobody types while a bot plays: return the move, and ask for no input"
    reply(
        at=index,
        kind="exception",
        detail=f"it raised {summary}",
        hint=hint,
        stderr=text,
    )


def serve(
    orders: io.BufferedReader,
    call: Callable[[list[int], int], Any],
    caller: Caller,
    chance: Chance,
) -> None:
    shared = memoryview(mmap.mmap(MAILBOX, 0)).cast("I")
    stride, heap_count, host = caller.stride, caller.heap_count, os.getpid()
    questions, at = shared[QUESTIONS:], 0
    chance.seed = lambda: questions[at] | questions[at + 1] << 32
    while order := orders.read(4):
        count = int.from_bytes(order, sys.byteorder)
        words: Any = questions[: count * stride].tolist()
        slot, done = ANSWERS, 0
        for at in range(0, count * stride, stride):
            if chance.stale:
                chance.reset()
            try:
                answer = call(words, at)
                try:
                    heap, take = answer if type(answer) is tuple else ()
                    plain = (
                        type(heap) is type(take) is int and 0 <= heap | take <= LARGEST
                    )
                except ValueError:
                    plain = False
                if plain:
                    shared[slot] = heap
                    shared[slot + 1] = take
                elif move := read_move(answer, heap_count):
                    shared[slot], shared[slot + 1] = move
                else:
                    report_return(done, answer, heap_count)
            except BaseException as error:
                if os.getpid() != host:
                    raise
                report_exception(done, error)
            shared[0] = done = done + 1
            slot += 2
        os.write(REPLIES, b"{}\n")


def main() -> None:
    for descriptor in (ORDERS, REPLIES, MAILBOX):
        os.set_inheritable(descriptor, False)
    faulthandler.enable()
    for stream in (sys.stdout, sys.stderr):
        assert isinstance(stream, io.TextIOWrapper)
        stream.reconfigure(
            line_buffering=True, encoding="utf-8", errors="backslashreplace"
        )
    with open(ORDERS, "rb") as orders:
        hello = json.loads(orders.readline())
        chance = Chance()
        name, function = find(load(), hello)
        chance.loading = False
        caller = Caller(hello, chance)
        call = caller.bind(name, function)
        if isinstance(call, str):
            reply(ready=False, reason=call)
        else:
            reply(ready=True, wants=["last_move"] if caller.wants_last_move else [])
            serve(orders, call, caller, chance)


main()
