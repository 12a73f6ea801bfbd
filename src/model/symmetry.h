/* The 8 rotations and reflections of a placement of at most NQ_MAX_OPEN_ROWS queens. */
#ifndef NQ_MODEL_SYMMETRY_H
#define NQ_MODEL_SYMMETRY_H

#include "nqueens/nqueens.h"

/* Whether none of its images comes before it in lexicographic order. */
bool nq_is_least_image(const uint32_t *columns, uint32_t n);

/* Sets `least` to the one that comes first. */
void nq_least_image(const uint32_t *columns, uint32_t n, uint32_t *least);

/* Whether a half or a quarter turn leaves it as it is. */
bool nq_survives_turn(const uint32_t *columns, uint32_t n, nq_turn turn);

#endif
