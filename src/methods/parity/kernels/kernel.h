/* The inner loops of the parity split, compiled once for each instruction set. */
#ifndef NQ_METHODS_PARITY_KERNELS_KERNEL_H
#define NQ_METHODS_PARITY_KERNELS_KERNEL_H

#include "methods/parity/joins/lanes.h"
#include "methods/parity/joins/probes.h"

/* Numbers row by row, aligned like a slice. `columns` is a multiple of 8. */
typedef struct nq_matrix {
    uint32_t *entry;
    uint32_t rows, columns;
} nq_matrix;

static inline uint32_t nq_padded(uint32_t count) { return nq_divide_up(count, 8) * 8; }

/* Two cells must have fewer pairs that fit than this, which every join checks. Then a count times
 * its weight fits in 28 bits, and 2048 products of the two colours in 64. Real counts are far
 * below it. */
#define NQ_MOST_PAIRS (1U << 25)

enum {
    NQ_PLANES = 6,         /* counter bits kept per lane; a carry out of them takes a slow path */
    NQ_SIFT_BATCH = 16384, /* probes filtered at a time; they are numbered in 16 bits */
    NQ_TEST_BATCH = 256,   /* probes tested at a time: their hits should stay in the cache */
    NQ_BATCH_WORDS = NQ_TEST_BATCH * NQ_WORDS,
    NQ_BACKLOG = 512 /* hits that wait to be counted together */
};

/* Hits of a sparse join: for each, its two cells, and the other hits in its word. */
typedef struct nq_backlog {
    _Alignas(nq_slice) uint32_t others[NQ_BACKLOG + NQ_BATCH_WORDS + NQ_WORDS];
    uint32_t probe_cell[NQ_BACKLOG + NQ_BATCH_WORDS];
    const uint16_t *cell[NQ_BACKLOG + NQ_BATCH_WORDS]; /* of the word's lanes, from the hit's on */
} nq_backlog;

typedef struct nq_scratch {
    _Alignas(64) nq_slice table[NQ_MAX_PAIRS * NQ_MAX_WIDTH * NQ_MAX_WIDTH * NQ_BUNDLE_SLABS];
    nq_slice planes[NQ_MAX_PROBE_CELLS][NQ_PLANES];
    /* What the planes could not hold. */
    _Alignas(nq_slice) uint32_t spilled[NQ_LANES][NQ_MAX_PROBE_CELLS];
    _Alignas(nq_slice) uint32_t discarded[NQ_MAX_PROBE_CELLS]; /* the counts of unused lanes */
    _Alignas(nq_slice) uint32_t hits[NQ_BATCH_WORDS];
    nq_backlog backlog;
    uint16_t survivors[NQ_SIFT_BATCH + 16];
    uint16_t bits_of[256][8]; /* the positions of the set bits in each byte */
    uint8_t bit_count[256];
} nq_scratch;

void nq_scratch_init(nq_scratch *scratch);

/* A join finds the pairs of a probe and a lane piece that share no diagonal. */
typedef struct nq_join {
    const nq_probes *probes;
    const nq_lanes *lanes;
    nq_scratch *scratch;
    nq_watch *watch;
} nq_join;

typedef struct nq_kernel {
    const char *name;
    /* As nq_join_count, except that the sparse join adds to its counts. */
    nq_status (*count_dense)(const nq_join *join, nq_matrix counts);
    nq_status (*count_sparse)(const nq_join *join, nq_matrix counts);
    /* Adds weights[i] * x[i][j] * y[j][i] to `sum`, for every row i of x and j of y. The numbers of
     * rows are multiples of 8, and no weight is above 8. */
    void (*add_crossed_products)(nq_matrix x, nq_matrix y, const uint32_t *weights, nq_u128 *sum);
} nq_kernel;

extern const nq_kernel nq_kernel_portable, nq_kernel_avx2;

/* As nq_kernel_resolve. */
const nq_kernel *nq_kernel_find(const char *name);

#endif
