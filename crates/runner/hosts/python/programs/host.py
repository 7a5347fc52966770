"""Starts a bot that is a Python function, completes the handshake, and answers questions."""

from __future__ import annotations

import faulthandler
import os
from collections.abc import Callable

from ..aliases import Json
from ..starting import Bot, prepare_output
from .exchange import Exchange


def main(entry: str, root: str, adapter: str) -> None:
    exchange = Exchange()
    faulthandler.enable()
    prepare_output()
    hand_over = fork_spare() if exchange.hello["host"]["forks_spare"] else None

    def greet(greeting: Json) -> None:
        exchange.reply(**greeting)
        if "fault" in greeting:
            # Threads that the bot has started while loading must not keep the process alive.
            os._exit(1)

    bot = Bot(entry, root, exchange.hello, exchange.reply)
    bot.seen["has_spare"] = bool(hand_over)
    greet(bot.greeting(lambda: bot.load(adapter)))
    order = exchange.read_line()
    greet(bot.greeting(lambda: bot.bind(order)))
    if exchange.serve(bot.binding) and hand_over:
        hand_over()


def fork_spare() -> Callable[[], None] | None:
    """Forks the spare of the runner's transport/spare.rs. The parent gets a function that wakes it."""
    waiting, waking = os.pipe()
    if spare := os.fork():

        def hand_over() -> None:
            os.write(waking, b"!")
            os.waitpid(spare, 0)

        return hand_over
    os.read(waiting, 1)
    # As in a new process, the bot's objects are to have other addresses.
    globals()["padding"] = [(object(), bytes(size)) for size in range(500)]
    return None
