/* A rough model of where a count's time goes. It steers progress, sampling and memory use, and
 * never a result. */
#ifndef NQ_METHODS_PARITY_JOINS_COST_H
#define NQ_METHODS_PARITY_JOINS_COST_H

#include "methods/parity/joins/join.h"

/* A sample of a record count takes about a second, so its forecast needs this long. */
#define NQ_SAMPLING_SECONDS 90.0

/* About how many pieces a cell holds. */
double nq_typical_cell(uint32_t queens, uint32_t width);

/* About how long a join takes for one count of a colour with so many queens, on a current core. */
double nq_entry_seconds(nq_join_kind kind, uint32_t queens, uint32_t n);

/* The same, for a walk that many row sets share. */
double nq_shared_walk_seconds(uint32_t queens, uint32_t n);

/* About what share of the settings of an axis give a colour a slot of its own. */
double nq_slot_share(uint32_t queens, uint32_t n);

/* Somewhat more than a worker needs: `at_18` megabytes at n = 18, about twice as much with each
 * further row, and at most `most`. */
uint64_t nq_worker_bytes(uint32_t n, uint32_t at_18, uint32_t most);

/* About what share of the joins the spread bound leaves, if a colour has so many queens. */
double nq_live_share(uint32_t queens, uint32_t n);

#endif
