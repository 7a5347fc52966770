#include <ishitori.h>
#include <stdlib.h>

ishitori_move ishitori_choose(const ishitori_turn *turn) {
    ishitori_move move = {0, 1};
    srand((unsigned)turn->seed);
    do move.heap = (uint32_t)rand() % turn->heap_count;
    while (turn->heaps[move.heap] == 0);
    return move;
}
