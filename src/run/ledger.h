/* The state of a count: what a checkpoint stores. */
#ifndef NQ_RUN_LEDGER_H
#define NQ_RUN_LEDGER_H

#include "run/job.h"

/* Fixed by version 1 of the format. */
enum { NQ_MOST_RANGES = 4096 };

/* A unit is either in a range or in the tally, never both. */
typedef struct nq_ledger {
    nq_tally tally;
    uint32_t ranges;
    nq_range left[NQ_MOST_RANGES]; /* in ascending order, and none empty */
} nq_ledger;

static inline uint64_t nq_ledger_units_left(const nq_ledger *ledger) {
    uint64_t units = 0;
    for (uint32_t i = 0; i < ledger->ranges; i++)
        units += ledger->left[i].end - ledger->left[i].first;
    return units;
}

#endif
