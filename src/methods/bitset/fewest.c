/* Tabulates the rules, finds the line to branch on, and searches. */
#include "methods/bitset/fewest.h"

#include <assert.h>
#include <stdlib.h>

/* `bit_of` gives each open column's bit, and 0 for the others. */
static uint64_t attacked(const nq_board *board, const uint64_t *bit_of, uint32_t column,
                         uint32_t rows_apart) {
    uint32_t columns[NQ_MOST_ATTACKED];
    uint32_t count = nq_attacked_columns(board->n, board->rules, column, rows_apart, columns);
    uint64_t squares = 0;
    for (uint32_t i = 0; i < count; i++) squares |= bit_of[columns[i]];
    return squares;
}

nq_attacks *nq_attacks_new(const nq_board *board) {
    size_t open = board->open;
    nq_attacks *attacks = malloc(sizeof *attacks + open * open * open * sizeof *attacks->spared);
    uint64_t *bit_of = attacks ? calloc(board->n + (size_t)1, sizeof *bit_of) : NULL;
    if (!bit_of) {
        free(attacks);
        return NULL;
    }
    attacks->board = *board;
    for (uint32_t j = 0; j < open; j++) bit_of[board->column[j]] = nq_bit(j);
    uint64_t *spared = attacks->spared;
    for (size_t i = 0; i < open; i++)
        for (size_t j = 0; j < open; j++)
            for (size_t other = 0; other < open; other++)
                *spared++ = ~attacked(board, bit_of, board->column[j],
                                      nq_distance(board->row[i], board->row[other]));
    free(bit_of);
    return attacks;
}

nq_state nq_state_of(const nq_board *board) {
    nq_state state = {.rows = nq_low_bits(board->open), .columns = nq_low_bits(board->open)};
    for (uint32_t i = 0; i < board->open; i++) state.squares[i] = board->candidates[i];
    return state;
}

/* Columns are counted all at once, but only this far: a fuller one is seldom the tightest. */
enum { COUNTED = 4 };

nq_line nq_state_tightest(const nq_state *state) {
    assert(state->rows);
    nq_line line = {.count = UINT32_MAX};
    uint64_t more_than[COUNTED] = {0}; /* [k]: the columns with more than k squares */
    for (uint64_t rest = state->rows; rest; rest &= rest - 1) {
        uint32_t row = nq_lowest(rest), count = nq_popcount(state->squares[row]);
        for (size_t k = COUNTED - 1; k > 0; k--)
            more_than[k] |= more_than[k - 1] & state->squares[row];
        more_than[0] |= state->squares[row];
        line.index = count < line.count ? row : line.index;
        line.count = nq_min(count, line.count);
    }
    line.choices = state->squares[line.index];
    for (uint32_t k = 0; k < COUNTED && k < line.count; k++) {
        uint64_t tighter = state->columns & ~more_than[k];
        if (!tighter) continue;
        line = (nq_line){.is_column = true, .index = nq_lowest(tighter), .count = k};
        for (uint64_t rest = k ? state->rows : 0; rest; rest &= rest - 1)
            line.choices |= (state->squares[nq_lowest(rest)] >> line.index & 1) << nq_lowest(rest);
    }
    return line;
}

/* ---- The search ---- */

/* With this many rows open or fewer, trying them in order is cheaper than asking first whether
 * they can be completed at all. */
enum { FEW_ROWS = 11 };

static nq_status enter_node(const nq_fewest *search) {
    return nq_control_step(search->control, ++search->tally->nodes);
}

/* Places a queen and her images under the search's turn. False if they clash. */
static inline bool place_with_images(nq_fewest *search, const nq_state *from, uint32_t row,
                                     uint32_t column, nq_state *to) {
    nq_state_place(search->attacks, from, row, column, to);
    search->chosen[row] = (uint8_t)column;
    if (search->part == NQ_TOTAL) return true;
    for (uint32_t r = row, c = column, last = search->attacks->board.n - 1;;) {
        uint32_t turned_row = search->part == NQ_HALF_TURN ? last - r : c;
        c = search->part == NQ_HALF_TURN ? last - c : last - r;
        r = turned_row;
        if (r == row && c == column) return true;
        if (!(to->rows >> r & 1) || !(to->squares[r] >> c & 1)) return false;
        nq_state_place(search->attacks, to, r, c, to);
        search->chosen[r] = (uint8_t)c;
    }
}

nq_status nq_fewest_count(nq_fewest *search, const nq_state *state, uint32_t unit, uint32_t units) {
    nq_status status = unit == 0 ? enter_node(search) : NQ_OK;
    if (!state->rows) {
        nq_u128_accumulate(&search->tally->part[search->part], unit == 0);
        return status;
    }
    nq_line line = nq_state_tightest(state);
    for (uint32_t i = 0; line.choices && status == NQ_OK; i++, line.choices &= line.choices - 1) {
        /* The branches share out the units; once they are too few, each gets one. */
        uint32_t first = units == 1 ? 0 : i * units / line.count;
        uint32_t share = units == 1 ? 1 : nq_max(1, (i + 1) * units / line.count - first);
        uint32_t choice = nq_lowest(line.choices);
        nq_state next;
        if (unit >= first && unit < first + share &&
            place_with_images(search, state, nq_line_row(line, choice),
                              nq_line_column(line, choice), &next))
            status = nq_fewest_count(search, &next, unit - first, share);
    }
    return status;
}

nq_status nq_fewest_find(nq_fewest *search, const nq_state *state) {
    nq_status status = enter_node(search);
    if (!state->rows || status != NQ_OK) return status;
    nq_line line = nq_state_tightest(state);
    /* Edge squares are the easiest to fill later, so start from the middle. */
    uint64_t from_middle = ~nq_low_bits(search->attacks->board.open / 2);
    while (line.choices) {
        uint32_t choice =
            nq_lowest(line.choices & from_middle ? line.choices & from_middle : line.choices);
        uint32_t row = nq_line_row(line, choice), column = nq_line_column(line, choice);
        nq_state next;
        status = place_with_images(search, state, row, column, &next)
                     ? nq_fewest_find(search, &next)
                     : NQ_NO_SOLUTION;
        if (status != NQ_NO_SOLUTION) return status;
        line.choices ^= nq_bit(choice);
    }
    return NQ_NO_SOLUTION;
}

void nq_fewest_fill(const nq_fewest *search, uint32_t *columns) {
    const nq_board *board = &search->attacks->board;
    for (uint32_t i = 0; i < board->open; i++)
        columns[board->row[i]] = board->column[search->chosen[i]];
}

typedef struct visitor {
    nq_placement_fn *visit;
    void *context;
    uint32_t *columns;
} visitor;

/* The order forces rows to be filled from the top, so each step is first shown to lead somewhere.
 */
static nq_status in_order(nq_fewest *search, const nq_state *state, const visitor *v) {
    const nq_board *board = &search->attacks->board;
    if (!state->rows) {
        nq_fewest_fill(search, v->columns);
        return v->visit(v->context, v->columns, board->n) ? NQ_OK : NQ_STOPPED;
    }
    uint32_t row = nq_lowest(state->rows);
    nq_status status =
        nq_popcount(state->rows) > FEW_ROWS ? nq_fewest_find(search, state) : enter_node(search);
    if (status == NQ_NO_SOLUTION) return NQ_OK;
    for (uint64_t rest = state->squares[row]; rest && status == NQ_OK; rest &= rest - 1) {
        nq_state next;
        if (place_with_images(search, state, row, nq_lowest(rest), &next))
            status = in_order(search, &next, v);
    }
    return status;
}

nq_status nq_fewest_enumerate(nq_fewest *search, nq_placement_fn *visit, void *context) {
    visitor v = {visit, context, nq_board_placement(&search->attacks->board)};
    nq_state state = nq_state_of(&search->attacks->board);
    nq_status status = v.columns ? in_order(search, &state, &v) : NQ_NO_MEMORY;
    free(v.columns);
    return status;
}
