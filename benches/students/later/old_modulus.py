# Rules: --heaps 40 --takes 1,3,4 --last-stone wins
# Cause: it uses the rule for takes of 1 to 4, and so takes 2, which is not allowed.
def choose(stones):
    return stones % 5 or 1
