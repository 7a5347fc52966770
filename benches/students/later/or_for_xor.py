# Rules: --last-stone wins
# Cause: it combines the heaps with OR in place of XOR.
def choose(heaps, moves):
    for i, n in moves:
        a = list(heaps)
        a[i] -= n
        if a[0] | a[1] | a[2] == 0:
            return i, n
    return moves[-1]
