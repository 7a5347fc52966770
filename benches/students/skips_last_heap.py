# Rules: --last-stone wins
# Cause: its loop stops before the last heap.
def choose(heaps):
    s = 0
    for h in heaps:
        s ^= h
    for i in range(len(heaps) - 1):
        if heaps[i] ^ s < heaps[i]:
            return i, heaps[i] - (heaps[i] ^ s)
    for i in range(len(heaps)):
        if heaps[i] > 0:
            return i, 1
