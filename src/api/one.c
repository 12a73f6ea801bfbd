/* The task of finding one placement, with or without showing a heuristic's steps. */
#include "api/call.h"
#include "api/methods.h"
#include "methods/finding.h"

/* A board too open for an exact search may be plainly impossible, or have little left to decide. */
static nq_status find(nq_call *call, nq_rows_fn *visit, void *context) {
    const nq_problem *problem = call->problem;
    nq_problem *narrowed = NULL;
    nq_status status = NQ_OK;
    if (nq_has_givens(problem) && problem->n - problem->placed > NQ_MAX_OPEN_ROWS) {
        nq_choose_to_find_one(call); /* for the report, should this settle it */
        status = nq_rule_out(problem);
        if (status == NQ_OK) status = nq_problem_copy(problem, &narrowed);
        if (status == NQ_OK) status = nq_place_forced(narrowed, &call->control);
        call->problem = narrowed;
    }
    if (status == NQ_OK) status = nq_choose_to_find_one(call)->find_one(call, visit, context);
    nq_problem_free(narrowed);
    return status;
}

nq_status nq_find_one(const nq_problem *problem, const nq_options *options, nq_rows_fn *visit,
                      void *context, nq_report *report) {
    nq_call call;
    nq_status status = nq_call_begin(&call, NQ_TASK_FIND_ONE, visit ? problem : NULL, options);
    if (status == NQ_OK) status = find(&call, visit, context);
    return nq_call_end(&call, status, report);
}

nq_status nq_trace_heuristic(const nq_problem *problem, const nq_options *options,
                             nq_conflicts_fn *observe, nq_rows_fn *visit, void *context,
                             nq_report *report) {
    nq_call call;
    nq_status status =
        nq_call_begin(&call, NQ_TASK_TRACE_HEURISTIC, observe && visit ? problem : NULL, options);
    call.observe = observe;
    call.observer = context;
    if (status == NQ_OK) status = find(&call, visit, context);
    return nq_call_end(&call, status, report);
}
