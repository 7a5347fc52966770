/* A library that makes any legal move in Nim without a limit, in every release of the referee. */
#include "ishitori.h"

uint32_t ishitori_abi(void) { return ISHITORI_ABI; }

uint32_t ishitori_start(const ishitori_rules *rules, const char **reason) {
    (void)reason;
    int is_plain = rules->game == ISHITORI_NIM && rules->goal == ISHITORI_LAST_LOSES && !rules->max_take;
    return is_plain ? ISHITORI_READY : ISHITORI_DECLINED;
}

ishitori_move ishitori_choose(const ishitori_turn *turn) {
    uint32_t total = 0, heap;
    for (heap = 0; heap < turn->heap_count; heap++) total += turn->heaps[heap];

    uint32_t pick = (uint32_t)turn->seed % total;
    for (heap = 0; pick >= turn->heaps[heap]; heap++) pick -= turn->heaps[heap];
    return (ishitori_move){.heap = heap, .take = pick + 1 < total ? pick + 1 : 1};
}
