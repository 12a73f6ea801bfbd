/* Listing from the middle: whole subtrees before the start are counted rather than walked. */
#ifndef NQ_API_SKIP_H
#define NQ_API_SKIP_H

#include "methods/method.h"

/* So few placements are quicker to walk past than to count. */
enum { NQ_WALKED_SKIP = 1 << 14 };

static inline bool nq_is_worth_counting(nq_u128 skip) {
    return skip.high || skip.low > NQ_WALKED_SKIP;
}

/* Lists the call's problem from options.skip on. It is neither unique nor symmetric. */
nq_status nq_enumerate_from(nq_call *call, nq_placement_fn *visit, void *context);

#endif
