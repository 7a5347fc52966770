# Rules: --heaps 21 --max-take 3
# Cause: it takes 0 stones when no move wins.
def choose(stones):
    return (stones - 1) % 4
