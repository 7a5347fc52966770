# Rules: --game nim
# Cause: it halves the biggest heap.
def choose(heaps):
    i = max(range(3), key=lambda k: heaps[k])
    return i, max(1, heaps[i] // 2)
