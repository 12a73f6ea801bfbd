/* Rules out rows and columns by arithmetic.
 *
 * For any queen (r + c)^2 + (r - c)^2 = 2r^2 + 2c^2, so the rows and columns in use fix how far the
 * diagonals spread. But m queens of one colour need m different diagonals each way, two apart,
 * whose variance is at least (m^2 - 1) / 3. Hence
 *
 *     variance(rows) + variance(columns) >= (m^2 - 1) / 3. */
#ifndef NQ_METHODS_PARITY_JOINS_SPREAD_H
#define NQ_METHODS_PARITY_JOINS_SPREAD_H

#include "platform/compiler.h"

#include <stdbool.h>

/* The m^2-fold variance of a set of m lines: bit i is line i. */
static inline uint32_t nq_spread_of(uint64_t lines) {
    uint32_t count = 0, sum = 0, squares = 0;
    for (; lines; lines &= lines - 1) {
        count++;
        sum += nq_lowest(lines);
        squares += nq_lowest(lines) * nq_lowest(lines);
    }
    return count * squares - sum * sum;
}

/* More than any set of lines has. */
enum { NQ_ANY_SPREAD = 1 << 20 };

/* False if m queens cannot fit rows and columns whose spreads add up to `spread`, or less. */
bool nq_may_fit(uint32_t m, uint32_t spread);

/* With no more than two thirds of the queens, the bound is too weak to be worth computing. */
static inline bool nq_spread_matters(uint32_t m, uint32_t n) { return 3 * m > 2 * n; }

#endif
