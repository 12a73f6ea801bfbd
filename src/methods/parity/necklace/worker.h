/* One thread's side of a count under either necklace scheme. */
#ifndef NQ_METHODS_PARITY_NECKLACE_WORKER_H
#define NQ_METHODS_PARITY_NECKLACE_WORKER_H

#include "methods/parity/necklace/listed/counter.h"
#include "methods/parity/necklace/schemes.h"
#include "methods/parity/necklace/walked/counter.h"

/* What all workers share. */
typedef struct nq_necklace_plan {
    nq_necklaces scheme;
    nq_join_settings joins;
    uint64_t table_bytes; /* for each worker's walks */
} nq_necklace_plan;

typedef struct nq_necklace_worker {
    const nq_necklace_plan *plan;
    nq_joiner joiner;
    nq_audit audit;
    nq_thinning thinning;
    nq_listed_counter listed;
    nq_walked_counter walked;
} nq_necklace_worker;

/* These three have the shapes that a job wants. */
void nq_necklace_plan_free(void *plan);
void *nq_necklace_worker_new(const void *plan);
void nq_necklace_worker_free(void *worker);

/* Each adds a unit's share to the tally. */
nq_status nq_necklace_1_count(nq_necklace_worker *worker, const nq_necklace_unit *unit,
                              nq_control *control, nq_tally *tally);
nq_status nq_necklace_2_count(nq_necklace_worker *worker, const nq_class_unit *unit,
                              nq_control *control, nq_tally *tally);

/* Times a unit from a fresh start, with one in `step[kind]` of its joins. */
nq_status nq_necklace_sample(nq_necklace_worker *worker, nq_unit_fn *run, uint64_t unit,
                             const uint32_t step[NQ_THINNED_KINDS], uint64_t seed,
                             nq_control *control, nq_sample *sample);

#endif
