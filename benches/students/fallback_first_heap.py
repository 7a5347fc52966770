# Rules: --last-stone wins
# Cause: when no move wins it takes from the first heap, even if that is empty.
def choose(heaps):
    nim_sum = heaps[0] ^ heaps[1] ^ heaps[2]
    if nim_sum == 0:
        return 0, 1
    for i, h in enumerate(heaps):
        if h ^ nim_sum < h:
            return i, h - (h ^ nim_sum)
