/* Built with a library's source, so that the source needs only ishitori_choose. The referee
 * defines HAS_ABI or HAS_START if the source has that function. */
#include "ishitori.h"

#ifndef HAS_ABI
uint32_t ishitori_abi(void) { return ISHITORI_ABI; }
#endif

#ifndef HAS_START
uint32_t ishitori_start(const ishitori_rules *rules, const char **reason) {
    (void)rules;
    (void)reason;
    return ISHITORI_READY;
}
#endif
