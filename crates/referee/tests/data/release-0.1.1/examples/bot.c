/* A bot for the Ishitori referee. It plays both games. */
#include "ishitori.h"

static uint32_t goal, max_take;

uint32_t ishitori_abi(void) { return ISHITORI_ABI; }

uint32_t ishitori_start(const ishitori_rules *rules, const char **reason) {
    (void)reason;
    goal = rules->goal;
    max_take = rules->max_take ? rules->max_take : UINT32_MAX;
    return ISHITORI_READY;
}

static uint32_t min(uint32_t a, uint32_t b) { return a < b ? a : b; }

/* The most that a move may take. In misere play, one stone must stay. */
static uint32_t take_limit(const ishitori_turn *turn) {
    uint32_t total = 0;
    for (uint32_t heap = 0; heap < turn->heap_count; heap++) total += turn->heaps[heap];
    return min(total - (goal == ISHITORI_LAST_LOSES), max_take);
}

/* EDIT THIS. Heaps count from 0; draw all chance from turn->seed.
 * As it stands, it makes any legal move. */
ishitori_move ishitori_choose(const ishitori_turn *turn) {
    uint32_t limit = take_limit(turn), moves = 0, heap;
    for (heap = 0; heap < turn->heap_count; heap++) moves += min(turn->heaps[heap], limit);

    uint32_t pick = (uint32_t)turn->seed % moves;
    for (heap = 0; pick >= min(turn->heaps[heap], limit); heap++) pick -= min(turn->heaps[heap], limit);
    return (ishitori_move){.heap = heap, .take = pick + 1};
}
