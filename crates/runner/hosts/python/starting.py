"""The two start-up steps of a Python function bot. Each ends with a handshake reply (greeting)."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Callable

from .aliases import Json
from .binding import Binding, run_setup
from .errors import CannotPlay
from .loading import Loader
from .lookup import definitions, find_function, find_setup, inner_functions
from .numpy_randomness import NumpyWatcher
from .randomness import Randomness
from .signature import describe, parameters_of


def prepare_output() -> None:
    for stream in (sys.stdout, sys.stderr):
        assert isinstance(stream, io.TextIOWrapper)
        stream.reconfigure(
            line_buffering=True, encoding="utf-8", errors="backslashreplace"
        )


class Bot:
    """A single-file bot has no `root`, and a folder with an adapter may have no `entry`. `notify`
    sends the notices that the referee's transport/handshake.rs describes."""

    binding: Binding

    def __init__(
        self, entry: str, root: str, hello: Json, notify: Callable[..., object]
    ) -> None:
        self.rules = dict(hello)
        self.job = self.rules.pop("host")
        self.randomness = Randomness(self.job["start_seed"], replacements=[])
        sys.meta_path.insert(0, NumpyWatcher(self.randomness))
        self.loader = Loader(entry, root, notify)
        self.seen: Json = {"notes": self.loader.notes}

    def greeting(self, step: Callable[[], None]) -> Json:
        try:
            step()
            greeting: Json = {"ready": True}
        except CannotPlay as refusal:
            greeting = {"fault": refusal.fault}
        return {**greeting, "seen": {**self.seen, "files": list(self.loader.modules)}}

    def load(self, adapter: str) -> None:
        """Loads the bot, and describes its functions."""
        loader = self.loader
        self.module = loader.load_adapter(adapter) if adapter else loader.load_entry()
        names = self.job["functions"]
        self.functions = [
            found for name in names if (found := find_function(self.module, name))
        ]
        if not self.functions:
            loader.blame_failed_cell(names)
        defined = definitions(self.module)
        self.seen["functions"] = {
            "language": "python",
            "file": os.path.basename(adapter or loader.entry),
            "signatures": [
                describe(each.name, each.call, 1 if "heaps" in self.rules else 3)
                for each in self.functions
            ],
            "defined": list(defined),
            "nested": [
                (inner, name)
                for name, value in defined.items()
                for inner in inner_functions(getattr(value, "__code__", None))
            ],
        }

    def bind(self, order: Json) -> None:
        """Prepares the call that the referee has chosen, and runs the bot's setup."""
        function = self.functions[order["function"]]
        self.binding = Binding(function.call, self.rules, order, self.randomness)
        self.binding.skipped = self.loader.skipped
        setup = find_setup(self.module, function)
        self.loader.finish()
        if setup:
            self.seen["setup_parameters"] = [it.name for it in parameters_of(setup)]
            run_setup(setup, self.rules, self.randomness)
        self.randomness.finish_loading()
