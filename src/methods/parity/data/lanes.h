/* Lanes are the side of a join that is tested 256 pieces at a time.
 *
 * Both layouts put together pieces that have diagonals in common. A probe that holds one of those
 * clashes with them all, and is never tested. */
#ifndef NQ_METHODS_PARITY_DATA_LANES_H
#define NQ_METHODS_PARITY_DATA_LANES_H

#include "methods/parity/data/slices.h"

/* Sparse: any pieces share a slab, and each lane remembers its cell. */
typedef struct nq_sparse_slab {
    _Alignas(64) nq_slab slab;
    uint64_t common;
    uint16_t cell[NQ_LANES];
} nq_sparse_slab;

/* Dense: a lane keeps its cell through a whole band of slabs, so hits can be counted in place.
 * Slabs are tested a bundle at a time: larger ones save loop work, but pad and filter worse. */
enum { NQ_BUNDLE_SLABS = 4 };

typedef struct nq_bundle {
    _Alignas(64) nq_slab slab[NQ_BUNDLE_SLABS];
    uint64_t common;
} nq_bundle;

typedef struct nq_band {
    uint16_t cell[NQ_LANES];
    uint32_t cells;      /* lanes in use, from the first */
    uint32_t first, end; /* bundles */
} nq_band;

/* Cells are numbered in 16 bits. */
enum { NQ_MAX_LANE_CELLS = 1 << 16 };

typedef struct nq_lanes {
    uint32_t cells, pieces;
    uint32_t count; /* of bundles, or of sparse slabs */
    nq_buffer slabs;
    nq_buffer bands; /* every cell is in one, even an empty cell */
    uint32_t band_count;
} nq_lanes;

/* These deal a list into lanes that have no slabs yet. */
nq_status nq_lanes_deal_dense(nq_lanes *lanes, nq_pieces *pieces, uint32_t probe_queens,
                              nq_control *control);
nq_status nq_lanes_deal_sparse(nq_lanes *lanes, nq_pieces *pieces, nq_control *control);

static inline size_t nq_lanes_bytes(const nq_lanes *lanes) {
    return lanes->slabs.used + lanes->bands.used;
}

static inline void nq_lanes_free(nq_lanes *lanes) {
    nq_buffer_free(&lanes->slabs);
    nq_buffer_free(&lanes->bands);
}

#endif
