/* The scheme "prefix-1", which cuts any exact search into units: a unit is one choice of a
 * candidate square in each of the first open rows. Frozen: see docs/schemes.md. */
#ifndef NQ_METHODS_PREFIX_H
#define NQ_METHODS_PREFIX_H

#include "methods/bitset/fewest.h"
#include "run/job.h"

#define NQ_PREFIX_SCHEME "prefix-1"

typedef struct nq_prefix_plan nq_prefix_plan;
struct nq_prefix_plan {
    /* Counts a copy of the board whose candidates have been narrowed. */
    nq_status (*search)(const nq_prefix_plan *plan, const nq_board *board, nq_control *control,
                        nq_tally *tally);
    bool by_rows;  /* it fills the rows from the top, rather than the tightest line first */
    bool folded;   /* one first-row square stands for its images, which the scheme does not allow */
    uint32_t part; /* of the tally */

    /* nq_prefix_job sets these. */
    nq_attacks *attacks;
    uint32_t prefix_rows;
};

/* The job's plan is a completed copy of `settings`. */
nq_status nq_prefix_job(const nq_board *board, nq_prefix_plan settings, nq_job *job);

/* That job's `sample`. */
nq_status nq_prefix_sample(void *argument, uint64_t unit, uint64_t seed, nq_control *control,
                           nq_sample *result);

#endif
