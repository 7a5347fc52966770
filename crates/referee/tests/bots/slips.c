/* Perfect play in Nim, but for one move in about `odds`. Its options are numbers: `key` decides
 * where it slips, and `kind` on what that depends. */
#include <stdlib.h>
#include <string.h>

#include "ishitori.h"

enum { POSITION, SEED, LAST_MOVE, EARLIER_QUESTIONS, FIRST_VISIT };

static uint64_t kind, key, odds, history;
static uint32_t goal, cap;
static char visited[1 << 16];

static uint64_t option(const ishitori_rules *rules, const char *name) {
    return strtoull(strchr(strstr(rules->options, name), ':') + 1, NULL, 10);
}

static uint64_t mix(uint64_t hash, uint64_t more) {
    hash = (hash ^ more) * 0x9e3779b97f4a7c15;
    return (hash ^ hash >> 29) * 0xbf58476d1ce4e5b9 >> 8;
}

uint32_t ishitori_abi(void) { return ISHITORI_ABI; }

uint32_t ishitori_wants(void) { return ISHITORI_WANTS_LAST_MOVE; }

uint32_t ishitori_start(const ishitori_rules *rules, const char **reason) {
    (void)reason;
    kind = option(rules, "kind"), key = option(rules, "key"), odds = option(rules, "odds");
    goal = rules->goal, cap = rules->max_take ? rules->max_take : 1000;
    return ISHITORI_READY;
}

static int wins(const ishitori_turn *turn, ishitori_move move) {
    uint32_t sum = 0, large = 0;
    for (uint32_t at = 0; at < turn->heap_count; at++) {
        uint32_t size = (turn->heaps[at] - (at == move.heap ? move.take : 0)) % (cap + 1);
        sum ^= size, large |= size > 1;
    }
    return sum == (goal == ISHITORI_LAST_LOSES && !large);
}

ishitori_move ishitori_choose(const ishitori_turn *turn) {
    ishitori_move moves[64];
    uint32_t count = 0, total = 0;
    uint64_t hash = mix(key, 1);
    for (uint32_t heap = 0; heap < turn->heap_count; heap++) {
        total += turn->heaps[heap];
        hash = mix(hash, turn->heaps[heap]);
    }
    for (uint32_t heap = 0; heap < turn->heap_count; heap++)
        for (uint32_t take = 1; take <= turn->heaps[heap] && take <= cap; take++)
            if (take + (goal == ISHITORI_LAST_LOSES) <= total) moves[count++] = (ishitori_move){heap, take};

    if (kind == SEED) hash = mix(hash, turn->seed);
    if (kind == LAST_MOVE) hash = mix(hash, 8 * turn->last_move.take + turn->last_move.heap);
    if (kind == EARLIER_QUESTIONS) hash = history = mix(history + 1, hash);
    int slips = hash % odds == 0;
    if (kind == FIRST_VISIT) slips |= !visited[hash % sizeof visited], visited[hash % sizeof visited] = 1;
    for (uint32_t at = 0; at < count && !slips; at++)
        if (wins(turn, moves[at])) return moves[at];
    return moves[hash / odds % count];
}
