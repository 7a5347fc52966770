"""The host's side of the exchange that the engine's players/protocol/mailbox.rs describes."""

from __future__ import annotations

import json
import mmap
import os
import sys
from typing import Any

from ..answering import Outbox, answer_batch
from ..binding import Binding
from ..chance import Chance
from ..questions import Batch, Json

# Where the parts of the mailbox begin, in words.
ANSWERED = 0
WANTS_DRAWS = 1
ANSWERS = 16
QUESTIONS = ANSWERS + (2 << 14)
DRAWS = QUESTIONS + (5 << 14)


class Exchange:
    def __init__(self, orders: int, replies: int, mailbox: int) -> None:
        for descriptor in (orders, replies, mailbox):
            os.set_inheritable(descriptor, False)
        self.orders = os.fdopen(orders, "rb")
        self.replies = replies
        self.mailbox = mailbox
        self.host = os.getpid()

    def read_hello(self) -> dict[str, Any]:
        hello: dict[str, Any] = json.loads(self.orders.readline())
        return hello

    def reply(self, **fields: object) -> None:
        line = json.dumps(fields, ensure_ascii=False) + "\n"
        os.write(self.replies, line.encode(errors="replace"))

    def serve(self, binding: Binding, chance: Chance) -> None:
        """Answers batch after batch, until the orders end."""
        shared = memoryview(mmap.mmap(self.mailbox, 0)).cast("I")
        while order := self.orders.read(4):
            count = int.from_bytes(order, sys.byteorder)
            words = shared[
                QUESTIONS : QUESTIONS + count * binding.layout.length
            ].tolist()
            draws = shared[DRAWS : DRAWS + count]
            draws[:] = memoryview(bytes(draws.nbytes)).cast("I")
            outbox = Outbox(
                moves=shared[ANSWERS:QUESTIONS],
                draws=draws if shared[WANTS_DRAWS] else None,
                answered=shared[ANSWERED : ANSWERED + 1],
                report=self.report,
                # A process that the bot has forked ends by an exception.
                is_fatal=lambda _error: os.getpid() != self.host,
            )
            answer_batch(Batch(words, binding.layout), count, binding, chance, outbox)
            os.write(self.replies, b"{}\n")

    def report(self, index: int, fault: Json) -> None:
        if fault.get("stderr"):
            os.write(2, f"{fault['stderr']}\n".encode(errors="backslashreplace"))
        self.reply(at=index, **fault)
