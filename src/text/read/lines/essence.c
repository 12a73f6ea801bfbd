/* `init` has queens, counted from 0; `blocks` has squares, counted from 1; and the first `numdiags`
 * of `diags` are excluded diagonals. The word `letting` may be left out. */
#include "text/read/lines/essence.h"

#include "nqueens/nqueens.h"
#include "text/read/chars.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

typedef enum name { SIZE, NUMDIAGS, INIT, BLOCKS, DIAGS, NAMES } name;
static const char *const names[NAMES] = {"n", "numdiags", "init", "blocks", "diags"};

#define NO_DIAGONAL UINT32_MAX

instance instance_new(void) {
    const numbers few = {.most = MOST_GIVENS};
    return (instance){.rows = few,
                      .columns = few,
                      .blocked = {.most = NQ_MAX_SIZE},
                      .sums = few,
                      .differences = few};
}

void instance_free(instance *i) {
    free(i->rows.at);
    free(i->columns.at);
    free(i->blocked.at);
    free(i->sums.at);
    free(i->differences.at);
}

static bool was_given(const instance *i, name of) { return i->statements >> of & 1; }

static bool take(lexer *lex, const char *word) {
    const char *at = past(lex->at, BLANKS);
    if (!starts_with(at, word) || (is_letter(word[0]) && is_letter(at[strlen(word)]))) return false;
    lex->at = at + strlen(word);
    return true;
}

/* The next token, on whatever line. */
static token next(lexer *lex) {
    token t = next_token(lex);
    while (t.kind == TOKEN_END && next_line(lex)) t = next_token(lex);
    return t;
}

static bool is_on_board(name of, uint32_t n, uint32_t first, uint32_t second) {
    if (of == DIAGS) return first <= 2 * n - 2 && second <= 1;
    const uint32_t base = of == BLOCKS;
    return first - base < n && second - base < n;
}

static bool add_pair(instance *i, source *in, name of, uint32_t first, uint32_t second) {
    const uint32_t n = i->n ? i->n : LARGEST_GRID;
    if (!is_on_board(of, n, first, second))
        return source_fail(in, in->line,
                           "[%" PRIu32 ", %" PRIu32 "] is off the board: '%s' counts from %d",
                           first, second, names[of], of == BLOCKS);
    if (i->blocked.count / 4 > n * n)
        return source_fail(in, in->line, "too large: far more squares than the board has");
    source_found_data(in);
    if (of == BLOCKS) return numbers_push(in, &i->blocked, square_number(first - 1, second - 1));
    if (of == INIT)
        return numbers_push(in, &i->rows, first) && numbers_push(in, &i->columns, second);
    return numbers_push(in, &i->sums, second ? first : NO_DIAGONAL) &&
           numbers_push(in, &i->differences, second ? NO_DIAGONAL : first);
}

static bool read_pairs(instance *i, lexer *lex, name of) {
    token t = next(lex);
    if (t.first != '[') return source_expected(lex->in, t.text, "'[' to open a list of pairs");
    for (t = next(lex); t.first == '['; t = next(lex)) {
        const token first = next(lex), second = next(lex);
        if (first.kind != TOKEN_NUMBER || second.kind != TOKEN_NUMBER || next(lex).first != ']')
            return source_fail(lex->in, lex->in->line, "a pair must be written [row, column]");
        if (!add_pair(i, lex->in, of, first.value, second.value)) return false;
    }
    return t.first == ']' || source_expected(lex->in, t.text, "a pair or the closing ']'");
}

static bool read_value(instance *i, lexer *lex, name of) {
    source *in = lex->in;
    if (was_given(i, of)) return source_fail(in, in->line, "'%s' is given twice", names[of]);
    i->statements |= 1U << of;
    if (of != SIZE && of != NUMDIAGS) return read_pairs(i, lex, of);
    const token t = next(lex);
    if (t.kind != TOKEN_NUMBER) return source_expected(in, t.text, "a whole number");
    *(of == SIZE ? &i->n : &i->diagonals_used) = t.value;
    return i->n <= LARGEST_GRID ||
           source_fail(in, in->line, "too large: a board with givens takes n up to %d",
                       LARGEST_GRID);
}

/* Moves past a name and its '='. NAMES if they are not there. */
static name take_name(lexer *lex, bool letting) {
    name of = SIZE;
    while (of < NAMES && !take(lex, names[of])) of++;
    return of < NAMES && (take(lex, "=") || (letting && take(lex, "be"))) ? of : NAMES;
}

/* A bare `n = 8` starts no instance, as it may head a grid. Outside a board it is just text. */
bool read_statements(instance *i, lexer *lex, bool board, const piece_taker *next_stage) {
    source *in = lex->in;
    if (take(lex, "language essence")) lex->at += strlen(lex->at);
    for (;;) {
        const char *cursor = lex->at;
        const bool letting = take(lex, "letting");
        const name of = take_name(lex, letting);
        const bool states_size = board && is_digit(*past(lex->at, BLANKS));
        if (!letting && (of == NAMES || (of == SIZE && !states_size))) {
            lex->at = cursor;
            return true;
        }
        if (!board)
            return source_fail(
                in, in->line,
                "an Essence' file states a problem, not a placement; give it to --board");
        if (of == NAMES)
            return source_expected(in, past(lex->at, BLANKS),
                                   "'n', 'init', 'blocks', 'numdiags' or 'diags', and then '='");
        if (!i->line && (letting || of != SIZE)) i->line = in->line;
        if (!read_value(i, lex, of)) return false;
        const piece size = {.kind = PIECE_SIZE, .line = in->line, .as.size = i->n};
        if (of == SIZE && !hand_on(next_stage, &size)) return false;
    }
}

/* A sum d is row + column = d, and a difference d is row - column + n - 1 = d. */
static bool block_diagonal(instance *i, source *in, uint32_t n, uint32_t index) {
    const bool sum = i->sums.at[index] != NO_DIAGONAL;
    const uint32_t d = sum ? i->sums.at[index] : i->differences.at[index];
    if (d > 2 * n - 2)
        return source_fail(in, i->line, "the diagonal %" PRIu32 " is off the board", d);
    for (uint32_t row = 0; row < n; row++) {
        const uint32_t column = sum ? d - row : row + n - 1 - d;
        if (column < n && !numbers_push(in, &i->blocked, square_number(row, column))) return false;
    }
    return true;
}

bool instance_figure(instance *i, source *in, const reader_settings *settings, figure *f) {
    const uint32_t diagonals = was_given(i, NUMDIAGS) ? i->diagonals_used : i->sums.count;
    const uint32_t n = was_given(i, SIZE) ? i->n : settings->n;
    assert(i->line && i->sums.count == i->differences.count);
    if (!was_given(i, SIZE) && !settings->sized)
        return source_fail(in, i->line, "'letting n' is missing; or give the size with -n");
    if (diagonals > i->sums.count)
        return source_fail(in, i->line, "'numdiags' is %" PRIu32 ", but 'diags' has only %" PRIu32,
                           diagonals, i->sums.count);
    for (uint32_t index = 0; index < diagonals && n <= LARGEST_GRID; index++)
        if (!block_diagonal(i, in, n, index)) return false;
    *f = (figure){
        .line = i->line, .n = n, .rows = i->rows, .columns = i->columns, .blocked = i->blocked};
    return true;
}
