/* A bot that appends all that it is sent to the file `heard`, and takes one stone from
 * the first heap that has one. It builds as a program and as a library. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "ishitori.h"

static FILE *heard(void) {
    static FILE *file;
    if (!file) setvbuf(file = fopen("heard", "a"), NULL, _IOLBF, 0);
    return file;
}

uint32_t ishitori_abi(void) { return ISHITORI_ABI; }

uint32_t ishitori_start(const ishitori_rules *rules, const char **reason) {
    (void)reason;
    fprintf(heard(), "game %u, goal %u, max_take %u, %u ms, %u heaps from %u, %s\n", rules->game, rules->goal,
            rules->max_take, rules->move_time_ms, rules->heap_count, rules->heaps[0], rules->options);
    return ISHITORI_READY;
}

ishitori_move ishitori_choose(const ishitori_turn *turn) {
    ishitori_move move = {0, 1};
    for (uint32_t heap = 0; heap < turn->heap_count; heap++) fprintf(heard(), "%u ", turn->heaps[heap]);
    fprintf(heard(), "holding %u %u, seed %" PRIu64 "\n", turn->mine, turn->theirs, turn->seed);
    while (turn->heaps[move.heap] == 0) move.heap++;
    return move;
}

int main(void) {
    static char line[4096];
    for (long id = 0; fgets(line, sizeof line, stdin); id++) {
        /* Ids follow the order of asking, which is no promise. */
        fputs(id ? strchr(line, ',') + 1 : line, heard());
        long heap = 0;
        char *next = strchr(line, '[');
        while (next && strtol(next + 1, &next, 10) == 0) heap++;
        if (id) printf("{\"id\":%ld,\"heap\":%ld,\"take\":1}\n", id, heap);
        else puts("{\"ready\":true}");
        fflush(stdout);
    }
}
