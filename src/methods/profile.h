/* The nodes of the core's tree at each depth. */
#ifndef NQ_METHODS_PROFILE_H
#define NQ_METHODS_PROFILE_H

#include "methods/method.h"

nq_status nq_profile_board(nq_call *call, const nq_board *board,
                           uint64_t nodes[NQ_MAX_OPEN_ROWS + 1]);

#endif
