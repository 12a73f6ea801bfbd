/* Lists pieces, a row at a time. */
#include "methods/parity/data/pieces.h"

#include "platform/compiler.h"

#include <assert.h>
#include <string.h>

/* Partial pieces are extended this many at a time: enough for the loop to run without waiting on
 * a return, few enough to stay in the cache. */
enum { BATCH = 64 };

typedef struct partial {
    nq_piece piece;
    uint32_t used; /* columns */
    uint32_t open; /* columns that the next row can take: never 0 */
} partial;

typedef struct listing {
    nq_pieces *pieces;
    uint16_t *next_columns; /* for a set of used columns, those that lead on to some cell */
    uint16_t *cell_of;
    partial *levels;
    nq_control *control;
    uint64_t batches;
} listing;

nq_lattice nq_lattice_of(uint32_t n, const uint32_t *squares, uint32_t rows, uint32_t row_parity,
                         uint32_t column_parity) {
    assert(n <= NQ_MAX_COUNT_SIZE && rows >> nq_width(n, row_parity) == 0);
    nq_lattice lattice = {.n = n, .width = nq_width(n, column_parity)};
    for (; rows; rows &= rows - 1) {
        uint32_t row = 2 * nq_lowest(rows) + row_parity, q = lattice.queens++;
        lattice.sum[q] = (row + column_parity) / 2;
        lattice.difference[q] = NQ_DIFFERENCES + (n - 1 - row + column_parity) / 2;
        uint32_t allowed = squares ? squares[row] : UINT32_MAX;
        for (uint32_t j = 0; j < lattice.width; j++)
            lattice.allowed[q] |= (allowed >> (2 * j + column_parity) & 1) << j;
    }
    return lattice;
}

static void mark_paths_to(uint16_t *next_columns, uint32_t set) {
    for (uint32_t rest = set; rest; rest &= rest - 1) {
        uint32_t column = rest & -rest, before = set ^ column;
        if (!next_columns[before]) mark_paths_to(next_columns, before);
        next_columns[before] |= (uint16_t)column;
    }
}

static bool reserve(nq_pieces *pieces, uint32_t more) {
    size_t count = pieces->count;
    if (count > UINT32_MAX / 2) return false;
    pieces->piece = nq_buffer_reserve(&pieces->piece_buffer, count + more, sizeof(nq_piece), count);
    pieces->cell = nq_buffer_reserve(&pieces->cell_buffer, count + more, sizeof(uint16_t), count);
    return pieces->piece && pieces->cell;
}

static nq_status finish(listing *l, uint32_t q, const partial *from, uint32_t count) {
    nq_pieces *pieces = l->pieces;
    if (!reserve(pieces, count * NQ_MAX_WIDTH)) return NQ_NO_MEMORY;
    uint64_t held = nq_bit(pieces->lattice.sum[q]) | nq_bit(pieces->lattice.difference[q]);
    nq_piece *piece = pieces->piece;
    uint16_t *cell = pieces->cell;
    uint32_t listed = pieces->count;
    for (uint32_t i = 0; i < count; i++) {
        partial p = from[i];
        do {
            uint32_t j = nq_lowest(p.open);
            piece[listed] =
                (nq_piece){p.piece.diagonals | held << j, p.piece.columns | (uint64_t)j << 4 * q};
            cell[listed++] = l->cell_of[p.used | 1U << j];
        } while (p.open &= p.open - 1);
    }
    pieces->count = listed;
    return NQ_OK;
}

/* Gives queen q, and then the rest, to each of at most BATCH partial pieces. */
static nq_status extend(listing *l, uint32_t q, const partial *from, uint32_t count) {
    const nq_lattice *lattice = &l->pieces->lattice;
    if (q + 1 == lattice->queens) return finish(l, q, from, count);
    uint64_t held = nq_bit(lattice->sum[q]) | nq_bit(lattice->difference[q]);
    uint32_t sum = lattice->sum[q + 1], difference = lattice->difference[q + 1];
    uint32_t allowed = lattice->allowed[q + 1], made = 0;
    partial *to = l->levels + (size_t)q * BATCH * NQ_MAX_WIDTH;
    for (uint32_t i = 0; i < count; i++) {
        partial p = from[i];
        do {
            uint32_t j = nq_lowest(p.open), used = p.used | 1U << j;
            uint64_t diagonals = p.piece.diagonals | held << j;
            uint32_t attacked = (uint32_t)(diagonals >> sum | diagonals >> difference);
            uint32_t open = l->next_columns[used] & allowed & ~attacked;
            to[made] = (partial){{diagonals, p.piece.columns | (uint64_t)j << 4 * q}, used, open};
            made += open != 0;
        } while (p.open &= p.open - 1);
    }
    nq_status status = ++l->batches % 256 ? NQ_OK : nq_control_poll(l->control);
    for (uint32_t i = 0; i < made && status == NQ_OK; i += BATCH)
        status = extend(l, q + 1, to + i, nq_min(BATCH, made - i));
    return status;
}

nq_status nq_pieces_add(nq_pieces *pieces, const nq_lattice *lattice, nq_cells cells,
                        uint32_t first_cell, nq_control *control) {
    assert(first_cell + cells.count <= pieces->cells);
    size_t sets = (size_t)1 << lattice->width;
    listing l = {
        .pieces = pieces,
        .next_columns = nq_buffer_reserve(&pieces->look_up, 2 * sets, sizeof(uint16_t), 0),
        .levels = nq_buffer_reserve(&pieces->levels, (size_t)lattice->queens * BATCH * NQ_MAX_WIDTH,
                                    sizeof(partial), 0),
        .control = control,
    };
    pieces->lattice = *lattice;
    if (!l.next_columns || !l.levels || !reserve(pieces, cells.count)) return NQ_NO_MEMORY;
    for (uint32_t cell = 0; cell < cells.count && !lattice->queens; cell++) {
        pieces->piece[pieces->count] = (nq_piece){0, 0}; /* the empty piece */
        pieces->cell[pieces->count++] = (uint16_t)(first_cell + cell);
    }
    if (!cells.count || !lattice->queens) return NQ_OK;
    l.cell_of = l.next_columns + sets;
    memset(l.next_columns, 0, sets * sizeof *l.next_columns);
    for (uint32_t cell = 0; cell < cells.count; cell++) {
        uint32_t set = cells.sets[cell] ^ cells.flip;
        assert(set < sets && nq_popcount(set) == lattice->queens);
        l.cell_of[set] = (uint16_t)(first_cell + cell);
        mark_paths_to(l.next_columns, set);
    }
    partial empty = {.open = l.next_columns[0] & lattice->allowed[0]};
    return empty.open ? extend(&l, 0, &empty, 1) : NQ_OK;
}

uint32_t *nq_pieces_order(nq_pieces *pieces, const uint16_t *key, uint32_t keys, uint32_t *start) {
    uint32_t count = pieces->count;
    uint32_t *order = nq_buffer_reserve(&pieces->order, count, sizeof *order, 0);
    if (!order) return NULL;
    memset(start, 0, (keys + 2) * sizeof *start);
    for (uint32_t i = 0; i < count; i++) start[key[i] + 2]++;
    for (uint32_t c = 0; c < keys; c++) start[c + 2] += start[c + 1];
    for (uint32_t i = 0; i < count; i++) order[start[key[i] + 1]++] = i;
    return order;
}

size_t nq_pieces_bytes(const nq_pieces *pieces) {
    return pieces->piece_buffer.used + pieces->cell_buffer.used + pieces->levels.used +
           pieces->look_up.used + pieces->order.used + pieces->keys.used;
}

void nq_pieces_free(nq_pieces *pieces) {
    nq_buffer_free(&pieces->piece_buffer);
    nq_buffer_free(&pieces->cell_buffer);
    nq_buffer_free(&pieces->levels);
    nq_buffer_free(&pieces->look_up);
    nq_buffer_free(&pieces->order);
    nq_buffer_free(&pieces->keys);
}
