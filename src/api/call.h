/* What every public task does first and last: take the options in, and hand the report out. */
#ifndef NQ_API_CALL_H
#define NQ_API_CALL_H

#include "methods/method.h"

/* Refuses what the task, or the method that the options name, cannot do. */
nq_status nq_call_begin(nq_call *call, nq_task task, const nq_problem *problem,
                        const nq_options *options);

/* Narrows a count to one shard, which only a stored scheme can do. */
nq_status nq_call_shard(nq_call *call, uint32_t index, uint32_t shards);

/* The options for a public task that this one runs as a part of its work. That task stops when this
 * one must, and then nq_call_part gives the true reason. */
nq_options nq_call_part_options(nq_call *call, const char *method);

/* Takes over what such a task reported, and returns its status or else the control's. */
nq_status nq_call_part(nq_call *call, nq_status status, const nq_report *report);

/* Counts, as such a part, the placements that have a queen on a square. */
nq_status nq_count_with_queen(nq_call *call, const nq_problem *problem, const char *method,
                              uint32_t row, uint32_t column, nq_u128 *count);

/* Returns `status`. A failure that has no message yet gets the general one. */
nq_status nq_call_end(nq_call *call, nq_status status, nq_report *report);

#endif
