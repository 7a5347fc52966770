#include <ishitori.h>
#include "heaps.h"

ishitori_move ishitori_choose(const ishitori_turn *turn) {
    return (ishitori_move){first_with_stones(turn->heaps, turn->seed % 3), 1};
}
