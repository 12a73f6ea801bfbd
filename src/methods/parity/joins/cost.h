/* What work there is: a model of its cost, and a bound that rules some of it out. */
#ifndef NQ_METHODS_PARITY_JOINS_COST_H
#define NQ_METHODS_PARITY_JOINS_COST_H

#include "methods/parity/joins/join.h"
#include "platform/compiler.h"

#include <stdbool.h>

/* ---- The model ---- */

/* A rough model of where a count's time goes. It steers progress, sampling and memory use, and
 * never a result. */

/* A sample of a record count takes about a second, so its forecast needs this long. */
#define NQ_SAMPLING_SECONDS 90.0

/* About how many pieces a cell holds. */
double nq_typical_cell(uint32_t queens, uint32_t width);

/* About how long a join takes for one count of a colour with so many queens, on a current core. */
double nq_entry_seconds(nq_join_kind kind, uint32_t queens, uint32_t n);

/* The same, for a walk that many row sets share. */
double nq_shared_walk_seconds(uint32_t queens, uint32_t n);

/* About what share of the settings of an axis give a colour a slot of its own. */
double nq_slot_share(uint32_t queens, uint32_t n);

/* Somewhat more than a worker needs: `at_18` megabytes at n = 18, about twice as much with each
 * further row, and at most `most`. */
uint64_t nq_worker_bytes(uint32_t n, uint32_t at_18, uint32_t most);

/* About what share of the joins the spread bound leaves, if a colour has so many queens. */
double nq_live_share(uint32_t queens, uint32_t n);

/* ---- The spread bound ---- */

/* Rules out rows and columns by arithmetic.
 *
 * For any queen (r + c)^2 + (r - c)^2 = 2r^2 + 2c^2, so the rows and columns in use fix how far the
 * diagonals spread. But m queens of one colour need m different diagonals each way, two apart,
 * whose variance is at least (m^2 - 1) / 3. Hence
 *
 *     variance(rows) + variance(columns) >= (m^2 - 1) / 3. */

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
