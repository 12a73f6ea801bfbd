/* The task of finding one placement. */
#include "api/call.h"
#include "api/choice.h"

nq_status nq_find_one(const nq_problem *problem, const nq_options *options, nq_rows_fn *visit,
                      void *context, nq_report *report) {
    nq_call call;
    nq_status status =
        nq_call_begin(&call, NQ_TASK_FIND_ONE, visit ? problem : NULL, options, report);
    if (status == NQ_OK) status = nq_choose_to_find_one(&call)->find_one(&call, visit, context);
    return nq_call_end(&call, status, report);
}
