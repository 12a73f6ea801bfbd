/* A search state as bit masks: for every open row, the squares that no queen attacks. */
#ifndef NQ_METHODS_BITSET_STATE_H
#define NQ_METHODS_BITSET_STATE_H

#include "model/board.h"
#include "platform/compiler.h"

/* A board with the rules worked out in advance. Rows and columns are the board's open ones. */
typedef struct nq_attacks {
    nq_board board;
    uint64_t spared[]; /* [queen's row][queen's column][other row]: the squares that she leaves */
} nq_attacks;

/* NULL if memory ran out. Release it with free(). */
nq_attacks *nq_attacks_new(const nq_board *board);

typedef struct nq_state {
    uint64_t rows, columns; /* that have no queen yet */
    uint64_t squares[NQ_MAX_OPEN_ROWS];
} nq_state;

nq_state nq_state_of(const nq_board *board);

/* `to` may be `from`. */
static inline void nq_state_place(const nq_attacks *attacks, const nq_state *from, uint32_t row,
                                  uint32_t column, nq_state *to) {
    size_t open = attacks->board.open;
    const uint64_t *spared = attacks->spared + (row * open + column) * open;
    to->columns = from->columns & ~nq_bit(column);
    to->rows = from->rows & ~nq_bit(row);
    for (uint64_t rest = to->rows; rest; rest &= rest - 1)
        to->squares[nq_lowest(rest)] = from->squares[nq_lowest(rest)] & spared[nq_lowest(rest)];
}

/* A row or a column, which must get exactly one queen, and where along it she can stand. */
typedef struct nq_line {
    bool is_column;
    uint32_t index, count;
    uint64_t choices;
} nq_line;

/* The line with the fewest squares left. The state has an open row. */
nq_line nq_state_tightest(const nq_state *state);

static inline uint32_t nq_line_row(nq_line line, uint32_t choice) {
    return line.is_column ? choice : line.index;
}
static inline uint32_t nq_line_column(nq_line line, uint32_t choice) {
    return line.is_column ? line.index : choice;
}

#endif
