def choose(heaps):
    return 0, heaps[0]
