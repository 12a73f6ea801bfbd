/* Which method runs. Each function takes the one that the options name, or else works out what
 * "auto" means, and notes its choice in the report. */
#ifndef NQ_API_CHOICE_H
#define NQ_API_CHOICE_H

#include "methods/method.h"

/* `scheme` is that of a checkpoint to resume, or NULL. */
const nq_method *nq_choose_to_count(nq_call *call, const nq_board *board, const char *scheme);
const nq_method *nq_choose_to_enumerate(nq_call *call);
const nq_method *nq_choose_to_find_one(nq_call *call);

#endif
