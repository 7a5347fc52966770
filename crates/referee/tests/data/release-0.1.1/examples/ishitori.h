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

enum { ISHITORI_NIM = 0, ISHITORI_PARITY = 1 };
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
    uint32_t game;         /* ISHITORI_NIM or ISHITORI_PARITY */
    uint32_t goal;         /* ISHITORI_LAST_LOSES, ... ISHITORI_ODD_WINS */
    uint32_t max_take;     /* 0: no limit */
    uint32_t move_time_ms; /* the time allowed for each move */
    uint32_t heap_count;   /* 1 in the parity game */
    const uint32_t *heaps; /* at the start */
    const char *options;   /* a JSON object, in UTF-8 */
} ishitori_rules;

typedef struct {
    uint32_t size;         /* of this structure, in bytes */
    uint32_t heap_count;
    uint32_t mine, theirs; /* stones held in the parity game; 0 in Nim */
    const uint32_t *heaps;
    uint64_t seed;         /* below 2^53; draw all chance from it */
    ishitori_move last_move; /* the opponent's, if wanted; a take of 0: none */
} ishitori_turn;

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
