def choose(heaps, moves):
    for heap, take in moves:
        a, b, c = (held - take * (at == heap) for at, held in enumerate(heaps))
        if a ^ b ^ c == (max(a, b, c) <= 1):
            return heap, take
    return moves[0]
