/* Lists every placement, or the least of each class. */
#include "api/call.h"
#include "api/choice.h"
#include "model/symmetry.h"

static bool visit_if_least(void *context, const uint32_t *columns, uint32_t n) {
    const nq_visitor *v = context;
    return !nq_is_least_image(columns, n) || v->visit(v->context, columns, n);
}

nq_status nq_enumerate(const nq_problem *problem, const nq_options *options, nq_placement_fn *visit,
                       void *context, nq_report *report) {
    nq_call call;
    nq_board board;
    nq_status status =
        nq_call_begin(&call, NQ_TASK_ENUMERATE, visit ? problem : NULL, options, report);
    if (status == NQ_OK) status = nq_board_reduce(problem, &board);
    if (status != NQ_OK) return nq_call_end(&call, status, report);

    nq_tally tally = {0};
    nq_visitor caller = {.visit = visit, .context = context, .watch = &call.watch, .tally = &tally};
    nq_visitor visitor = caller;
    if (call.options.unique) {
        visitor.visit = visit_if_least;
        visitor.context = &caller;
        /* The mirror image of a placement that starts in the right half is less. */
        board.candidates[0] &= nq_low_bits((board.n + 1) / 2);
    }
    status = nq_choose_to_enumerate(&call)->enumerate(&call, &board, visitor);
    call.report.nodes = tally.nodes;
    return nq_call_end(&call, status, report);
}
