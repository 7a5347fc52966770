# Rules: --heaps 21 --max-take 3
# Cause: it knows only the last move, and plays at random before that.
import random


def choose(stones):
    if stones <= 4:
        return stones - 1
    return random.randint(1, 3)
