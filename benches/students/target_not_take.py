# Rules: --last-stone wins
# Cause: it returns the size that the heap should have, in place of the take.
def choose(heaps):
    s = heaps[0] ^ heaps[1] ^ heaps[2]
    for i in range(3):
        if heaps[i] ^ s < heaps[i]:
            return i, heaps[i] ^ s
    i = heaps.index(max(heaps))
    return i, 1
