/* Hands the core's steps to the caller. */
#include "api/call.h"
#include "backtrack.h"

typedef struct tracer {
    nq_call *call;
    const nq_board *board;
    nq_step_fn *observe;
    void *context;
} tracer;

static bool is_candidate(const nq_board *board, uint32_t row, uint32_t column) {
    uint32_t i = 0, j = 0;
    while (board->row[i] != row) i++;
    while (board->column[j] != column) j++;
    return board->candidates[i] >> j & 1;
}

static nq_test failed_test(const nq_board *board, const nq_step *step) {
    if (step->column_taken[step->column]) return NQ_TEST_COLUMN;
    if (step->sum_taken[step->sum]) return NQ_TEST_SUM;
    if (step->difference_taken[step->difference]) return NQ_TEST_DIFFERENCE;
    return is_candidate(board, step->row, step->column) ? NQ_TEST_KNIGHT : NQ_TEST_GIVEN;
}

/* The core looks at the verdict only now and then, so it takes some steps after a stop. */
static void pass_on(void *context, nq_step *step) {
    const tracer *t = context;
    if (nq_control_verdict(&t->call->control) != NQ_OK) return;
    if (step->kind != NQ_STEP_SOLUTION) {
        step->sum = nq_sum_key(t->board->n, t->board->rules, step->row, step->column);
        step->difference = nq_difference_key(t->board->n, t->board->rules, step->row, step->column);
    }
    if (step->kind == NQ_STEP_REJECT) step->failed = failed_test(t->board, step);
    t->call->report.nodes += step->kind == NQ_STEP_PLACE;
    if (!t->observe(t->context, step)) nq_control_stop(&t->call->control, NQ_STOPPED);
    /* The caller may be slow, so the clock is read far more often than the core reads it. */
    if (step->kind == NQ_STEP_PLACE && t->call->report.nodes % 16 == 0)
        nq_control_poll(&t->call->control);
}

nq_status nq_trace(const nq_problem *problem, const nq_options *options, nq_step_fn *observe,
                   void *context, nq_report *report) {
    nq_call call;
    nq_board board;
    nq_status status = nq_call_begin(&call, NQ_TASK_TRACE, observe ? problem : NULL, options);
    if (status == NQ_OK) status = nq_board_reduce(problem, &board);
    if (status != NQ_OK) return nq_call_end(&call, status, report);

    tracer t = {&call, &board, observe, context};
    nq_tally unused = {0};
    call.report.method = nq_method_backtrack.name;
    call.report.nodes = 1;
    status = nq_backtrack(&board, (nq_visitor){.observe = pass_on,
                                               .tries_all = true,
                                               .context = &t,
                                               .control = &call.control,
                                               .tally = &unused});
    return nq_call_end(&call, status == NQ_OK ? nq_control_verdict(&call.control) : status, report);
}
