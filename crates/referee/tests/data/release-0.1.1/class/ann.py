def choose(heaps):
    return heaps.index(max(heaps)), 1
