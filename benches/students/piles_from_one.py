# Rules: --game nim
# Cause: it numbers the heaps from 1.
def choose(heaps):
    big = [h for h in heaps if h > 1]
    total = heaps[0] ^ heaps[1] ^ heaps[2]
    for number, h in enumerate(heaps, start=1):
        if len(big) == 1 and h > 1:
            return number, h - 1 + heaps.count(1) % 2
        if len(big) > 1 and h ^ total < h:
            return number, h - (h ^ total)
    return heaps.index(max(heaps)) + 1, 1
