/* Runs a search for one placement, and hands the result over. */
#include "methods/finding.h"

#include <stdlib.h>

nq_status nq_rule_out(const nq_problem *problem) {
    if (nq_torus_forbids(problem->n, problem->rules)) return NQ_NO_SOLUTION;
    return nq_verify_givens(problem, NULL);
}

nq_status nq_complete(const nq_problem *problem, nq_completion_fn *search, nq_control *control,
                      nq_tally *tally, uint32_t **columns) {
    nq_board board;
    nq_status status = nq_board_reduce(problem, &board);
    *columns = status == NQ_OK ? nq_board_placement(&board) : NULL;
    return *columns ? search(&board, control, tally, *columns) : NQ_NO_MEMORY;
}

nq_status nq_hand_over(nq_call *call, const uint32_t *columns, nq_rows_fn *visit, void *context) {
    enum { CHUNK = 1 << 16 };
    nq_status status = NQ_OK;
    uint32_t first = 0, n = call->problem->n;
    do {
        if (!visit(context, first, columns + first, nq_min(CHUNK, n - first))) return NQ_STOPPED;
        first += CHUNK;
    } while (first < n && (status = nq_control_poll(&call->control)) == NQ_OK);
    return status;
}

nq_status nq_find_by_search(nq_call *call, nq_completion_fn *search, nq_rows_fn *visit,
                            void *context) {
    uint32_t *columns = NULL;
    nq_tally tally = {0};
    nq_status status = nq_rule_out(call->problem);
    if (status == NQ_OK)
        status = nq_complete(call->problem, search, &call->control, &tally, &columns);
    call->report.nodes = tally.nodes;
    if (status == NQ_OK) status = nq_hand_over(call, columns, visit, context);
    free(columns);
    return status;
}
