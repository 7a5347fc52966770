# Rules: --heaps 21 --max-take 3 --last-stone wins
# Cause: it answers the last move with 4 minus that, whatever the position.
def choose(stones, last_move):
    if last_move is None:
        return 1
    return min(stones, 4 - last_move[1])
