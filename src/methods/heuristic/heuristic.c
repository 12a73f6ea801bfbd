/* Runs a local search, and verifies what it found. */
#include "methods/heuristic/heuristic.h"

#include "methods/bitset/bitset.h"

#include <inttypes.h>
#include <stdlib.h>

/* A heuristic cannot tell that there is no placement. With so few rows open, a search tells at
 * once. */
enum { SETTLED_ROWS = 10 };

/* A small board has been searched. One given queen, or none, leaves a large one its placements. */
static bool may_have_none(const nq_problem *problem) {
    if (problem->n - problem->placed <= SETTLED_ROWS) return false;
    return problem->placed > 1 || problem->blocked;
}

static nq_status improve_board(nq_call *call, nq_heuristic_fn *improve, uint32_t **columns) {
    nq_conflicts table;
    nq_status status = nq_conflicts_init(&table, call->problem, call->options.seed, &call->control);
    table.most_steps = call->options.steps;
    table.observe = call->observe;
    table.observer = call->observer;
    if (status == NQ_OK) status = improve(&table);
    if ((status == NQ_OK || status == NQ_GAVE_UP) && !nq_conflicts_show(&table))
        status = NQ_STOPPED;
    call->report.steps = table.steps;
    *columns = table.columns;
    table.columns = NULL;
    nq_conflicts_free(&table);
    return status;
}

/* Sets `columns` as nq_complete does. */
static nq_status search(nq_call *call, nq_heuristic_fn *improve, uint32_t **columns) {
    const nq_problem *problem = call->problem;
    uint32_t open = problem->n - problem->placed;
    if (open <= SETTLED_ROWS) {
        nq_tally unused = {0};
        nq_status status =
            nq_complete(problem, nq_bitset_complete, &call->control, &unused, columns);
        if (status != NQ_OK) return status;
        if (open < 2)
            return !call->observe || call->observe(call->observer, 0, 0) ? NQ_OK : NQ_STOPPED;
        free(*columns);
    }
    nq_status status = improve_board(call, improve, columns);
    if (status == NQ_OK) status = nq_verify(problem, *columns, NULL);
    if (status != NQ_GAVE_UP && status != NQ_NO_SOLUTION) return status;
    return nq_explain(
        &call->report, NQ_GAVE_UP, "the method '%s' gave up after %" PRIu64 " step%s; %s",
        call->report.method, call->report.steps, call->report.steps == 1 ? "" : "s",
        may_have_none(problem) ? "there may be no placement, or another seed may find one"
                               : "try more --steps, or another seed or method");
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
