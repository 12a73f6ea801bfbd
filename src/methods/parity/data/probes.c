/* Lays out a list of pieces as probes. */
#include "methods/parity/data/probes.h"

#include "methods/parity/data/lanes.h"

#include <assert.h>

/* Sorted by their longest diagonals, the probes that a slab rules out lie in long runs. */
static const uint32_t *order_by_diagonals(nq_pieces *pieces, uint32_t *start) {
    uint16_t *key = nq_buffer_reserve(&pieces->keys, pieces->count, sizeof *key, 0);
    if (!key) return NULL;
    uint32_t bits = 0;
    while (bits < NQ_SORT_BITS && pieces->count >> bits > 4) bits++;

    /* Spreads one direction's byte over every other bit, the middle diagonals highest. */
    static const uint32_t place[8] = {2, 6, 10, 14, 12, 8, 4, 0};
    uint32_t spread[256] = {0};
    for (uint32_t bit = 0; bit < 8; bit++)
        for (uint32_t i = 0; i < 1U << bit; i++)
            spread[1U << bit | i] = spread[i] | 1U << place[bit];

    for (uint32_t i = 0; i < pieces->count; i++) {
        uint32_t central = nq_central_key(pieces->lattice.n, pieces->piece[i].diagonals);
        key[i] = (uint16_t)((spread[central & 0xff] | spread[central >> 8] << 1) >> (16 - bits));
    }
    return nq_pieces_order(pieces, key, 1U << bits, start);
}

static void fill(nq_probes *probes, const nq_pieces *pieces, const uint32_t *order,
                 uint32_t slabs) {
    uint32_t pairs = probes->pairs, width = probes->lattice.width;
    uint32_t step = slabs * (uint32_t)sizeof(nq_slice) / NQ_ENTRY_SCALE;
    assert(nq_table_entry(width, pairs, 0, 0) * step <= UINT16_MAX + 1U);
    uint16_t offset[256];
    for (uint32_t i = 0; i < 256; i++)
        offset[i] = (uint16_t)(nq_table_entry(width, 0, i % 16, i / 16) * step);
    uint32_t next_pair = nq_table_entry(width, 1, 0, 0) * step;

    uint16_t *entry = probes->entry;
    for (uint32_t slice = 0; slice < probes->slices; slice++) {
        uint32_t first = slice * NQ_LANES, lanes = nq_min(NQ_LANES, probes->count - first);
        nq_slab slab;
        nq_slab_clear(&slab);
        for (uint32_t lane = 0; lane < lanes; lane++) {
            nq_piece piece = pieces->piece[order[first + lane]];
            nq_slab_put(&slab, lane, piece.diagonals);
            for (uint32_t p = 0; p < pairs; p++, piece.columns >>= 8)
                *entry++ = (uint16_t)(p * next_pair + offset[piece.columns & 0xff]);
            *entry++ = pieces->cell[order[first + lane]];
        }
        probes->common[slice] = nq_slab_seal(&slab);
        for (size_t d = 0; d < NQ_DIAGONALS; d++)
            probes->holds[d * probes->slices + slice] = slab.holds[d];
    }
}

nq_status nq_probes_lay_out(nq_probes *probes, nq_pieces *pieces, bool dense) {
    uint32_t count = probes->count = pieces->count;
    probes->cells = pieces->cells;
    probes->lattice = pieces->lattice;
    probes->pairs = nq_max(1, (pieces->lattice.queens + 1) / 2);
    probes->slices = nq_divide_up(count, NQ_LANES);
    probes->entry =
        nq_buffer_reserve(&probes->entry_buffer, count, (probes->pairs + 1) * sizeof(uint16_t), 0);
    probes->holds = nq_buffer_reserve(&probes->holds_buffer, probes->slices, sizeof(nq_slab), 0);
    probes->common = nq_buffer_reserve(&probes->common_buffer, probes->slices, sizeof(uint64_t), 0);
    const uint32_t *order =
        dense ? nq_pieces_order(pieces, pieces->cell, pieces->cells, probes->start)
              : order_by_diagonals(pieces, probes->start);
    if (!probes->entry || !probes->holds || !probes->common || !order) return NQ_NO_MEMORY;
    fill(probes, pieces, order, dense ? NQ_BUNDLE_SLABS : 1);
    return NQ_OK;
}

size_t nq_probes_bytes(const nq_probes *probes) {
    return probes->entry_buffer.used + probes->holds_buffer.used + probes->common_buffer.used;
}

void nq_probes_free(nq_probes *probes) {
    nq_buffer_free(&probes->entry_buffer);
    nq_buffer_free(&probes->holds_buffer);
    nq_buffer_free(&probes->common_buffer);
}
