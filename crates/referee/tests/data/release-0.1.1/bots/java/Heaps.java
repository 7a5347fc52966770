class Heaps {
    static int firstWithStones(int[] heaps, int from) {
        while (heaps[from % heaps.length] == 0) from++;
        return from % heaps.length;
    }
}
