"""Starts a bot that is a Python function, greets the referee for it, and serves it."""

import faulthandler
import os

from ..starting import prepare_output, start
from .exchange import Exchange


def main(entry: str, root: str, adapter: str, *descriptors: str) -> None:
    exchange = Exchange(*map(int, descriptors))
    faulthandler.enable()
    prepare_output()
    greeting, binding, chance = start(entry, root, adapter, exchange.read_hello())
    exchange.reply(**greeting)
    if binding is None:
        # Threads that it has started while loading must not keep the process alive.
        os._exit(1)
    exchange.serve(binding, chance)
