"""The host's side of the exchange that the engine's players/protocol/mailbox.rs describes."""

from __future__ import annotations

import json
import mmap
import os
import sys
from typing import Any

from .answers import LARGEST, fault_of_answer, fault_of_exception, read_move
from .binding import Binding
from .chance import Chance
from .questions import Batch

# Where the parts of the mailbox begin, in words.
ANSWERED = 0
WANTS_DRAWS = 1
ANSWERS = 16
QUESTIONS = ANSWERS + (2 << 14)
DRAWS = QUESTIONS + (5 << 14)
WORD = 0xFFFFFFFF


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
            self.answer(Batch(words, binding.layout), count, binding, chance, shared)
            os.write(self.replies, b"{}\n")

    def answer(
        self,
        batch: Batch,
        count: int,
        binding: Binding,
        chance: Chance,
        shared: memoryview,
    ) -> None:
        """This loop is most of what a quick function costs, so it calls as little as it can."""
        call = binding.call
        words = batch.words
        length = binding.layout.length
        has_one_heap = binding.layout.heap_count == 1
        wants_draws = shared[WANTS_DRAWS]
        index = 0
        slot = ANSWERS
        chance.seed = lambda: words[index * length] | words[index * length + 1] << 32
        for index, arguments in zip(range(count), binding.arguments(batch)):
            if chance.is_stale:
                chance.reset()
            try:
                answer = call(*arguments)
                heap = take = None
                if type(answer) is tuple and len(answer) == 2:
                    heap, take = answer
                elif has_one_heap:
                    heap, take = 0, answer
                if (
                    type(heap) is int
                    and type(take) is int
                    and 0 <= heap | take <= LARGEST
                ):
                    shared[slot] = heap
                    shared[slot + 1] = take
                elif move := read_move(answer, batch.heaps_at(index)):
                    # A negative number wraps round, and so is illegal.
                    shared[slot], shared[slot + 1] = (number & WORD for number in move)
                else:
                    self.reply(
                        at=index, **fault_of_answer(answer, batch.heaps_at(index))
                    )
            except BaseException as error:
                # A process that the bot has forked ends by an exception.
                if os.getpid() != self.host:
                    raise
                fault = fault_of_exception(error)
                os.write(2, f"{fault['stderr']}\n".encode(errors="backslashreplace"))
                self.reply(at=index, **fault)
            if wants_draws:
                shared[DRAWS + index] = chance.move_has_drawn()
            shared[ANSWERED] = index + 1
            slot += 2
