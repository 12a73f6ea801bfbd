/* The core: place one queen per row, and take her back when the rows below are done.
 *
 * A queen attacks along three lines that cross other rows, and each line has a key:
 *
 *     its column         column                  0 .. n - 1
 *     the diagonal /     row + column            0 .. 2n - 2
 *     the diagonal \     row - column + (n - 1)  0 .. 2n - 2
 *
 * One occupancy array for each kind of line says in three look-ups whether a square is safe.
 *
 * On a first reading, think of a plain, empty board. Then every row and column is open, `wrap`
 * changes nothing, and the board allows every square. */
#include "backtrack.h"

#include <stdlib.h>

typedef struct search {
    bool *column_taken;     /* n entries */
    bool *sum_taken;        /* 2n - 1 */
    bool *difference_taken; /* 2n - 1 */
    uint32_t *queens;       /* each row's column, or NQ_NONE */
    const nq_board *board;
    nq_visitor visitor;
} search;

static uint32_t wrap(const search *s, uint32_t key) {
    return nq_wrap_key(s->board->n, s->board->rules, key);
}

/* The first `depth` open rows hold queens. Finds every way to fill the others. */
static nq_status fill(const search *s, uint32_t depth) {
    const nq_board *board = s->board;
    const uint32_t n = board->n;
    nq_status status = nq_visit_node(&s->visitor);
    if (status != NQ_OK) return status;
    if (depth == board->open) return nq_visit_placement(&s->visitor, s->queens, n);

    const uint32_t row = board->row[depth];
    for (uint32_t i = 0; i < board->open && status == NQ_OK; i++) {
        const uint32_t column = board->column[i];
        const uint32_t sum = wrap(s, row + column);
        const uint32_t difference = wrap(s, row - column + (n - 1));

        if (s->column_taken[column] || s->sum_taken[sum] || s->difference_taken[difference] ||
            !nq_board_allows(board, s->queens, depth, i))
            continue;

        s->queens[row] = column;
        s->column_taken[column] = s->sum_taken[sum] = s->difference_taken[difference] = true;
        status = fill(s, depth + 1);
        s->column_taken[column] = s->sum_taken[sum] = s->difference_taken[difference] = false;
        s->queens[row] = NQ_NONE;
    }
    return status;
}

nq_status nq_backtrack(const nq_board *board, nq_visitor visitor) {
    const size_t n = board->n ? board->n : 1; /* calloc may refuse to allocate nothing */
    const search s = {
        .column_taken = calloc(n, sizeof(bool)),
        .sum_taken = calloc(2 * n - 1, sizeof(bool)),
        .difference_taken = calloc(2 * n - 1, sizeof(bool)),
        .queens = nq_board_placement(board),
        .board = board,
        .visitor = visitor,
    };
    const bool ready = s.column_taken && s.sum_taken && s.difference_taken && s.queens;
    const nq_status status = ready ? fill(&s, 0) : NQ_NO_MEMORY;
    free(s.column_taken);
    free(s.sum_taken);
    free(s.difference_taken);
    free(s.queens);
    return status;
}
