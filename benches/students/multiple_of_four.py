# Rules: --heaps 21 --max-take 3
# Cause: it leaves a multiple of 4, as if the last stone won.
def choose(stones):
    take = stones % 4
    if take == 0:
        take = 1
    return min(take, stones - 1)
