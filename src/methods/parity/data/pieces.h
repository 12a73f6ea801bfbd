/* A piece is a placement inside one of the four lattices of squares whose row and column have
 * given parities. The pieces that use the same rows and the same columns form a cell. */
#ifndef NQ_METHODS_PARITY_DATA_PIECES_H
#define NQ_METHODS_PARITY_DATA_PIECES_H

#include "base/control.h"
#include "methods/parity/data/buffer.h"
#include "methods/parity/data/sets.h"

/* The diagonals of one colour are numbered from 0 (sums) and from 32 (differences). */
enum { NQ_DIFFERENCES = 32, NQ_DIAGONALS = 64 };

/* The rows of a list of pieces. The queen of row q, in the lattice's column j, holds the diagonals
 * sum[q] + j and difference[q] + j. */
typedef struct nq_lattice {
    uint32_t n, queens, width;
    uint32_t sum[NQ_MAX_WIDTH], difference[NQ_MAX_WIDTH];
    uint32_t allowed[NQ_MAX_WIDTH]; /* the columns that the givens leave */
} nq_lattice;

/* `squares` holds, for each row of the board, the columns that may take a queen. NULL allows all.
 */
nq_lattice nq_lattice_of(uint32_t n, const uint32_t *squares, uint32_t rows, uint32_t row_parity,
                         uint32_t column_parity);

typedef struct nq_piece {
    uint64_t diagonals;
    uint64_t columns; /* four bits for each queen */
} nq_piece;

/* Column sets: cell i uses sets[i] ^ flip. */
typedef struct nq_cells {
    const uint32_t *sets;
    uint32_t count, flip;
} nq_cells;

/* One list in the order found, and the space to make the next. */
typedef struct nq_pieces {
    nq_lattice lattice; /* of the pieces added last */
    uint32_t count, cells;
    nq_piece *piece;
    uint16_t *cell;
    nq_buffer piece_buffer, cell_buffer, levels, look_up, order;
    nq_buffer keys; /* scratch for whoever sorts the list */
} nq_pieces;

/* Starts a list whose cells are numbered below `cells`. */
static inline void nq_pieces_start(nq_pieces *pieces, uint32_t cells) {
    pieces->count = 0;
    pieces->cells = cells;
}

/* The list numbers these cells from `first_cell`. */
nq_status nq_pieces_add(nq_pieces *pieces, const nq_lattice *lattice, nq_cells cells,
                        uint32_t first_cell, nq_control *control);

/* The pieces' indexes sorted by `key`, or NULL if memory ran out. Those with key c run from
 * start[c] to start[c + 1]; `start` has room for keys + 2 entries. */
uint32_t *nq_pieces_order(nq_pieces *pieces, const uint16_t *key, uint32_t keys, uint32_t *start);

size_t nq_pieces_bytes(const nq_pieces *pieces);
void nq_pieces_free(nq_pieces *pieces);

/* To within a square, as it varies with the colour. `d` counts from 0 in either direction. */
static inline uint32_t nq_diagonal_length(uint32_t n, uint32_t d) {
    return d < n ? n - nq_distance(2 * d + 1, n) : 0;
}

/* The eight longest diagonals in each direction are the ones that most pieces hold. */
enum { NQ_CENTRAL = 16 };

static inline uint32_t nq_first_central(uint32_t n) { return n < 8 ? 0 : (n - 7) / 2; }

/* Which of them a piece holds: sums in the low byte, differences in the high one. */
static inline uint32_t nq_central_key(uint32_t n, uint64_t diagonals) {
    diagonals >>= nq_first_central(n);
    return (uint32_t)((diagonals & 0xff) | (diagonals >> (NQ_DIFFERENCES - 8) & 0xff00));
}

#endif
