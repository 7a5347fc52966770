# Rules: --game nim
# Cause: it has no strategy yet, and takes one stone from the biggest heap.
def choose(heaps):
    biggest = 0
    for i in range(len(heaps)):
        if heaps[i] > heaps[biggest]:
            biggest = i
    return biggest, 1
