# Rules: --game parity
# Cause: it only keeps its own holding even, and never looks ahead.
def choose_parity(stones, mine, theirs):
    if mine % 2 == 1:
        return 1
    return min(2, stones)
