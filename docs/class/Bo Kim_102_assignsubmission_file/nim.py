def choose(heaps, moves):
    total = heaps[0] ^ heaps[1] ^ heaps[2]
    wins = [(heap, take) for heap, take in moves if heaps[heap] - take == heaps[heap] ^ total]
    return (wins or moves)[0]
