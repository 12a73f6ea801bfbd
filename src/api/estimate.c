/* The task of estimating a count. */
#include "api/call.h"
#include "methods/knuth.h"

nq_status nq_estimate(const nq_problem *problem, const nq_options *options, nq_estimates *estimates,
                      nq_report *report) {
    nq_call call;
    nq_board board;
    nq_status status = nq_call_begin(&call, NQ_TASK_ESTIMATE, estimates ? problem : NULL, options);
    if (status == NQ_OK) status = nq_board_reduce(problem, &board);
    if (status == NQ_OK) status = nq_knuth_estimate(&call, &board, estimates);
    return nq_call_end(&call, status, report);
}
