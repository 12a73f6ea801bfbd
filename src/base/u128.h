/* Counts of 128 bits, which ISO C lacks. */
#ifndef NQ_BASE_U128_H
#define NQ_BASE_U128_H

#include "nqueens/nqueens.h"

/* Adds to a sum that cannot wrap: that would take 2^64 such additions. */
static inline void nq_u128_accumulate(nq_u128 *sum, uint64_t value) {
    sum->low += value;
    sum->high += sum->low < value;
}

static inline bool nq_u128_equal(nq_u128 a, nq_u128 b) {
    return a.low == b.low && a.high == b.high;
}

/* False, and `sum` unchanged, on overflow. */
bool nq_u128_add(nq_u128 *sum, nq_u128 value);

/* False, and `from` unchanged, if `value` is the greater. */
bool nq_u128_subtract(nq_u128 *from, nq_u128 value);

/* Divides in place and returns the remainder. */
uint32_t nq_u128_divide(nq_u128 *value, uint32_t divisor);

/* Reads decimal digits and moves past them. False if there are none or they overflow. */
bool nq_u128_parse(const char **text, nq_u128 *value);

#endif
