/* What every public task does first and last: take the options in, and hand the report out. */
#ifndef NQ_API_CALL_H
#define NQ_API_CALL_H

#include "methods/method.h"

/* Refuses what the task, or the method that the options name, cannot do. */
nq_status nq_call_begin(nq_call *call, nq_task task, const nq_problem *problem,
                        const nq_options *options, const nq_report *report);

/* Refuses a struct for results that is missing, or was not started from the named macro. */
nq_status nq_call_needs(nq_call *call, const void *results, const char *macro);

/* Narrows a count to one shard, which only a stored scheme can do. */
nq_status nq_call_shard(nq_call *call, uint32_t index, uint32_t shards);

/* Returns `status`. A failure that has no message yet gets the general one. */
nq_status nq_call_end(nq_call *call, nq_status status, nq_report *report);

#endif
