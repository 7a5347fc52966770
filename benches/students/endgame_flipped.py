# Rules: --game nim
# Cause: with one large heap left, it leaves an even number of single stones.
def choose(heaps):
    large = [i for i, h in enumerate(heaps) if h > 1]
    ones = heaps.count(1)
    if len(large) == 1:
        i = large[0]
        keep = 1 if ones % 2 == 1 or ones == 0 else 0
        return i, heaps[i] - keep
    s = heaps[0] ^ heaps[1] ^ heaps[2]
    for i, h in enumerate(heaps):
        if h ^ s < h:
            return i, h - (h ^ s)
    return heaps.index(max(heaps)), 1
