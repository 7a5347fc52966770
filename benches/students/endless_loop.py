# Rules: --last-stone wins --move-time 200ms --max-faults 30
# Cause: it draws moves until one wins, which never ends when none does.
import random


def choose(heaps):
    while True:
        i = random.randrange(3)
        if heaps[i] > 0:
            n = random.randint(1, heaps[i])
            after = list(heaps)
            after[i] -= n
            if after[0] ^ after[1] ^ after[2] == 0:
                return i, n
