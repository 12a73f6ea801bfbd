/* Estimates by random probes. */
#ifndef NQ_METHODS_KNUTH_H
#define NQ_METHODS_KNUTH_H

#include "methods/method.h"

nq_status nq_knuth_estimate(nq_call *call, const nq_board *board, nq_estimates *estimates);

#endif
