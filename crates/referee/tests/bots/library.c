/* A library bot that misbehaves to order, when built with -DMODE='"name"'.
 *
 * It takes one stone from the first heap that has one, but at 3-5-6 it does what
 * MODE says. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "ishitori.h"
#include "portable.h"

static int is(const char *name) { return strcmp(MODE, name) == 0; }
static int starts;

uint32_t ishitori_abi(void) { return is("future") ? 99 : ISHITORI_ABI; }

uint32_t ishitori_start(const ishitori_rules *rules, const char **reason) {
    fprintf(stderr, "options: %s\n", rules->options);
    *reason = "only parity";
    if (is("parity") && rules->game != ISHITORI_PARITY) return ISHITORI_DECLINED;
    *reason = "its globals are shared";
    return ++starts == 1 ? ISHITORI_READY : ISHITORI_FAILED;
}

#ifndef NO_CHOOSE
ishitori_move ishitori_choose(const ishitori_turn *turn) {
    ishitori_move move = {0, 1};
    while (turn->heaps[move.heap] == 0) move.heap++;
    if (turn->heap_count != 3 || memcmp(turn->heaps, (uint32_t[]){3, 5, 6}, 12) != 0) return move;

    if (is("illegal")) move.take = 0;
    if (is("segfault")) segfault();
    if (is("abort")) abort();
    if (is("exit")) puts("last words"), exit(3);
    if (is("chatty")) puts("{\"id\":1}"), getchar();
    while (is("hang")) pause();
    while (is("hog")) {
        char *volatile block = malloc(1 << 20);
        memset(block, 1, 1 << 20);
        usleep(500);
    }
    return move;
}
#endif
