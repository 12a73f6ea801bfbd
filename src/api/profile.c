/* The task of counting the core's nodes by depth. */
#include "methods/profile.h"
#include "api/call.h"

nq_status nq_profile(const nq_problem *problem, const nq_options *options,
                     uint64_t nodes[NQ_MAX_OPEN_ROWS + 1], uint32_t *depths, nq_report *report) {
    nq_call call;
    nq_board board;
    nq_status status =
        nq_call_begin(&call, NQ_TASK_PROFILE, nodes && depths ? problem : NULL, options);
    if (status == NQ_OK) status = nq_board_reduce(problem, &board);
    if (status == NQ_OK) status = nq_profile_board(&call, &board, nodes);
    if (status == NQ_OK && depths) *depths = problem->n - problem->placed + 1;
    return nq_call_end(&call, status, report);
}
