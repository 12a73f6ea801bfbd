/* Follows the scheme's definition in docs/formats.md, and shares no code with the counting. */
#include "methods/parity/tiles/defined.h"

/* A set that is not its own reverse stands for both. The greater of the two has no weight. */
static uint64_t reversal_weight(const nq_stratum *stratum, uint32_t parity, uint32_t index) {
    const uint32_t set = stratum->sets[parity][index];
    const uint32_t reverse = nq_set_reverse(set, stratum->width[parity]);
    if (set == reverse) return 1;
    return set < reverse ? 2 : 0;
}

/* How many sets of a range come before `end`. */
static uint32_t sets_before(nq_unit unit, uint32_t parity, uint32_t end) {
    const uint32_t first = unit.first_column[parity];
    return first < end ? nq_min(end - first, unit.tile->stratum->range) : 0;
}

static uint64_t odd_board_weight(nq_unit unit, uint32_t re) {
    const nq_stratum *stratum = unit.tile->stratum;
    uint64_t rows = reversal_weight(stratum, NQ_EVEN, re), columns = 0;
    if (rows == 1) rows = reversal_weight(stratum, NQ_ODD, unit.odd_rows);
    const uint32_t first = unit.first_column[NQ_EVEN];
    for (uint32_t ce = first; ce < first + sets_before(unit, NQ_EVEN, re + 1); ce++)
        columns += reversal_weight(stratum, NQ_EVEN, ce) * (ce < re ? 2 : 1);
    return rows * columns * sets_before(unit, NQ_ODD, stratum->count[NQ_ODD]);
}

static uint64_t weight_with(nq_unit unit, uint32_t re) {
    const nq_stratum *stratum = unit.tile->stratum;
    if (unit.odd_rows >= stratum->count[NQ_ODD]) return 0;
    if (stratum->folding == NQ_FOLD_ODD) return odd_board_weight(unit, re);
    if (stratum->folding == NQ_FOLD_NONE)
        return (uint64_t)sets_before(unit, NQ_EVEN, stratum->count[NQ_EVEN]) *
               sets_before(unit, NQ_ODD, stratum->count[NQ_ODD]);
    if (unit.odd_rows > re) return 0;
    return (uint64_t)8 * sets_before(unit, NQ_EVEN, re + 1) * sets_before(unit, NQ_ODD, re + 1);
}

uint64_t nq_tiles_defined_weight(nq_unit unit) {
    uint64_t weight = 0;
    for (uint32_t i = 0; i < unit.tile->count; i++)
        weight += weight_with(unit, nq_tile_member(unit.tile, i));
    return weight;
}
