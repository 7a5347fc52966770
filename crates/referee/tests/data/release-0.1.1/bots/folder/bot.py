import table
from picking import pick


def choose(moves, rng):
    return pick(moves[:: table.STEP], rng)
