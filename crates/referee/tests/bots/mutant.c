/* Perfect play in either game, with one slip: -DMAY='a condition on the move that it will make'.
 *
 * The condition may use heap, take, held, total, and in the parity game mine and theirs. With
 * -DGOAL=... it plays for that goal instead. */
#include "ishitori.h"

static uint32_t goal, cap;

uint32_t ishitori_abi(void) { return ISHITORI_ABI; }

uint32_t ishitori_start(const ishitori_rules *rules, const char **reason) {
    (void)reason;
    goal = rules->goal, cap = rules->max_take ? rules->max_take : UINT32_MAX;
    return ISHITORI_READY;
}

#ifndef GOAL
#define GOAL goal
#endif

static int wins(const ishitori_turn *turn, uint32_t heap, uint32_t take) {
    uint32_t sum = 0, large = 0, left = (turn->heaps[0] - take) % 6;
    if (goal >= ISHITORI_EVEN_WINS) return (turn->theirs + (GOAL == ISHITORI_ODD_WINS)) % 2 ? left == 0 || left == 5 : left == 1;
    for (uint32_t at = 0; at < turn->heap_count; at++) {
        uint32_t size = turn->heaps[at] - (at == heap ? take : 0);
        if (cap != UINT32_MAX) size %= cap + 1;
        sum ^= size, large |= size > 1;
    }
    return sum == (GOAL == ISHITORI_LAST_LOSES && !large);
}

ishitori_move ishitori_choose(const ishitori_turn *turn) {
    uint32_t total = 0, mine = turn->mine, theirs = turn->theirs;
    ishitori_move other = {0, 0}, any = {0, 0};
    (void)mine, (void)theirs;
    for (uint32_t heap = 0; heap < turn->heap_count; heap++) total += turn->heaps[heap];
    for (uint32_t heap = 0; heap < turn->heap_count; heap++) {
        uint32_t held = turn->heaps[heap];
        for (uint32_t take = 1; take <= held && take <= cap && take + (goal == ISHITORI_LAST_LOSES) <= total; take++) {
            any = (ishitori_move){heap, take};
            if (!wins(turn, heap, take)) other = any;
            else if (MAY) return any;
        }
    }
    return other.take ? other : any;
}
