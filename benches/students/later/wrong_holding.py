# Rules: --game parity
# Cause: its table plays for an odd holding.
from functools import lru_cache


@lru_cache(None)
def wins(n, mine, theirs):
    if n == 0:
        return mine == 1
    return any(not wins(n - k, theirs, (mine + k) % 2) for k in range(1, min(4, n) + 1))


def choose_parity(stones, mine, theirs):
    for k in range(1, min(4, stones) + 1):
        if not wins(stones - k, theirs % 2, (mine + k) % 2):
            return k
    return 1
