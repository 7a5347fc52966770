# Rules: --game nim
# Cause: it imports a file that was not handed in.
from nim_helpers import nim_sum


def choose(heaps):
    s = nim_sum(heaps)
    for i, h in enumerate(heaps):
        if h ^ s < h:
            return i, h - (h ^ s)
    return heaps.index(max(heaps)), 1
