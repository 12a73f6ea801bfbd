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
 * On a first reading, think of a plain, empty board. Then every row and column is open, no key
 * wraps, and the board allows every square. `nqueens 4 --watch` shows this file at work. */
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

/* Shows a step to whoever is watching, as --trace does. */
static void show(const search *s, nq_step_kind kind, uint32_t row, uint32_t column) {
    if (!s->visitor.observe) return;
    nq_step step = {
        kind, row, column, s->queens, s->column_taken, s->sum_taken, s->difference_taken, 0, 0, 0};
    s->visitor.observe(s->visitor.context, &step);
}

/* A bit for each square of a row that is worth trying. This is only for speed: a processor must
 * guess the outcome of each `if`, and cannot guess which squares are attacked, so most of those are
 * left out here without one. A trace tries them all, to show why each fails. */
static uint64_t squares_to_try(const search *s, uint32_t row) {
    const uint32_t n = s->board->n, open = s->board->open;
    uint64_t attacked = 0;
    for (uint32_t i = 0; i < open && !s->visitor.tries_all; i++) {
        const uint32_t column = s->board->column[i];
        const uint64_t taken = s->column_taken[column] | s->sum_taken[row + column] |
                               s->difference_taken[row - column + (n - 1)];
        attacked |= taken << i;
    }
    return nq_low_bits(open) & ~attacked;
}

/* The first `depth` open rows hold queens. Finds every way to fill the others. */
static nq_status fill(const search *s, uint32_t depth) {
    const nq_board *board = s->board;
    const uint32_t n = board->n, rules = board->rules;
    nq_status status = nq_visit_node(&s->visitor);
    if (status != NQ_OK) return status;
    if (depth == board->open) {
        show(s, NQ_STEP_SOLUTION, 0, 0);
        return nq_visit_placement(&s->visitor, s->queens, n);
    }

    const uint32_t row = board->row[depth];
    for (uint64_t left = squares_to_try(s, row); left; left &= left - 1) {
        const uint32_t i = nq_lowest(left), column = board->column[i];
        const uint32_t sum = nq_wrap_key(n, rules, row + column);
        const uint32_t difference = nq_wrap_key(n, rules, row - column + (n - 1));

        if (s->column_taken[column] || s->sum_taken[sum] || s->difference_taken[difference] ||
            !nq_board_allows(board, s->queens, depth, i)) {
            show(s, NQ_STEP_REJECT, row, column);
            continue;
        }

        s->queens[row] = column;
        s->column_taken[column] = s->sum_taken[sum] = s->difference_taken[difference] = true;
        show(s, NQ_STEP_PLACE, row, column);
        status = fill(s, depth + 1);
        s->column_taken[column] = s->sum_taken[sum] = s->difference_taken[difference] = false;
        s->queens[row] = NQ_NONE;
        show(s, NQ_STEP_REMOVE, row, column);
        if (status != NQ_OK) break;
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
