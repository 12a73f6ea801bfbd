/* Small things to do with whole numbers. */
#ifndef NQ_BASE_NUMBER_H
#define NQ_BASE_NUMBER_H

#include "nqueens/nqueens.h"

static inline uint32_t nq_min(uint32_t a, uint32_t b) { return a < b ? a : b; }
static inline uint32_t nq_max(uint32_t a, uint32_t b) { return a > b ? a : b; }
static inline uint32_t nq_distance(uint32_t a, uint32_t b) { return a > b ? a - b : b - a; }
static inline uint32_t nq_divide_up(uint32_t a, uint32_t b) { return (a + b - 1) / b; }

static inline void nq_swap(uint32_t *a, uint32_t *b) {
    uint32_t kept = *a;
    *a = *b;
    *b = kept;
}

/* Reads a number up to `most`, and moves past it. Digits alone: no sign, space or exponent. */
bool nq_scan_number(const char **text, uint64_t most, uint64_t *number);

#endif
