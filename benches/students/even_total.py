# Rules: --last-stone wins
# Cause: it adds the heaps in place of XOR, and leaves an even total.
def choose(heaps):
    i = heaps.index(max(heaps))
    if sum(heaps) % 2 == 1 or heaps[i] < 2:
        return i, 1
    return i, 2
