/* Counts a unit of "necklace-1" by the dense and the sparse join. */
#ifndef NQ_METHODS_PARITY_NECKLACE_LISTED_COUNTER_H
#define NQ_METHODS_PARITY_NECKLACE_LISTED_COUNTER_H

#include "methods/parity/necklace/listed/fold.h"

/* One thread's space. It starts zeroed, but for what it borrows. */
typedef struct nq_listed_counter {
    nq_tabler tabler;
    nq_join_choice_fn *kind_for;
    nq_axis rows;
    nq_buffer tables;
    /* The panels of the last unit's family, built when first needed. */
    nq_panel *panel;
    uint32_t panels;
    uint64_t family;
    const nq_necklace **b2; /* those that are at most their mirror image come first */
} nq_listed_counter;

/* Adds a unit's share to the tally, and its weight to the audit's. */
nq_status nq_listed_count(nq_listed_counter *counter, const nq_necklace_unit *unit,
                          nq_control *control, nq_tally *tally);

/* Drops the panels, so that the next unit builds its own. */
void nq_listed_forget(nq_listed_counter *counter);

size_t nq_listed_bytes(const nq_listed_counter *counter);
void nq_listed_free(nq_listed_counter *counter);

#endif
