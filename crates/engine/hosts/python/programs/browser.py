"""Serves a bot in a handout's page, where hosts/browser/worker.js describes the messages."""

from __future__ import annotations

import dis
import json
import os
import sys
from collections.abc import Callable
from types import CodeType
from typing import Any

from ..answering import WORD, Outbox, answer_batch
from ..questions import Batch, Json
from ..starting import prepare_output, start

# The audit events with which a thread or a process begins.
STARTS = ("_thread.start", "os.fork", "os.posix_spawn", "os.system", "subprocess.Popen")


def main() -> None:
    prepare_output()


class MissingModules:
    """The last of the import hooks, which so hears of each module that no other has found."""

    def __init__(self, folder: str, report: Callable[[str], object]) -> None:
        self.folder = folder
        self.report = report

    def find_spec(self, name: str, path: Any, target: Any = None) -> None:
        frame: Any = sys._getframe(1)
        while frame and frame.f_code.co_filename.startswith("<frozen importlib"):
            frame = frame.f_back
        # Python's own modules look for some that they can do without.
        if frame and str(frame.f_globals.get("__file__")).startswith(self.folder):
            self.report(name)


def makes_a_set(code: CodeType) -> bool:
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return (
        not {"set", "frozenset"}.isdisjoint(code.co_names)
        or any(step.opname == "BUILD_SET" for step in dis.get_instructions(code))
        or any(map(makes_a_set, inner))
    )


class Bot:
    def __init__(self, request: str, post: Callable[[str], object]) -> None:
        given = json.loads(request)
        self.send = post
        self.folder = folder = os.path.dirname(given["entry"])
        os.chdir(folder)
        sys.meta_path.append(MissingModules(folder, lambda name: self.post(lacks=name)))
        sys.addaudithook(self.audit)
        self.started = start(given["entry"], folder, given["adapter"], given["hello"])
        self.post(greeting=self.started.greeting)

    def post(self, **message: object) -> None:
        self.send(json.dumps(message))

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Notices what a browser lacks where the bot asks for it, since it may catch the error."""
        if event.startswith(STARTS):
            self.post(lacks="threads or other processes")
        elif event == "open" and isinstance(arguments[0], (str, os.PathLike)):
            file = os.path.abspath(arguments[0])
            is_wanted = not arguments[2] & os.O_CREAT and not file.endswith(".pyc")
            if is_wanted and file.startswith(self.folder) and not os.path.exists(file):
                self.post(lacks=f"the file {os.path.relpath(file, self.folder)}")
        elif (
            event == "exec" and self.is_own(arguments[0]) and makes_a_set(arguments[0])
        ):
            # Pyodide's hashes have 32 bits, where the grading machine's have 64.
            self.post(differs="the order of a set")

    def is_own(self, code: object) -> bool:
        return isinstance(code, CodeType) and code.co_filename.startswith(self.folder)

    def answer(self, request: str) -> None:
        """Posts each answer as it comes, so that the page knows where a bot that hangs has hung."""
        _, binding, chance = self.started
        assert binding
        for question in json.loads(request):
            words = [
                question["seed"] & WORD,
                question["seed"] >> 32,
                *question["numbers"],
            ]
            if binding.wants_last_move:
                words += question["lastMove"] or [0, 0]
            if binding.wants_take_limits:
                words += question["takeLimits"]
            faults: dict[int, Json] = {}
            outbox = Outbox(
                [0, 0], [False], [0], faults.__setitem__, lambda _error: False
            )
            answer_batch(Batch(words, binding.layout), 1, binding, chance, outbox)
            # A negative number has wrapped round.
            move = [(word + 2**31 & WORD) - 2**31 for word in outbox.moves]
            self.post(
                answer={
                    "move": move,
                    "fault": faults.get(0),
                    "hasDrawn": outbox.draws[0],
                }
            )
