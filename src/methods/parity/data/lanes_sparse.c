/* Deals pieces into slabs so that each slab's pieces share as many diagonals as possible. */
#include "methods/parity/data/lanes.h"

#include "platform/compiler.h"

#include <assert.h>

/* The busiest diagonal is judged from this many pieces. At most 255, so that bytes can count. */
enum { SAMPLE = 255 };

/* The one that most pieces hold, times its length: a longer one rules out more probes. */
static uint32_t busiest_diagonal(uint32_t n, const nq_piece *piece, uint32_t count,
                                 uint64_t ignored) {
    uint64_t load[8] = {0}; /* byte b of load[s] counts diagonal 8b + s */
    for (uint32_t i = 0, step = nq_divide_up(count, SAMPLE); i < count; i += step)
        for (uint32_t s = 0; s < 8; s++)
            load[s] += (piece[i].diagonals & ~ignored) >> s & 0x0101010101010101U;
    uint32_t best = 0;
    uint64_t most = 0;
    for (uint32_t d = 0; d < NQ_DIAGONALS; d++) {
        uint64_t held = load[d % 8] >> d / 8 * 8 & 0xff;
        uint64_t worth = held * nq_diagonal_length(n, d % NQ_DIFFERENCES);
        if (worth > most) most = worth, best = d;
    }
    return best;
}

/* Moves the pieces that hold a diagonal to the front, and counts them. */
static uint32_t partition(nq_piece *piece, uint32_t count, uint32_t diagonal) {
    uint32_t with = 0;
    for (uint32_t i = 0; i < count; i++) {
        nq_piece moved = piece[i];
        piece[i] = piece[with];
        piece[with] = moved;
        with += (uint32_t)(moved.diagonals >> diagonal & 1);
    }
    return with;
}

static void add_slab(nq_lanes *lanes, const nq_piece *piece, uint32_t count) {
    assert(count <= NQ_LANES && lanes->count < nq_divide_up(lanes->pieces, NQ_LANES));
    nq_sparse_slab *slab = (nq_sparse_slab *)lanes->slabs.data + lanes->count++;
    nq_slab_clear(&slab->slab);
    for (uint32_t i = 0; i < count; i++) {
        /* Neighbours tend to fit the same probes, and hits in different words cost less. */
        uint32_t lane = i % NQ_WORDS * 32 + i / NQ_WORDS;
        nq_slab_put(&slab->slab, lane, piece[i].diagonals);
        slab->cell[lane] = (uint16_t)piece[i].columns;
    }
    slab->common = nq_slab_seal(&slab->slab);
}

/* Splits off, in whole slabs, the pieces that hold the busiest diagonal outside `shared`. */
static nq_status deal(nq_lanes *lanes, uint32_t n, nq_piece *piece, uint32_t count, uint64_t shared,
                      nq_control *control) {
    while (count > NQ_LANES) {
        uint32_t diagonal = busiest_diagonal(n, piece, count, shared);
        uint32_t with = partition(piece, count, diagonal);
        uint32_t taken = nq_max(with / NQ_LANES, 1) * NQ_LANES;
        uint64_t deeper = shared | nq_bit(diagonal);
        if (deeper == shared) taken = NQ_LANES; /* the pieces are all alike */
        nq_status status = count > 64 * NQ_LANES ? nq_control_poll(control) : NQ_OK;
        if (status == NQ_OK) status = deal(lanes, n, piece, taken, deeper, control);
        if (status != NQ_OK) return status;
        piece += taken;
        count -= taken;
    }
    if (count) add_slab(lanes, piece, count);
    return NQ_OK;
}

nq_status nq_lanes_deal_sparse(nq_lanes *lanes, nq_pieces *pieces, nq_control *control) {
    assert(lanes->count == 0);
    if (!nq_buffer_reserve(&lanes->slabs, nq_divide_up(pieces->count, NQ_LANES),
                           sizeof(nq_sparse_slab), 0))
        return NQ_NO_MEMORY;
    /* Lanes have no use for their columns, so the cell travels there while they are sorted. */
    for (uint32_t i = 0; i < pieces->count; i++) pieces->piece[i].columns = pieces->cell[i];
    return deal(lanes, pieces->lattice.n, pieces->piece, pieces->count, 0, control);
}
