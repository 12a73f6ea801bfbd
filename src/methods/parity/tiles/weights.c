/* How many members of its orbit under the 8 symmetries each entry stands for. Every weight is a
 * whole number, so every unit's share is. The weights are frozen: see scheme.h. */
#include "methods/parity/tiles/weights.h"

#include "methods/parity/joins/cost.h"

#include <assert.h>

enum { SYMMETRIES = 8 };

nq_split nq_unit_split(nq_unit unit, uint32_t member) {
    assert(member < unit.tile->count);
    const nq_stratum *stratum = unit.tile->stratum;
    nq_split split = {.stratum = stratum,
                      .rows = {nq_tile_member(unit.tile, member), unit.odd_rows}};
    for (uint32_t parity = 0; parity < 2; parity++) {
        uint32_t limit = nq_set_limit(stratum, split.rows[NQ_EVEN], parity);
        uint32_t first = split.first[parity] = unit.first_column[parity];
        split.count[parity] = limit > first ? nq_min(limit - first, stratum->range) : 0;
    }
    return split;
}

/* The indexes of an entry's four sets as one number, so that entries compare as numbers do. */
static uint64_t entry_of(uint64_t re, uint64_t ro, uint64_t ce, uint64_t co) {
    return re << 48 | ro << 32 | ce << 16 | co;
}

/* Even n. The greatest entry of an orbit stands for the whole orbit, whose size is 8 divided by the
 * number of symmetries that leave the entry alone. */
static uint32_t even_weight(uint32_t re, uint32_t ro, uint32_t ce, uint32_t co, bool twin) {
    /* A set and its complement are neighbours in a twin stratum's list. */
    const uint64_t complemented = entry_of(1, 1, 1, 1);
    const uint64_t images[] = {
        /* These keep the colours: a half turn, and the mirrors in the two long diagonals. */
        entry_of(ro, re, co, ce),
        entry_of(ce, co, re, ro),
        entry_of(co, ce, ro, re),
        /* These swap them, so they stay in the stratum only if it is its own twin. The remaining
         * one puts Re's complement first, and that is always less. */
        entry_of(ro, re, ce, co) ^ complemented,
        entry_of(co, ce, re, ro) ^ complemented,
        entry_of(ce, co, ro, re) ^ complemented,
    };
    const uint64_t self = entry_of(re, ro, ce, co);
    uint32_t leave_alone = 1;
    for (size_t i = 0; i < (twin ? 6U : 3U); i++) {
        if (images[i] > self) return 0;
        if (images[i] == self) leave_alone++;
    }
    return leave_alone == 1 ? SYMMETRIES : SYMMETRIES / leave_alone;
}

static uint32_t reversals(const nq_stratum *stratum, uint32_t parity, uint32_t index) {
    uint32_t set = stratum->sets[parity][index];
    return set == nq_set_reverse(set, stratum->width[parity]) ? 1 : 2;
}

/* Odd n. Flipping the board upside down reverses Re and Ro, so the first of them that is not its
 * own reverse is taken up to reversal. */
static uint32_t odd_row_weight(const nq_split *split) {
    const nq_stratum *stratum = split->stratum;
    if (reversals(stratum, NQ_EVEN, split->rows[NQ_EVEN]) == 2) return 2;
    uint32_t set = stratum->sets[NQ_ODD][split->rows[NQ_ODD]];
    if (set > nq_set_reverse(set, stratum->width[NQ_ODD])) return 0;
    return reversals(stratum, NQ_ODD, split->rows[NQ_ODD]);
}

/* Odd n. A mirror reverses Ce, and transposing swaps it with Re. */
static uint32_t odd_column_weight(const nq_split *split, uint32_t i) {
    uint32_t ce = split->first[NQ_EVEN] + i;
    return reversals(split->stratum, NQ_EVEN, ce) * (ce < split->rows[NQ_EVEN] ? 2 : 1);
}

bool nq_split_has_weight(const nq_split *split) {
    const nq_stratum *stratum = split->stratum;
    return split->count[NQ_EVEN] && split->count[NQ_ODD] &&
           split->rows[NQ_ODD] < nq_set_limit(stratum, split->rows[NQ_EVEN], NQ_ODD) &&
           (stratum->folding != NQ_FOLD_ODD || odd_row_weight(split));
}

uint32_t nq_split_weight(const nq_split *split, uint32_t i, uint32_t j) {
    nq_folding folding = split->stratum->folding;
    if (folding == NQ_FOLD_NONE) return 1;
    if (folding == NQ_FOLD_ODD) return odd_row_weight(split) * odd_column_weight(split, i);
    return even_weight(split->rows[NQ_EVEN], split->rows[NQ_ODD], split->first[NQ_EVEN] + i,
                       split->first[NQ_ODD] + j, folding == NQ_FOLD_TWIN);
}

/* Even n. Only where another set ties with Re can the weight be less than 8. Those few entries are
 * added one by one, and then cleared. */
static void weigh_ties(const nq_split *split, nq_matrix black, nq_matrix white, nq_u128 *sum) {
    bool twin = split->stratum->folding == NQ_FOLD_TWIN;
    uint32_t re = split->rows[NQ_EVEN], ro = split->rows[NQ_ODD], least_tie = twin ? re - 1 : re;
    uint32_t first_co = split->first[NQ_ODD], untied_cos = least_tie - nq_min(least_tie, first_co);
    for (uint32_t i = 0; i < split->count[NQ_EVEN]; i++) {
        uint32_t ce = split->first[NQ_EVEN] + i, *row = black.entry + (size_t)i * black.columns;
        uint32_t j = ro >= least_tie || ce >= least_tie ? 0 : untied_cos;
        for (; j < split->count[NQ_ODD]; j++) {
            uint64_t ways = (uint64_t)row[j] * white.entry[(size_t)j * white.columns + i];
            if (ways) nq_u128_accumulate(sum, ways * even_weight(re, ro, ce, first_co + j, twin));
            row[j] = 0;
        }
    }
}

uint64_t nq_split_weigh(const nq_split *split, const nq_kernel *kernel, nq_matrix black,
                        nq_matrix white, nq_u128 *sum) {
    if (!nq_split_has_weight(split)) return 0;
    assert(black.rows <= NQ_MAX_RANGE && black.rows <= white.columns &&
           white.rows <= black.columns);
    nq_folding folding = split->stratum->folding;
    uint32_t shared = 1;
    if (folding == NQ_FOLD_ODD) shared = odd_row_weight(split);
    if (folding == NQ_FOLD_EVEN || folding == NQ_FOLD_TWIN) {
        shared = SYMMETRIES;
        weigh_ties(split, black, white, sum);
    }
    /* Apart from ties, a weight does not depend on Co. */
    _Alignas(nq_slice) uint32_t weights[NQ_MAX_RANGE];
    const uint32_t varying = folding == NQ_FOLD_ODD ? split->count[NQ_EVEN] : 0;
    for (uint32_t i = 0; i < black.rows; i++)
        weights[i] = i < varying ? shared * odd_column_weight(split, i) : shared;
    kernel->add_crossed_products(black, white, weights, sum);
    uint64_t folded = 0;
    for (uint32_t i = 0; i < nq_min(black.rows, split->count[NQ_EVEN]); i++) folded += weights[i];
    return folded * nq_min(white.rows, split->count[NQ_ODD]);
}

uint64_t nq_split_whole_weight(const nq_split *split) {
    if (!nq_split_has_weight(split)) return 0;
    const nq_folding folding = split->stratum->folding;
    uint64_t weight = split->count[NQ_EVEN] * (folding == NQ_FOLD_NONE ? 1 : (uint64_t)SYMMETRIES);
    if (folding == NQ_FOLD_ODD) {
        weight = 0;
        for (uint32_t i = 0; i < split->count[NQ_EVEN]; i++) weight += odd_column_weight(split, i);
        weight *= odd_row_weight(split);
    }
    return weight * split->count[NQ_ODD];
}

/* Four times the sum of the squares of some lines' distances from the centre. */
static uint32_t squares_from_centre(uint32_t lines, uint32_t n) {
    uint32_t squares = 0;
    for (; lines; lines &= lines - 1) {
        uint32_t distance = nq_distance(2 * nq_lowest(lines), n - 1);
        squares += distance * distance;
    }
    return squares;
}

bool nq_split_may_fit(const nq_split *split, uint32_t colour) {
    const nq_stratum *stratum = split->stratum;
    uint32_t n = stratum->width[NQ_EVEN] + stratum->width[NQ_ODD];
    uint32_t m = nq_colour_queens(stratum, colour), rows = 0, squares = 0;
    if (!nq_spread_matters(m, n)) return true;
    for (uint32_t parity = 0; parity < 2; parity++) {
        rows |= nq_colour_lines(stratum, colour, parity, split->rows[parity]);
        /* The columns' variance is at most their mean square, for the widest set in the range. */
        uint32_t widest = 0;
        for (uint32_t i = 0; i < split->count[parity]; i++) {
            uint32_t columns = nq_colour_lines(stratum, colour, parity, split->first[parity] + i);
            widest = nq_max(widest, squares_from_centre(columns, n));
        }
        squares += widest;
    }
    return nq_may_fit(m, nq_spread_of(rows) + m * squares / 4);
}
