/* Runs a local search, and verifies what it found. */
#include "methods/heuristic/heuristic.h"

#include "methods/bitset/bitset.h"

#include <inttypes.h>
#include <stdlib.h>

/* A heuristic cannot tell that there is no placement. With so few rows open, a search tells at
 * once. */
enum { SETTLED_ROWS = 10 };

/* Sets `columns` as nq_complete does. */
static nq_status search(nq_call *call, nq_heuristic_fn *improve, uint32_t **columns) {
    const nq_problem *problem = call->problem;
    uint32_t open = problem->n - problem->placed;
    if (open <= SETTLED_ROWS) {
        nq_tally unused = {0};
        nq_status status =
            nq_complete(problem, nq_bitset_complete, &call->control, &unused, columns);
        if (status != NQ_OK || open < 2) return status;
        free(*columns);
    }
    nq_conflicts table;
    nq_status status = nq_conflicts_init(&table, problem, call->options.seed, &call->control);
    if (status == NQ_OK) status = improve(&table);
    call->report.steps = table.steps;
    *columns = table.columns;
    table.columns = NULL;
    nq_conflicts_free(&table);
    if (status == NQ_OK) status = nq_verify(problem, *columns, NULL);
    if (status != NQ_GAVE_UP && status != NQ_NO_SOLUTION) return status;
    return nq_explain(&call->report, NQ_GAVE_UP,
                      "the method '%s' gave up after %" PRIu64
                      " steps; there may be no placement, or another seed may find one",
                      call->report.method, call->report.steps);
}

nq_status nq_find_by_heuristic(nq_call *call, nq_heuristic_fn *improve, nq_rows_fn *visit,
                               void *context) {
    uint32_t *columns = NULL;
    call->report.seeded = true;
    nq_status status = nq_rule_out(call->problem);
    if (status == NQ_OK) status = search(call, improve, &columns);
    if (status == NQ_OK) status = nq_hand_over(call, columns, visit, context);
    free(columns);
    return status;
}
