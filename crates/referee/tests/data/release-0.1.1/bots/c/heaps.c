unsigned first_with_stones(const unsigned *heaps, unsigned from) {
    while (heaps[from % 3] == 0) from++;
    return from % 3;
}
