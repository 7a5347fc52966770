# Rules: --last-stone wins
# Cause: it tries moves on the list itself and never puts the stones back.
def choose(heaps):
    first = next(i for i in range(3) if heaps[i])
    for i in range(3):
        for n in range(1, heaps[i] + 1):
            heaps[i] -= n
            if heaps[0] ^ heaps[1] ^ heaps[2] == 0:
                return i, n
    return first, 1
