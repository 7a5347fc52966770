# Rules: --last-stone wins
# Cause: it returns the take before the heap.
def choose(heaps):
    s = heaps[0] ^ heaps[1] ^ heaps[2]
    for row in range(3):
        target = heaps[row] ^ s
        if target < heaps[row]:
            return heaps[row] - target, row
    return 1, heaps.index(max(heaps))
