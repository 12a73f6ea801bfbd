/* Lists every placement, or the least of each class. */
#include "api/call.h"
#include "api/listing.h"
#include "api/skip.h"

nq_status nq_enumerate(const nq_problem *problem, const nq_options *options, nq_placement_fn *visit,
                       void *context, nq_report *report) {
    nq_call call;
    nq_status status = nq_call_begin(&call, NQ_TASK_ENUMERATE, visit ? problem : NULL, options);
    if (status != NQ_OK) return nq_call_end(&call, status, report);
    const bool counts =
        nq_is_worth_counting(call.options.skip) && !call.options.unique && !call.options.symmetry;
    status = counts ? nq_enumerate_from(&call, visit, context)
                    : nq_list_by_walking(&call, visit, context);
    return nq_call_end(&call, status, report);
}
