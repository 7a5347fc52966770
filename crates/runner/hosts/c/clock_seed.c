/* Built with a program's source. A program that calls srand(time(NULL)) for each move would make
 * the same "random" choices for a whole second, so such a seed gets the nanoseconds too. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <stdlib.h>
#include <time.h>

/* In glibc, srandom is srand under another name. */
#ifdef __GLIBC__
#ifdef __cplusplus
#define NO_THROW noexcept
#else
#define NO_THROW
#endif
__attribute__((weak)) void srand(unsigned seed) NO_THROW {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    srandom((unsigned)now.tv_sec - seed <= 1 ? seed ^ (unsigned)now.tv_nsec : seed);
}
#endif
