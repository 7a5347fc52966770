# Rules: --heaps 21 --max-take 3
# Cause: its search looks only six moves ahead.
def minimax(n, depth, mine):
    if n == 1:
        return -1 if mine else 1
    if depth == 0:
        return 0
    scores = [minimax(n - k, depth - 1, not mine) for k in (1, 2, 3) if n - k >= 1]
    return max(scores) if mine else min(scores)


def choose(stones):
    best, best_score = 1, -2
    for k in (1, 2, 3):
        if stones - k >= 1:
            score = minimax(stones - k, 5, False)
            if score > best_score:
                best, best_score = k, score
    return best
