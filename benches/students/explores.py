# Rules: --last-stone wins
# Cause: exploration is still on, so one move in five is random.
import random


def choose(heaps, moves):
    if random.random() < 0.2:
        return random.choice(moves)
    for i, n in moves:
        after = list(heaps)
        after[i] -= n
        if after[0] ^ after[1] ^ after[2] == 0:
            return i, n
    return moves[0]
