# Rules: --game nim
# Cause: it returns the heap's letter in place of its number.
def choose(heaps):
    i = heaps.index(max(heaps))
    return "ABC"[i], 1
