# Rules: --game nim
# Cause: it picks a heap and a number at random.
import random


def choose(heaps):
    while True:
        pile = random.randrange(len(heaps))
        if heaps[pile] == 0:
            continue
        n = random.randint(1, heaps[pile])
        if sum(heaps) - n >= 1:
            return pile, n
