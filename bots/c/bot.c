/* A bot for the Ishitori referee. It plays every game. */
#include "ishitori.h"

uint32_t ishitori_abi(void) { return ISHITORI_ABI; }

/* Called once. Return ISHITORI_DECLINED to skip these rules. */
uint32_t ishitori_start(const ishitori_rules *rules, const char **reason) {
    (void)rules;
    (void)reason;
    return ISHITORI_READY;
}

/* How many legal moves a heap has. They are the smallest takes that the rules allow. */
static uint32_t count_moves(const ishitori_turn *turn, uint32_t heap) {
    uint32_t limit = ishitori_take_limit(turn, heap), count = 0;
    if (turn->rules->take_count == 0) return limit;
    while (count < turn->rules->take_count && turn->rules->takes[count] <= limit) count++;
    return count;
}

/* EDIT THIS. Heaps count from 0; draw random numbers from turn->seed.
 * ishitori_is_legal(turn, heap, take) checks a move. As it stands, it makes any legal move. */
ishitori_move ishitori_choose(const ishitori_turn *turn) {
    uint32_t moves = 0, heap;
    for (heap = 0; heap < turn->heap_count; heap++) moves += count_moves(turn, heap);

    uint32_t pick = (uint32_t)turn->seed % moves;
    for (heap = 0; pick >= count_moves(turn, heap); heap++) pick -= count_moves(turn, heap);
    return (ishitori_move){.heap = heap, .take = turn->rules->take_count ? turn->rules->takes[pick] : pick + 1};
}
