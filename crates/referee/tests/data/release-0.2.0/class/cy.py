def pick(stones):
    return 1


def other(stones):
    return 2
