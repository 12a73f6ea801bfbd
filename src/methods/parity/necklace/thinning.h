/* For a forecast: makes only some of a unit's joins, and works out what all of them would take. The
 * counts are then not true. */
#ifndef NQ_METHODS_PARITY_NECKLACE_THINNING_H
#define NQ_METHODS_PARITY_NECKLACE_THINNING_H

#include "platform/machine.h"

/* Joins of two kinds can be thinned apart, as one may be far fewer and longer than the other. */
enum { NQ_THINNED_KINDS = 2 };

/* All zeros for a real count. */
typedef struct nq_thinning {
    uint32_t step[NQ_THINNED_KINDS]; /* one join in so many is made */
    uint32_t joins[NQ_THINNED_KINDS];
    double began;
    double skipped_seconds; /* that the other joins would have taken */
    double setup_seconds;   /* spent on what a family shares */
} nq_thinning;

static inline bool nq_is_thinned(const nq_thinning *t) { return t->step[0] != 0; }

static inline void nq_thinning_begin(nq_thinning *t) {
    if (nq_is_thinned(t)) t->began = nq_thread_seconds();
}

static inline void nq_thinning_end_setup(nq_thinning *t) {
    if (nq_is_thinned(t)) t->setup_seconds += nq_thread_seconds() - t->began;
}

/* Whether the next join is one that is made. If so, follow it with nq_thinning_end. */
static inline bool nq_thinning_takes(nq_thinning *t, uint32_t kind) {
    if (nq_is_thinned(t) && t->joins[kind]++ % t->step[kind] != 0) return false;
    nq_thinning_begin(t);
    return true;
}

static inline void nq_thinning_end(nq_thinning *t, uint32_t kind) {
    if (nq_is_thinned(t))
        t->skipped_seconds += (nq_thread_seconds() - t->began) * (t->step[kind] - 1);
}

#endif
