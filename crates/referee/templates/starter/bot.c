#include "ishitori.h"

/* Return your move as {heap, take}, with heaps counted from 0.
 * turn->heaps holds the number of stones in each of the turn->heap_count heaps. Where the players
 * keep their stones, you hold turn->mine so far, and the other player holds turn->theirs. */
ishitori_move ishitori_choose(const ishitori_turn *turn) {
    /* This finds the first legal move, which is seldom good. Replace it with your own idea. */
    for (uint32_t heap = 0; heap < turn->heap_count; heap++) {
        for (uint32_t take = 1; take <= turn->heaps[heap]; take++) {
            if (ishitori_is_legal(turn, heap, take)) return (ishitori_move){heap, take};
        }
    }
    /* A bot is never asked where there is no move. */
    return (ishitori_move){0, 0};
}
