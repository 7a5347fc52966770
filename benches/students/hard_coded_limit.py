# Rules: --heaps 30 --max-take 4 --last-stone wins
# Cause: it was written for a limit of 3.
def choose(stones):
    return stones % 4 or 1
