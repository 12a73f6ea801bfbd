/* On the torus there are n diagonals of each kind, so every one must get a queen, as every row and
 * column must. A line of any of the four kinds with no free square ends the branch, and one with a
 * single free square forces it. */
#include "methods/torus/search.h"

#include "platform/compiler.h"

enum { COLUMNS, SUMS, DIFFERENCES, KINDS };

/* Leaves stray bits above the n-th. 0 <= by <= n. */
static uint64_t rotate(uint64_t bits, uint32_t by, uint32_t n) {
    return bits << by | bits >> (n - by);
}

/* How far to rotate a row's squares to get the lines of a kind that they lie on. */
static uint32_t offset(uint32_t kind, uint32_t row, uint32_t n) {
    if (kind == COLUMNS) return 0;
    return kind == SUMS ? row : n - row;
}

nq_torus_state nq_torus_empty(uint32_t n) {
    const uint64_t all = nq_low_bits(n);
    nq_torus_state state = {.open = n, .free_lines = {all, all, all}};
    for (uint32_t row = 0; row < n; row++) {
        state.row[row] = (uint8_t)row;
        state.squares[row] = all;
    }
    return state;
}

/* `to` may be `from`. */
NQ_ALWAYS_INLINE void place(nq_torus_search *search, const nq_torus_state *from, uint32_t row,
                            uint32_t column, nq_torus_state *to) {
    const uint32_t n = search->torus->n, open = from->open;
    const uint64_t *barred = search->torus->barred[search->class];
    uint32_t kept = 0;
    search->columns[row] = (uint8_t)column;
    for (uint32_t kind = 0; kind < KINDS; kind++)
        to->free_lines[kind] =
            from->free_lines[kind] & ~rotate(nq_bit(column), offset(kind, row, n), n);
    for (uint32_t i = 0; i < open; i++) {
        const uint32_t other = from->row[i];
        to->squares[kept] = from->squares[i] & ~rotate(barred[nq_distance(other, row)], column, n);
        to->row[kept] = (uint8_t)other;
        kept += other != row;
    }
    to->open = kept;
}

bool nq_torus_try(nq_torus_search *search, nq_torus_state *state, uint32_t row, uint32_t column) {
    for (uint32_t i = 0; i < state->open; i++)
        if (state->row[i] == row && (state->squares[i] >> column & 1)) {
            place(search, state, row, column, state);
            return true;
        }
    return false;
}

static uint64_t fewest(const nq_torus_state *state, uint32_t *row) {
    uint32_t best = 0, least = UINT32_MAX;
    for (uint32_t i = 0; i < state->open; i++) {
        const uint32_t count = nq_popcount(state->squares[i]);
        best = count < least ? i : best;
        least = nq_min(count, least);
    }
    *row = state->row[best];
    return state->squares[best];
}

/* The one free square of a line. */
static uint64_t only_square(const nq_torus_state *state, uint32_t n, uint32_t kind, uint64_t line,
                            uint32_t *row) {
    for (uint32_t i = 0;; i++) {
        *row = state->row[i];
        const uint64_t square = state->squares[i] & rotate(line, n - offset(kind, *row, n), n);
        if (square) return square;
    }
}

uint64_t nq_torus_choices(const nq_torus_state *state, uint32_t n, uint32_t *row) {
    uint64_t once[KINDS] = {0},
             twice[KINDS] = {0}; /* the lines with so many free squares, or more */
    uint32_t single = NQ_NONE;
    for (uint32_t i = 0; i < state->open; i++) {
        const uint64_t squares = state->squares[i];
        if (!squares) return 0;
        if (!(squares & (squares - 1))) single = i;
        for (uint32_t kind = 0; kind < KINDS; kind++) {
            const uint64_t lines = rotate(squares, offset(kind, state->row[i], n), n);
            twice[kind] |= once[kind] & lines;
            once[kind] |= lines;
        }
    }
    for (uint32_t kind = 0; kind < KINDS; kind++)
        if (state->free_lines[kind] & ~once[kind]) return 0;
    if (single != NQ_NONE) {
        *row = state->row[single];
        return state->squares[single];
    }
    for (uint32_t kind = 0; kind < KINDS; kind++) {
        const uint64_t forced = state->free_lines[kind] & ~twice[kind];
        if (forced) return only_square(state, n, kind, forced & -forced, row);
    }
    return fewest(state, row);
}

nq_status nq_torus_count(nq_torus_search *search, const nq_torus_state *state) {
    const nq_torus *torus = search->torus;
    nq_status status = nq_control_step(search->control, ++search->tally->nodes);
    if (!state->open) {
        nq_u128_accumulate(&search->tally->part[NQ_TOTAL],
                           nq_torus_weight(torus, torus->least[search->class], search->columns));
        return status;
    }
    uint32_t row = 0;
    for (uint64_t rest = nq_torus_choices(state, torus->n, &row); rest && status == NQ_OK;
         rest &= rest - 1) {
        nq_torus_state next;
        place(search, state, row, nq_lowest(rest), &next);
        status = nq_torus_count(search, &next);
    }
    return status;
}
