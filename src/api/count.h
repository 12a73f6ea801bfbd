/* Turns a method into work. */
#ifndef NQ_API_COUNT_H
#define NQ_API_COUNT_H

#include "methods/method.h"
#include "run/pool.h"

/* Adds the jobs of a count to `work`, which the caller frees whatever the result. The board must
 * outlive the work. */
nq_status nq_count_jobs(nq_call *call, nq_board *board, const nq_method *method, nq_work *work);

/* As a pool's `announce`, whose context is the call: notes roughly how long the rest will take. */
void nq_announce_count(const nq_pool_run *run, nq_outlook outlook);

#endif
