# Rules: --last-stone wins
# Cause: range(1, size) never tries taking a whole heap.
def choose(heaps):
    for i, size in enumerate(heaps):
        for take in range(1, size):
            after = heaps[:]
            after[i] -= take
            if after[0] ^ after[1] ^ after[2] == 0:
                return i, take
    return heaps.index(max(heaps)), 1
