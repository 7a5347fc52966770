// An adapter: a function bot that calls another program, which stays as it is.
//
// It is linked with the program's files, whose `main` is not run. Declare what it calls, as the
// program does; to reach a class or what is `static` there, #include the program's .c or .cpp file.
// Return a heap, counted from 0, and a take; or ishitori_leave(turn, heaps) for the position
// after the move.
//
// FUNCTIONS

#include <ishitori.h>

// Such as: void best_move(int *heaps);

ishitori_move ishitori_choose(const ishitori_turn *turn) {
    int heaps[16] = {0};
    for (uint32_t at = 0; at < turn->heap_count && at < 16; at++) heaps[at] = (int)turn->heaps[at];
#error "the adapter does not call its program yet: put a call such as best_move(heaps) here"
    return ishitori_leave(turn, heaps);
}
