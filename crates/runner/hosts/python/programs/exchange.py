"""The host's side of the protocol that the runner's transport/host.rs describes."""

from __future__ import annotations

import mmap
import os

from ..aliases import Json
from ..answering import answer_batch
from ..binding import Binding
from ..questions import Batch

# Where the parts of the shared file begin, in 32-bit words.
COUNT = 0
MOVES = 1
DRAWS = MOVES + (2 << 13)
QUESTIONS = DRAWS + (1 << 13)
HEADER_BYTES = 12

# Importing `json` would add an eighth to a bot's start-up time. With these names defined, the
# referee's JSON is also Python.
JSON_NAMES = {"null": None, "true": True, "false": False}
ESCAPES = {code: f"\\u{code:04x}" for code in [*range(32), *b'"\\']}


def as_json(value: object) -> str:
    if isinstance(value, str):
        return f'"{value.translate(ESCAPES)}"'
    if isinstance(value, dict):
        return "{" + ",".join(f'"{key}":{as_json(value[key])}' for key in value) + "}"
    if isinstance(value, (list, tuple)):
        return f"[{','.join(map(as_json, value))}]"
    return "null" if value is None else str(value).lower()


class Exchange:
    """The channel to the referee. Creating it takes over standard input and reads `hello`."""

    def __init__(self) -> None:
        self.channel = os.dup(0)
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
        self.batches = os.fdopen(self.channel, "rb")
        self.hello = self.read_line()
        with open(self.hello["host"]["shared_file"], "r+b") as file:
            self.shared = memoryview(mmap.mmap(file.fileno(), 0)).cast("I")

    def read_line(self) -> Json:
        """Reads a JSON line. Exits if the referee hangs up, as it does when no function plays."""
        fields: Json = eval(self.batches.readline() or os._exit(0), dict(JSON_NAMES))
        return fields

    def reply(self, **fields: object) -> None:
        os.write(self.channel, f"{as_json(fields)}\n".encode(errors="replace"))

    def serve(self, binding: Binding) -> bool:
        """Answers until the referee hangs up (returns False) or sends an empty batch (True)."""
        host = os.getpid()
        while any(header := self.batches.read(HEADER_BYTES)):
            count, wants_draws, reading = memoryview(header).cast("I")
            words = self.shared[QUESTIONS : QUESTIONS + count * binding.layout.length]
            batch = Batch(words.tolist(), binding.layout, reading)
            draws = self.shared[DRAWS : DRAWS + count]
            draws[:] = memoryview(bytes(draws.nbytes)).cast("I")
            answer_batch(
                batch,
                binding,
                moves=self.shared[MOVES:DRAWS],
                draws=draws if wants_draws else None,
                answered=self.shared[COUNT:MOVES],
                report=self.report,
                # In a child that the bot has forked, an exception must end the process.
                is_fatal=lambda _error: os.getpid() != host,
            )
            self.shared[COUNT] = 0
            os.write(self.channel, b"{}\n")
        return bool(header)

    def report(self, index: int, fault: Json) -> None:
        if fault.get("stderr"):
            os.write(2, f"{fault['stderr']}\n".encode(errors="backslashreplace"))
        self.reply(at=index, **fault)
