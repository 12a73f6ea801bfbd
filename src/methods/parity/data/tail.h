/* The last three rows of a walk, which are filled by bit slicing.
 *
 * Partial placements lie side by side, one bit each. For each square of the tail, a table entry
 * says which of them leave it free; for each two squares of its first two rows, which leave both
 * free. One more AND gives those that take three queens. */
#ifndef NQ_METHODS_PARITY_DATA_TAIL_H
#define NQ_METHODS_PARITY_DATA_TAIL_H

#include "methods/parity/data/routes.h"
#include "methods/parity/data/slices.h"

enum {
    NQ_TAIL_LANES = NQ_LANES / 2, /* the fewest partial placements in a slice */
    NQ_TAIL_SLICES = 4,           /* in an entry: more save loop work, but outgrow the cache */
    NQ_TAIL_ORDERS = 6            /* in which three rows can take three columns */
};

/* A row of the walked lattice. Its column j lies on the diagonals (sum + j) % 32 and
 * 32 + (difference + j) % 32. No placement spans more than 32, so the wrap confuses none. */
typedef struct nq_walk_row {
    uint32_t index; /* among the rows of its parity */
    uint32_t sum, difference;
} nq_walk_row;

static inline uint32_t nq_walk_sum(nq_walk_row row, uint32_t column) {
    return (row.sum + column) % NQ_DIFFERENCES;
}

static inline uint32_t nq_walk_difference(nq_walk_row row, uint32_t column) {
    return NQ_DIFFERENCES + (row.difference + column) % NQ_DIFFERENCES;
}

/* The entries of the table: one that is always empty, the squares, and the pairs. */
enum {
    NQ_TAIL_EMPTY,
    NQ_TAIL_SQUARES,
    NQ_TAIL_PAIRS = NQ_TAIL_SQUARES + NQ_TAIL_ROWS * NQ_WALK_COLUMNS,
    NQ_TAIL_ENTRIES = NQ_TAIL_PAIRS + NQ_WALK_COLUMNS * (2 * NQ_MAX_WIDTH - 1)
};

static inline uint32_t nq_tail_square(uint32_t row, uint32_t column) {
    return NQ_TAIL_SQUARES + row * NQ_WALK_COLUMNS + column;
}

/* The first row in column a and the second in b, which are less than NQ_MAX_WIDTH apart. */
static inline uint32_t nq_tail_pair(uint32_t a, uint32_t b) {
    return NQ_TAIL_PAIRS + a * (2 * NQ_MAX_WIDTH - 1) + (b + NQ_MAX_WIDTH - 1 - a);
}

/* Where to look for a trio of columns, in units of 8 bytes, which an x86 address can undo. With
 * the third row in the trio's column i, the others are in pair[2i] or pair[2i + 1]. An order in
 * which the three queens would clash points to the empty entry. */
typedef struct nq_trio_entries {
    uint16_t pair[NQ_TAIL_ORDERS], third[NQ_TAIL_ROWS];
} nq_trio_entries;

typedef struct nq_tail {
    nq_walk_row row[NQ_TAIL_ROWS];
    nq_trio_entries trio[NQ_TRIOS];
} nq_tail;

/* Fills in the trios among `columns`, for the tail's rows. */
void nq_tail_tabulate(nq_tail *tail, uint32_t columns);

#endif
