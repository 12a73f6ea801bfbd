/* What work there is: the cost model, fitted to timings at n = 19 to 30, and the spread bound. */
#include "methods/parity/joins/cost.h"

#include <math.h>

double nq_typical_cell(uint32_t queens, uint32_t width) {
    double pieces = 1, pair_fits = width > 2 ? 1 - 1.5 / width : 1;
    for (uint32_t q = 0; q < queens; q++) {
        pieces *= q + 1;
        for (uint32_t earlier = 0; earlier < q; earlier++) pieces *= pair_fits;
    }
    return pieces;
}

double nq_entry_seconds(nq_join_kind kind, uint32_t queens, uint32_t n) {
    const uint32_t width = nq_width(n, NQ_EVEN);
    double pairs = nq_typical_cell(queens / 2, width) * nq_typical_cell(queens - queens / 2, width);
    if (kind == NQ_JOIN_WALKED) {
        double fourth_root = sqrt(sqrt(pairs)); /* the time goes as pairs^(5/16) */
        return 2e-8 + 9e-9 * fourth_root * sqrt(sqrt(fourth_root));
    }
    /* Each further queen sharpens the filters, and leaves about half of a pair's cost. A sparse
     * join is the cheaper, unless its colour is so light that it has many hits to list. */
    for (uint32_t q = 0; q < queens; q++) pairs *= 0.52;
    bool few_hits = kind == NQ_JOIN_SPARSE && 5 * queens >= 3 * n;
    return 1e-9 + pairs * (few_hits ? 5e-9 : 9e-9);
}

double nq_shared_walk_seconds(uint32_t queens, uint32_t n) {
    return nq_entry_seconds(NQ_JOIN_WALKED, queens, n) / 2;
}

double nq_slot_share(uint32_t queens, uint32_t n) {
    const double owns = n ? (double)queens / n : 1;
    return n % 2 ? owns * (2 - owns) : owns;
}

uint64_t nq_worker_bytes(uint32_t n, uint32_t at_18, uint32_t most) {
    return (uint64_t)nq_min(at_18 << (nq_max(n, 18) - 18), most) * 1000000;
}

bool nq_may_fit(uint32_t m, uint32_t spread) { return 3 * spread + m * m >= m * m * m * m; }

double nq_live_share(uint32_t queens, uint32_t n) {
    uint64_t outermost = nq_low_bits(n) ^ nq_low_bits(n - queens) << queens / 2;
    return nq_may_fit(queens, 2 * nq_spread_of(outermost)) ? 1 : 1e-4;
}
