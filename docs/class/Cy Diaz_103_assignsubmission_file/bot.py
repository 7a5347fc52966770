def choose(heaps)
    return 0, 1
