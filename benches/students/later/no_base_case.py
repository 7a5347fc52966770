# Rules: --heaps 21 --max-take 3
# Cause: its recursion steps past the base case and never ends.
def wins(n):
    if n == 1:
        return False
    return not wins(n - 3) or not wins(n - 2) or not wins(n - 1)


def choose(stones):
    for k in (1, 2, 3):
        if not wins(stones - k):
            return k
    return 1
