/* The interface between the Ishitori referee and a library bot.
 *
 * A bot is a shared library that defines the functions at the end. It is
 * loaded into a process of its own, which serves one entrant and one set of
 * rules and never calls it from two threads, so global variables are safe.
 * It may print: its output goes to its log. */
#ifndef ISHITORI_H
#define ISHITORI_H

#include <stdint.h>

#define ISHITORI_ABI 1

enum { ISHITORI_NIM = 0, ISHITORI_PARITY = 1, ISHITORI_SUBTRACTION = 2 };
enum { ISHITORI_LAST_LOSES = 0, ISHITORI_LAST_WINS = 1, ISHITORI_EVEN_WINS = 2, ISHITORI_ODD_WINS = 3 };
enum { ISHITORI_READY = 0, ISHITORI_DECLINED = 1, ISHITORI_FAILED = 2 };
enum { ISHITORI_WANTS_LAST_MOVE = 1 };

/* Heaps count from 0. This structure never grows. */
typedef struct { uint32_t heap, take; } ishitori_move;

/* The referee owns the next two structures and all that they point to, and
 * they are valid only during the call: copy what you keep. Later versions may
 * add fields at the end, which `size` tells. */
typedef struct {
    uint32_t size;         /* of this structure, in bytes */
    uint32_t game;         /* ISHITORI_NIM, ISHITORI_PARITY or ISHITORI_SUBTRACTION */
    uint32_t goal;         /* ISHITORI_LAST_LOSES, ... ISHITORI_ODD_WINS */
    uint32_t max_take;     /* 0: no limit */
    uint32_t move_time_ms; /* the time allowed for each move */
    uint32_t heap_count;   /* 1 in the parity game */
    const uint32_t *heaps; /* at the start */
    const char *options;   /* a JSON object, in UTF-8 */
    /* A subtraction game is Nim with one of these two rules. Whoever cannot move has lost. */
    const uint32_t *takes; /* the only numbers that a move may take, in rising order */
    uint32_t take_count;   /* how many those are; 0: the game has no such list */
    uint32_t up_to_half;   /* 1: a move takes at most half of its heap, or 1 from a heap of 1 */
} ishitori_rules;

typedef struct {
    uint32_t size;         /* of this structure, in bytes */
    uint32_t heap_count;
    uint32_t mine, theirs; /* stones held in the parity game; 0 in Nim */
    const uint32_t *heaps;
    uint64_t seed;         /* below 2^53; draw random numbers from it */
    ishitori_move last_move; /* the opponent's, if wanted; a take of 0: none */
    const ishitori_rules *rules; /* as ishitori_start got them */
} ishitori_turn;

/* The most that a move may take from a heap, in any game. Below that, the
 * rules may still allow only their `takes`. */
static inline uint32_t ishitori_take_limit(const ishitori_turn *turn, uint32_t heap) {
    const ishitori_rules *rules = turn->rules;
    uint32_t limit = turn->heaps[heap], others = 0, other;
    for (other = 0; other < turn->heap_count; other++) others += other == heap ? 0 : turn->heaps[other];
    if (rules->up_to_half && limit > 1) limit /= 2;
    else if (rules->goal == ISHITORI_LAST_LOSES && others == 0 && limit > 0) limit -= 1;
    return rules->max_take && rules->max_take < limit ? rules->max_take : limit;
}

/* Whether the rules allow a move, in any game. */
static inline int ishitori_is_legal(const ishitori_turn *turn, uint32_t heap, uint32_t take) {
    int is_listed = turn->rules->take_count == 0;
    uint32_t index;
    for (index = 0; index < turn->rules->take_count; index++) is_listed |= turn->rules->takes[index] == take;
    return is_listed && heap < turn->heap_count && take >= 1 && take <= ishitori_take_limit(turn, heap);
}

/* The heap of the move that ishitori_leave gives when no one move leaves those heaps. */
#define ISHITORI_UNREACHABLE 0x80000000u

/* ishitori_leave(turn, heaps) is the move that leaves `heaps`: an array of
 * turn->heap_count integers of any type or, in C++, anything with an index. */
#ifdef __cplusplus
template <typename Heaps>
static inline ishitori_move ishitori_leave(const ishitori_turn *turn, const Heaps &heaps) {
#define ISHITORI_LEFT(at) ((int64_t)heaps[at])
#else
#define ishitori_leave(turn, ...) ishitori_leave_sized(turn, __VA_ARGS__, sizeof(__VA_ARGS__)[0])
static inline ishitori_move ishitori_leave_sized(const ishitori_turn *turn, const void *heaps, unsigned size) {
#define ISHITORI_LEFT(at) \
    (size == 8 ? ((const int64_t *)heaps)[at] : size == 4 ? ((const int *)heaps)[at] : \
     size == 2 ? ((const unsigned short *)heaps)[at] : ((const unsigned char *)heaps)[at])
#endif
    ishitori_move none = {ISHITORI_UNREACHABLE, 0}, move = none;
    uint32_t heap;
    for (heap = 0; heap < turn->heap_count; heap++) {
        int64_t held = turn->heaps[heap], left = ISHITORI_LEFT(heap);
        if (left == held) continue;
        if (left < 0 || left > held || move.take > 0) return none;
        move.heap = heap;
        move.take = (uint32_t)(held - left);
    }
    return move;
#undef ISHITORI_LEFT
}

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

/* Returns ISHITORI_ABI. */
uint32_t ishitori_abi(void);

/* Called once, before any move. A bot that returns ISHITORI_DECLINED is skipped
 * for these rules; ISHITORI_FAILED is an error. With either it may point
 * `*reason` at text that it owns and that outlives the call. */
uint32_t ishitori_start(const ishitori_rules *rules, const char **reason);

/* Optional. Called after ishitori_start; returns ISHITORI_WANTS_LAST_MOVE or 0. */
uint32_t ishitori_wants(void);

/* Chooses a move. Positions of many games arrive in any order. */
ishitori_move ishitori_choose(const ishitori_turn *turn);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
