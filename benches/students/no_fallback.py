# Rules: --last-stone wins
# Cause: it returns nothing when no move wins.
def choose(heaps):
    nim_sum = 0
    for h in heaps:
        nim_sum ^= h
    for i, h in enumerate(heaps):
        if h ^ nim_sum < h:
            return i, h - (h ^ nim_sum)
