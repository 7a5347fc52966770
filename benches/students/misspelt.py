# Rules: --game nim
# Cause: line 7 misspells a name.
def choose(heaps):
    total = 0
    for heap in heaps:
        total ^= heap
    for i in range(len(heeps)):
        if heaps[i] ^ total < heaps[i]:
            return i, heaps[i] - (heaps[i] ^ total)
    return heaps.index(max(heaps)), 1
