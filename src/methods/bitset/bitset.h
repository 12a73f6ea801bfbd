/* The services that the method "bitset" lends to others. */
#ifndef NQ_METHODS_BITSET_BITSET_H
#define NQ_METHODS_BITSET_BITSET_H

#include "methods/finding.h"

/* Counts the placements that survive NQ_HALF_TURN or NQ_QUARTER_TURN. Every row is open. */
nq_status nq_turn_job(const nq_board *board, uint32_t part, nq_job *job);

nq_completion_fn nq_bitset_complete;

#endif
