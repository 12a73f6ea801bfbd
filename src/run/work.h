/* One shard of a few jobs, as a single run of units numbered from 0. */
#ifndef NQ_RUN_WORK_H
#define NQ_RUN_WORK_H

#include "run/job.h"

/* Each job's blocks are dealt to shards 0 to M - 1, then M - 1 to 0, and so on, which evens out
 * costs that fall steadily. The whole is shard 0 of 1. */
typedef struct nq_work {
    nq_job job[NQ_PARTS];
    uint32_t jobs, shard, shards;
} nq_work;

/* The shard's units: of one job, and of all. */
uint64_t nq_work_job_units(const nq_work *work, uint32_t job);
uint64_t nq_work_units(const nq_work *work);

/* Which job a unit of the shard belongs to. `unit` becomes that job's own number for it. */
uint32_t nq_work_locate(const nq_work *work, uint64_t *unit);

/* A job's `cost` and `family`, in the shard's own numbers. */
double nq_work_cost(const nq_work *work, uint64_t unit);
nq_range nq_work_family(const nq_work *work, uint64_t unit);

void nq_work_free(nq_work *work);

/* False, and `sum` unchanged, on overflow. */
bool nq_tally_add(nq_tally *sum, const nq_tally *tally);

/* The number of placements or, if `unique`, of their classes. False if the parts cannot belong
 * together. */
bool nq_tally_result(const nq_tally *tally, uint32_t n, bool unique, nq_u128 *count);

/* Fixed by version 1 of the format. */
enum { NQ_MOST_RANGES = 4096 };

/* The state of a count, which a checkpoint stores. A unit is either in a range or in the tally,
 * never both. */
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
