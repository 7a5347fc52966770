"""Serves a bot in a handout's page, where hosts/browser/worker.js describes the messages."""

from __future__ import annotations

import dis
import json
import os
import sys
from collections.abc import Callable, Iterator
from types import CodeType

from ..aliases import Any, Json
from ..answering import answer_batch
from ..distributions import WORD
from ..questions import Batch
from ..starting import Bot, prepare_output

# The audit events with which a thread or a process begins.
STARTS = ("_thread.start", "os.fork", "os.posix_spawn", "os.system", "subprocess.Popen")
# Standard modules that a browser can import, but that do not work there as they do elsewhere.
UNRELIABLE_MODULES = {"asyncio", "ctypes", "signal"}


def main() -> None:
    prepare_output()


class MissingModules:
    """The last import hook, which therefore sees each module that no other hook has found."""

    def __init__(self, folder: str, report: Callable[[str], object]) -> None:
        self.folder = folder
        self.report = report

    def find_spec(self, name: str, path: Any, target: Any = None) -> None:
        frame: Any = sys._getframe(1)
        while frame and frame.f_code.co_filename.startswith("<frozen importlib"):
            frame = frame.f_back
        # Report only the bot's own imports: standard modules probe for optional ones.
        if frame and str(frame.f_globals.get("__file__")).startswith(self.folder):
            self.report(name)


def instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """The bytecode instructions of a module, and of all the functions in it."""
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from instructions(inner)


class PageBot:
    def __init__(self, request: str, post: Callable[[str], object]) -> None:
        given = json.loads(request)
        self.send = post
        self.folder = folder = os.path.dirname(given["entry"])
        os.chdir(folder)
        sys.meta_path.append(MissingModules(folder, lambda name: self.post(lacks=name)))
        sys.addaudithook(self.audit)
        self.bot = Bot(given["entry"], folder, given["hello"], self.notify)
        self.post(greeting=self.bot.greeting(lambda: self.bot.load(given["adapter"])))

    def order(self, request: str) -> None:
        order = json.loads(request)
        self.post(greeting=self.bot.greeting(lambda: self.bot.bind(order)))

    def notify(self, lacks: Json | None = None, **_others: object) -> None:
        if lacks:
            self.post(lacks=lacks["package"])

    def post(self, **message: object) -> None:
        self.send(json.dumps(message))

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Reports a feature that browsers lack when it is used: the bot may catch the error."""
        if event.startswith(STARTS):
            self.post(lacks="threads or other processes")
        elif event == "open" and isinstance(arguments[0], (str, os.PathLike)):
            self.watch_file(os.fspath(arguments[0]), flags=arguments[2])
        elif event == "exec" and self.is_own(arguments[0]):
            self.watch_code(arguments[0])

    def watch_file(self, name: str, flags: int) -> None:
        # To show the line of an error, Python itself opens names such as <string> and <unknown>.
        is_wanted = not flags & os.O_CREAT and not name.endswith((">", ".pyc"))
        file = os.path.abspath(name)
        if is_wanted and file.startswith(self.folder) and not os.path.exists(file):
            self.post(lacks=f"the file {os.path.relpath(file, self.folder)}")

    def watch_code(self, code: CodeType) -> None:
        for step in instructions(code):
            name = str(step.argval).partition(".")[0]
            if step.opname == "IMPORT_NAME" and name in UNRELIABLE_MODULES:
                self.post(lacks=name)
            names_a_set = step.opcode in dis.hasname and name in ("set", "frozenset")
            if names_a_set or step.opname == "BUILD_SET":
                # Pyodide's hashes have 32 bits, where the grading machine's have 64.
                self.post(differs="the order of a set")

    def is_own(self, code: object) -> bool:
        return isinstance(code, CodeType) and code.co_filename.startswith(self.folder)

    def answer(self, request: str) -> None:
        """Posts each answer as it comes, so that the page knows at which question a bot hangs."""
        binding = self.bot.binding
        for question in json.loads(request):
            faults: dict[int, Json] = {}
            words, draws, report = [0, 0], [False], faults.__setitem__
            batch = Batch(question["words"], binding.layout, question["reading"])
            answer_batch(batch, binding, words, draws, [0], report, lambda _: False)
            # Convert the unsigned 32-bit words back to signed numbers.
            move = [(word + 2**31 & WORD) - 2**31 for word in words]
            answer = {"move": move, "fault": faults.get(0), "hasDrawn": draws[0]}
            self.post(answer=answer)
