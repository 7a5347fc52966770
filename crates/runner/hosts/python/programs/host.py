"""Starts a bot that is a Python function, completes the handshake, and answers questions."""

import faulthandler
import os

from ..questions import Json
from ..starting import Bot, prepare_output
from .exchange import Exchange


def main(entry: str, root: str, adapter: str) -> None:
    exchange = Exchange()
    faulthandler.enable()
    prepare_output()

    def greet(greeting: Json) -> None:
        exchange.reply(**greeting)
        if "error" in greeting:
            # Threads that the bot has started while loading must not keep the process alive.
            os._exit(1)

    bot = Bot(entry, root, exchange.hello, exchange.reply)
    greet(bot.greeting(lambda: bot.load(adapter)))
    order = exchange.read_line()
    greet(bot.greeting(lambda: bot.bind(order)))
    exchange.serve(bot.binding, bot.randomness)
