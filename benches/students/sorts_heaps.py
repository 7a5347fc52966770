# Rules: --last-stone wins
# Cause: it sorts the heaps, and returns an index into the sorted list.
def choose(heaps):
    heaps.sort()
    s = heaps[0] ^ heaps[1] ^ heaps[2]
    for i, h in enumerate(heaps):
        if h ^ s < h:
            return i, h - (h ^ s)
    return 2, 1
