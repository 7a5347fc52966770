"""Serves a bot in a handout's page, where hosts/browser/worker.js describes the messages."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable
from typing import Any

from .answering import WORD, Outbox, answer_batch
from .questions import Batch, Json
from .starting import prepare_output, start

# How the messages begin or go on of exceptions that a bot meets only in a browser.
SIGNS_OF_BROWSER = ("can't start new thread", "emscripten", "No such file or directory")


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


class Bot:
    def __init__(self, request: str, post: Callable[[str], object]) -> None:
        given = json.loads(request)
        self.send = post
        folder = os.path.dirname(given["entry"])
        os.chdir(folder)
        sys.meta_path.append(MissingModules(folder, lambda name: self.post(lacks=name)))
        self.started = start(given["entry"], folder, given["adapter"], given["hello"])
        self.note_lack(self.started.greeting.get("error", ""))
        self.post(greeting=self.started.greeting)

    def post(self, **message: object) -> None:
        self.send(json.dumps(message))

    def note_lack(self, detail: str) -> None:
        if any(sign in detail for sign in SIGNS_OF_BROWSER):
            self.post(lacks="threads, other processes or other files")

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
            self.note_lack(faults.get(0, {}).get("detail", ""))
            # A negative number has wrapped round.
            move = [(word + 2**31 & WORD) - 2**31 for word in outbox.moves]
            self.post(
                answer={
                    "move": move,
                    "fault": faults.get(0),
                    "hasDrawn": outbox.draws[0],
                }
            )
