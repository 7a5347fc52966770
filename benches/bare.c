/* The yardstick: bare GAMES plays random games of misere 3-5-7 with nothing checked,
 * graded or kept, and prints how many the first player won. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t state = 357;

/* A number below `bound`, from the high half of a linear congruential generator. */
static uint32_t below(uint32_t bound) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)((state >> 32) * bound >> 32);
}

static uint32_t min(uint32_t a, uint32_t b) { return a < b ? a : b; }

/* Lays all stones in a row and picks one, which goes with those before it in its heap. */
static int first_player_wins(void) {
    uint32_t x = 3, y = 5, z = 7;
    int first_moved_last = 0;
    for (uint32_t all = 15; all > 1; all = x + y + z) {
        int one_heap = (x == all) | (y == all) | (z == all);
        uint32_t stone = below(all - one_heap) + 1;
        /* Outside its own heap, the count wraps round or is too large. */
        uint32_t from_x = stone, from_y = stone - x, from_z = stone - x - y;
        x = min(x, x - from_x);
        y = min(y, y - from_y);
        z = min(z, z - from_z);
        first_moved_last ^= 1;
    }
    return first_moved_last;
}

int main(int argc, char **argv) {
    uint64_t wins = 0;
    for (uint64_t left = argc > 1 ? strtoull(argv[1], NULL, 10) : 0; left > 0; left--) wins += first_player_wins();
    printf("%" PRIu64 "\n", wins);
}
