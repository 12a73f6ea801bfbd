/* The bitset search that branches on the row or column with the fewest squares left. Its state is
 * a bit mask for every open row, of the squares that no queen attacks. */
#ifndef NQ_METHODS_BITSET_FEWEST_H
#define NQ_METHODS_BITSET_FEWEST_H

#include "model/board.h"
#include "platform/compiler.h"
#include "run/job.h"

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

typedef struct nq_fewest {
    const nq_attacks *attacks;
    nq_control *control;
    nq_tally *tally; /* gets the nodes, and the placements counted */
    /* NQ_TOTAL; or, if every row is open, the turn that the placements must survive. */
    uint32_t part;
    uint8_t chosen[NQ_MAX_OPEN_ROWS]; /* each open row's open column */
} nq_fewest;

/* Counts the completions of a state that fall to one of `units` pieces of its search tree. */
nq_status nq_fewest_count(nq_fewest *search, const nq_state *state, uint32_t unit, uint32_t units);

/* Completes a state in `chosen`, or returns NQ_NO_SOLUTION. */
nq_status nq_fewest_find(nq_fewest *search, const nq_state *state);

/* Visits every placement in lexicographic order. */
nq_status nq_fewest_enumerate(nq_fewest *search, nq_placement_fn *visit, void *context);

/* Writes `chosen` into a placement of the whole board. */
void nq_fewest_fill(const nq_fewest *search, uint32_t *columns);

#endif
