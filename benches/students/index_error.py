# Rules: --last-stone wins
# Cause: line 6 indexes an empty list when no move wins.
def choose(heaps):
    s = heaps[0] ^ heaps[1] ^ heaps[2]
    good = [(i, h - (h ^ s)) for i, h in enumerate(heaps) if h ^ s < h]
    return good[0]
