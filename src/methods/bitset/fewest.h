/* The bitset search that branches on the row or column with the fewest squares left. */
#ifndef NQ_METHODS_BITSET_FEWEST_H
#define NQ_METHODS_BITSET_FEWEST_H

#include "methods/bitset/state.h"
#include "run/job.h"

typedef struct nq_fewest {
    const nq_attacks *attacks;
    nq_control *control;
    nq_tally *tally; /* gets the nodes, and the placements counted */
    /* NQ_TOTAL; or, if every row is open, the turn that the placements must survive. */
    uint32_t part;
    uint8_t chosen[NQ_MAX_OPEN_ROWS]; /* each open row's open column */
} nq_fewest;

/* Counts the completions of a state that fall to one of `units` pieces of its search tree. */
nq_status nq_fewest_count(nq_fewest *search, const nq_state *state, uint32_t unit, uint32_t units);

/* Completes a state in `chosen`, or returns NQ_NO_SOLUTION. */
nq_status nq_fewest_find(nq_fewest *search, const nq_state *state);

/* Visits every placement in lexicographic order. */
nq_status nq_fewest_enumerate(nq_fewest *search, nq_placement_fn *visit, void *context);

/* Writes `chosen` into a placement of the whole board. */
void nq_fewest_fill(const nq_fewest *search, uint32_t *columns);

#endif
