/* Built with a library's source, so that the source needs only ishitori_choose. */
/* The source may have an older ishitori.h of its own, and then knows only that header's games. */
#define ISHITORI_DECLARATIONS_ONLY
#include "ishitori.h"

__attribute__((weak)) uint32_t ishitori_abi(void) { return ISHITORI_ABI; }

__attribute__((weak)) uint32_t ishitori_start(const ishitori_rules *rules, const char **reason) {
    (void)rules;
    (void)reason;
    return ISHITORI_READY;
}
