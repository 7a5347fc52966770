# Rules: --heaps 21 --max-take 3
# Cause: it prints its move, and returns nothing.
def choose(stones):
    take = (stones - 1) % 4 or 1
    print("I take", take)
