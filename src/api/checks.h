/* Checks a call before any work is done. */
#ifndef NQ_API_CHECKS_H
#define NQ_API_CHECKS_H

#include "methods/method.h"

/* Refuses what the task, or the method that the options name, cannot do. */
nq_status nq_check_call(nq_call *call, nq_task task);

#endif
