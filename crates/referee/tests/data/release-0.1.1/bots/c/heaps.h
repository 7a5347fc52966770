unsigned first_with_stones(const unsigned *heaps, unsigned from);
