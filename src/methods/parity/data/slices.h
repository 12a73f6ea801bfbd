/* Bit slicing: 256 pieces side by side, one bit (a lane) each. */
#ifndef NQ_METHODS_PARITY_DATA_SLICES_H
#define NQ_METHODS_PARITY_DATA_SLICES_H

#include "methods/parity/data/pieces.h"

enum { NQ_WORDS = 8, NQ_LANES = 32 * NQ_WORDS };

/* Lane 32w + b is bit b of word w. */
typedef struct nq_slice {
    _Alignas(32) uint32_t word[NQ_WORDS];
} nq_slice;

/* For each diagonal, the lanes whose piece holds it. An empty lane holds them all. */
typedef struct nq_slab {
    nq_slice holds[NQ_DIAGONALS];
} nq_slab;

/* A slab is filled in three steps: clear it, put pieces in any of its lanes, and seal it. */
void nq_slab_clear(nq_slab *slab);

static inline void nq_slab_put(nq_slab *slab, uint32_t lane, uint64_t diagonals) {
    slab->holds[lane % 32].word[lane / 32] = (uint32_t)diagonals;
    slab->holds[NQ_DIFFERENCES + lane % 32].word[lane / 32] = (uint32_t)(diagonals >> 32);
}

/* Returns the diagonals that all its pieces hold. */
uint64_t nq_slab_seal(nq_slab *slab);

#endif
