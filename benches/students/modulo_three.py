# Rules: --heaps 21 --max-take 3
# Cause: it works modulo 3, in place of 4.
def choose(stones):
    take = (stones - 1) % 3
    return take if take > 0 else 1
