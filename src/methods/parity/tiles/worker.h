/* One thread's side of a count under "parity-1": its lists, and the joins between them. */
#ifndef NQ_METHODS_PARITY_TILES_WORKER_H
#define NQ_METHODS_PARITY_TILES_WORKER_H

#include "methods/parity/joins/join.h"
#include "methods/parity/tiles/weights.h"

/* What all workers share. */
typedef struct nq_parity_plan {
    nq_tiles scheme;
    uint32_t squares[NQ_MAX_COUNT_SIZE]; /* for each row, the columns that may take a queen */
    nq_join_settings joins;              /* with no walks */
} nq_parity_plan;

/* What a worker keeps for one colour. Both sides are built when first needed. */
typedef struct nq_colour_lists {
    nq_lanes lanes[NQ_MAX_TILE]; /* for each group; kept while units differ only in Ro */
    nq_probes probes;            /* depend on Ro, and serve every group */
    nq_buffer counts;
} nq_colour_lists;

typedef struct nq_parity_worker {
    const nq_parity_plan *plan;
    nq_joiner joiner;
    nq_audit audit;
    nq_colour_lists colour[NQ_COLOURS];
    nq_unit unit;
    uint32_t lanes_built; /* a bit for each group of the unit's tile */
    bool probes_built;
    double lane_seconds; /* spent on building lanes, for the forecast */
} nq_parity_worker;

nq_parity_worker *nq_parity_worker_new(const nq_parity_plan *plan);
void nq_parity_worker_free(nq_parity_worker *worker);
size_t nq_parity_worker_bytes(const nq_parity_worker *worker);

/* Adds a unit's share to the tally. */
nq_status nq_parity_count_unit(nq_parity_worker *worker, nq_unit unit, nq_control *control,
                               nq_tally *tally);

#endif
