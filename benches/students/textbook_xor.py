# Rules: --game nim
# Cause: it plays for the last stone, which loses here.
def choose(heaps):
    x = 0
    for h in heaps:
        x ^= h
    for i, h in enumerate(heaps):
        if h ^ x < h:
            return i, h - (h ^ x)
    return heaps.index(max(heaps)), 1
