/* The tail of a walk is its last two rows, which are filled by bit slicing.
 *
 * The partial placements of a list lie side by side, one bit each. For each square that a tail can
 * use, a table says which of them leave it free. One AND then gives those that take two queens. */
#ifndef NQ_METHODS_PARITY_DATA_TAIL_H
#define NQ_METHODS_PARITY_DATA_TAIL_H

#include "methods/parity/data/routes.h"
#include "methods/parity/data/slices.h"

enum {
    NQ_TAIL_LANES = NQ_LANES / 2, /* the fewest partial placements in a slice */
    NQ_TAIL_SLICES = 8,           /* at a time: more save adding up, but outgrow the cache */
    NQ_TAIL_GROUP = 4, /* tails that are counted side by side: more outgrow the registers */
    NQ_MOST_TAILS = 64 /* that share a list at one time */
};

/* A row of the walked lattice. Its column j lies on the diagonals (sum + j) % 32 and
 * 32 + (difference + j) % 32. No placement spans more than 32, so the wrap confuses none. */
typedef struct nq_walk_row {
    uint32_t sum, difference;
} nq_walk_row;

static inline uint32_t nq_walk_sum(nq_walk_row row, uint32_t column) {
    return (row.sum + column) % NQ_DIFFERENCES;
}

static inline uint32_t nq_walk_difference(nq_walk_row row, uint32_t column) {
    return NQ_DIFFERENCES + (row.difference + column) % NQ_DIFFERENCES;
}

/* The tails of the row sets that have all their other rows in common. */
typedef struct nq_tails {
    /* For two columns so far apart, all ones for each tail whose queens then spare each other. It
     * is 0 past the last tail. */
    _Alignas(nq_slice) uint32_t spared[NQ_MAX_WIDTH][NQ_MOST_TAILS];
    nq_walk_row row[NQ_WALK_LINES]; /* each that some tail has */
    uint32_t rows, count;
    uint32_t place[NQ_MOST_TAILS][NQ_TAIL_ROWS]; /* of each tail's rows in `row` */
} nq_tails;

#endif
