/* Arithmetic that ISO C lacks. */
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

/* The same for a number up to `most`. Digits alone: no sign, space or exponent. */
bool nq_scan_number(const char **text, uint64_t most, uint64_t *number);

/* The next point of a sequence that covers 0 to 1 evenly, however soon it is cut short. */
static inline double nq_golden_step(double point) {
    point += 0.6180339887498949;
    return point < 1 ? point : point - 1;
}

/* A running mean and variance (Welford), which can absorb another (Chan, Golub and LeVeque). */
typedef struct nq_moments {
    double count, mean, squares;
} nq_moments;

void nq_moments_merge(nq_moments *moments, nq_moments other);

static inline void nq_moments_add(nq_moments *moments, double value) {
    nq_moments_merge(moments, (nq_moments){1, value, 0});
}

/* The squared standard error of the mean. One value says nothing of the spread, so then the error
 * is taken to be as large as the value. */
double nq_moments_uncertainty(nq_moments moments);

#endif
