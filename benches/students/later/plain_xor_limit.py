# Rules: --heaps 5,7,9 --max-take 3 --last-stone wins
# Cause: it XORs the heaps without reducing them by the limit.
def choose(heaps, moves):
    for i, n in moves:
        a = list(heaps)
        a[i] -= n
        if a[0] ^ a[1] ^ a[2] == 0:
            return i, n
    return moves[0]
