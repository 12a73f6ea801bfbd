/* The bitset search row by row, for boards without givens: three masks slide down the board. */
#ifndef NQ_METHODS_BITSET_ROWS_H
#define NQ_METHODS_BITSET_ROWS_H

#include "model/board.h"
#include "run/job.h"

enum { NQ_ROWS_LIMIT = 32 };

typedef struct nq_rows {
    const nq_board *board; /* every row is open, and n <= NQ_ROWS_LIMIT */
    nq_control *control;
    uint32_t depth; /* rows to fill */
    /* Gets each way to fill them, in lexicographic order. If NULL, they are only counted. */
    nq_status (*found)(void *context, const uint8_t *columns);
    void *context;
    nq_tally tally;
    uint8_t columns[NQ_ROWS_LIMIT];
} nq_rows;

/* Keeps the first `fixed` entries of `columns`, which must not clash, and fills the rest. */
nq_status nq_rows_search(nq_rows *search, uint32_t fixed);

/* Visits every placement in lexicographic order while `threads` helpers search. Sets `threads` to
 * how many searched. */
nq_status nq_rows_stream(const nq_board *board, uint32_t *threads, nq_placement_fn *visit,
                         void *context, nq_control *control, nq_tally *tally);

#endif
