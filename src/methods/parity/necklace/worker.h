/* One thread's side of a count under "necklace-1". */
#ifndef NQ_METHODS_PARITY_NECKLACE_WORKER_H
#define NQ_METHODS_PARITY_NECKLACE_WORKER_H

#include "methods/parity/necklace/fold.h"

/* What all workers share. */
typedef struct nq_necklace_plan {
    nq_necklaces scheme;
    nq_join_settings joins;
} nq_necklace_plan;

typedef struct nq_necklace_worker {
    const nq_necklace_plan *plan;
    nq_tabler tabler;
    nq_audit audit;
    nq_axis rows;
    nq_buffer tables;
    /* The panels of the last unit's family, built when first needed. */
    nq_panel *panel;
    uint32_t panels;
    uint64_t family;
    const nq_necklace **b2; /* those that are at most their mirror image come first */
    double setup_seconds;   /* spent on building panels, for the forecast */
} nq_necklace_worker;

nq_necklace_worker *nq_necklace_worker_new(const nq_necklace_plan *plan);
void nq_necklace_worker_free(nq_necklace_worker *worker);
size_t nq_necklace_worker_bytes(const nq_necklace_worker *worker);

/* Drops the panels, so that the next unit builds its own. */
void nq_necklace_worker_forget(nq_necklace_worker *worker);

/* Adds a unit's share to the tally. */
nq_status nq_necklace_count_unit(nq_necklace_worker *worker, const nq_necklace_unit *unit,
                                 nq_control *control, nq_tally *tally);

#endif
