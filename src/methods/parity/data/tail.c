/* Works out which orders of three columns the rows of a tail can take. */
#include "methods/parity/data/tail.h"

#include "platform/compiler.h"

static uint16_t place_of(uint32_t entry) {
    _Static_assert(NQ_TAIL_ENTRIES * NQ_TAIL_SLICES * sizeof(nq_slice) / 8 <= UINT16_MAX,
                   "16 bits");
    return (uint16_t)(entry * NQ_TAIL_SLICES * sizeof(nq_slice) / 8);
}

/* The pair's entry, if the three rows can take these columns in this order. */
static uint16_t pair_for(const nq_walk_row *row, uint32_t a, uint32_t b, uint32_t c) {
    bool clash = nq_distance(a, b) == nq_distance(row[0].index, row[1].index) ||
                 nq_distance(a, c) == nq_distance(row[0].index, row[2].index) ||
                 nq_distance(b, c) == nq_distance(row[1].index, row[2].index);
    return place_of(clash ? NQ_TAIL_EMPTY : nq_tail_pair(a, b));
}

void nq_tail_tabulate(nq_tail *tail, uint32_t columns) {
    const nq_walk_row *row = tail->row;
    for (uint32_t first = columns; first; first &= first - 1) {
        uint32_t a = nq_lowest(first);
        uint32_t near = first & (first - 1) & (uint32_t)nq_low_bits(a + NQ_MAX_WIDTH);
        for (uint32_t second = near; second; second &= second - 1)
            for (uint32_t third = second & (second - 1); third; third &= third - 1) {
                uint32_t b = nq_lowest(second), c = nq_lowest(third);
                tail->trio[nq_trio(a, b, c)] = (nq_trio_entries){
                    .pair = {pair_for(row, b, c, a), pair_for(row, c, b, a), pair_for(row, a, c, b),
                             pair_for(row, c, a, b), pair_for(row, a, b, c),
                             pair_for(row, b, a, c)},
                    .third = {place_of(nq_tail_square(2, a)), place_of(nq_tail_square(2, b)),
                              place_of(nq_tail_square(2, c))},
                };
            }
    }
}
