# Rules: --game nim
# Cause: its search looks only three moves ahead.
def options(heaps):
    for i, h in enumerate(heaps):
        for n in range(1, h + 1):
            if sum(heaps) - n >= 1:
                yield i, n, heaps[:i] + [h - n] + heaps[i + 1 :]


def value(heaps, depth):
    if sum(heaps) == 1:
        return -1
    if depth == 0:
        return 0
    return max(-value(after, depth - 1) for _, _, after in options(heaps))


def choose(heaps):
    i, n, _ = max(options(heaps), key=lambda option: -value(option[2], 2))
    return i, n
