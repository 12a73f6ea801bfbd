/* The backtracking core, and the visitor that does the bookkeeping of any search: it counts nodes
 * and placements, hands placements on, and learns when the search must stop. */
#ifndef NQ_BACKTRACK_H
#define NQ_BACKTRACK_H

#include "model/board.h"
#include "run/job.h"

typedef struct nq_visitor {
    nq_placement_fn *visit; /* if not NULL, gets each placement, and can stop the search */
    /* If not NULL, sees each step of the core, and may fill in the keys and the failed test. */
    void (*observe)(void *context, nq_step *step);
    bool tries_all; /* the core tries every square, so that `observe` sees every rejection */
    void *context;
    nq_control *control;
    nq_tally *tally;
} nq_visitor;

/* Each of these returns NQ_OK, or why the search must stop. */

static inline nq_status nq_visit_node(const nq_visitor *visitor) {
    return nq_control_step(visitor->control, ++visitor->tally->nodes);
}

static inline nq_status nq_visit_placement(const nq_visitor *visitor, const uint32_t *columns,
                                           uint32_t n) {
    nq_u128_accumulate(&visitor->tally->part[NQ_TOTAL], 1);
    return !visitor->visit || visitor->visit(visitor->context, columns, n) ? NQ_OK : NQ_STOPPED;
}

/* Shows the visitor every placement on the board, in lexicographic order. */
nq_status nq_backtrack(const nq_board *board, nq_visitor visitor);

#endif
