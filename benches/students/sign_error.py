# Rules: --game nim
# Cause: its search picks a move after which the opponent wins.
from functools import lru_cache


def children(heaps):
    for i, h in enumerate(heaps):
        for n in range(1, h + 1):
            if sum(heaps) > n:
                yield (i, n), heaps[:i] + (h - n,) + heaps[i + 1 :]


@lru_cache(None)
def wins(heaps):
    return any(not wins(child) for _, child in children(heaps))


def choose(heaps):
    for move, child in children(tuple(heaps)):
        if wins(child):
            return move
    return move
