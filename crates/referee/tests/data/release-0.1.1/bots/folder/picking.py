def pick(moves, rng):
    return rng.choice(moves)
