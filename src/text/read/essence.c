/* CSPLib's parameter files: statements such as `letting n = 8`, where `letting` may be left out.
 * `init` has queens, counted from 0; `blocks` has squares, counted from 1; and the first `numdiags`
 * of `diags` are excluded diagonals. */
#include "text/read/tokens.h"

#include <inttypes.h>

enum { SIZE, NUMDIAGS, INIT, BLOCKS, DIAGS, NAMES };
static const char *const names[NAMES] = {"n", "numdiags", "init", "blocks", "diags"};

static bool take(parser *p, const char *word) {
    const char *at = p->at + strspn(p->at, BLANKS);
    if (!starts_with(at, word) || (is_letter(word[0]) && is_letter(at[strlen(word)]))) return false;
    p->at = at + strlen(word);
    return true;
}

/* The next token, on whatever line. */
static token next(parser *p) {
    token t = next_token(p);
    while (t.kind == END && next_line(p)) t = next_token(p);
    return t;
}

static bool add_pair(parser *p, uint32_t name, uint32_t first, uint32_t second) {
    figure *f = &p->figure;
    const uint32_t base = name == BLOCKS, n = p->stated_n ? p->stated_n : LARGEST_GRID;
    if (name == DIAGS ? first > 2 * n - 2 || second > 1 : first - base >= n || second - base >= n)
        return source_fail(p->in, p->in->line,
                           "[%" PRIu32 ", %" PRIu32 "] is off the board: '%s' counts from %" PRIu32,
                           first, second, names[name], base);
    if (f->blocked.count / 4 > n * n)
        return source_fail(p->in, p->in->line, "too large: far more squares than the board has");
    if (name == DIAGS) return push(p, &p->marks, first << 1 | second);
    if (name == BLOCKS) return push(p, &f->blocked, (first - 1) << 16 | (second - 1));
    return push(p, &f->rows, first) && push(p, &f->columns, second);
}

static bool read_pairs(parser *p, uint32_t name) {
    token t = next(p);
    if (*t.text != '[') return fail_at(p, t.text, "'[' to open a list of pairs");
    for (t = next(p); *t.text == '['; t = next(p)) {
        token first = next(p), second = next(p);
        if (first.kind != NUMBER || second.kind != NUMBER || *next(p).text != ']')
            return source_fail(p->in, p->in->line, "a pair must be written [row, column]");
        if (!add_pair(p, name, first.value, second.value)) return false;
    }
    return *t.text == ']' || fail_at(p, t.text, "a pair or the closing ']'");
}

static bool read_value(parser *p, uint32_t name) {
    if (p->statements >> name & 1)
        return source_fail(p->in, p->in->line, "'%s' is given twice", names[name]);
    p->statements |= 1U << name;
    if (name > NUMDIAGS) return read_pairs(p, name);
    token t = next(p);
    if (t.kind != NUMBER) return fail_at(p, t.text, "a whole number");
    *(name == SIZE ? &p->stated_n : &p->diagonals_used) = t.value;
    return p->stated_n <= LARGEST_GRID ||
           source_fail(p->in, p->in->line, "too large: a board with givens takes n up to %d",
                       LARGEST_GRID);
}

/* Reads any statements at the cursor. A bare `n = 8` is none by itself, as it may head a grid. */
bool read_statements(parser *p) {
    if (take(p, "language essence")) p->at = "";
    for (;;) {
        const char *start = p->at;
        const bool letting = take(p, "letting");
        uint32_t name = 0;
        while (name < NAMES && !take(p, names[name])) name++;
        const bool stated = name < NAMES && (take(p, "=") || (letting && take(p, "be")));
        if (!letting && (!stated || (name == SIZE && (!p->settings.board ||
                                                      !is_digit(p->at[strspn(p->at, BLANKS)]))))) {
            p->at = start;
            return true;
        }
        if (!p->settings.board)
            return source_fail(
                p->in, p->in->line,
                "an Essence' file states a problem, not a placement; give it to --board");
        if (!stated)
            return fail_at(p, p->at + strspn(p->at, BLANKS),
                           "'n', 'init', 'blocks', 'numdiags' or 'diags', and then '='");
        if (p->shape != INSTANCE && (letting || name != SIZE) && !begin_figure(p, INSTANCE))
            return false;
        if (!read_value(p, name)) return false;
    }
}

/* [d, 1] is row + column = d, and [d, 0] is row - column + n - 1 = d. */
static bool block_diagonal(parser *p, uint32_t d, bool sum) {
    const uint32_t n = p->figure.n;
    if (d > 2 * n - 2)
        return source_fail(p->in, p->figure.line, "the diagonal %" PRIu32 " is off the board", d);
    for (uint32_t row = 0; row < n; row++) {
        uint32_t column = sum ? d - row : row + n - 1 - d;
        if (column < n && !push(p, &p->figure.blocked, row << 16 | column)) return false;
    }
    return true;
}

bool finish_instance(parser *p) {
    const bool sized = p->statements >> SIZE & 1;
    const uint32_t diagonals = p->statements >> NUMDIAGS & 1 ? p->diagonals_used : p->marks.count;
    if (!sized && !p->settings.sized)
        return source_fail(p->in, p->figure.line,
                           "'letting n' is missing; or give the size with -n");
    if (diagonals > p->marks.count)
        return source_fail(p->in, p->figure.line,
                           "'numdiags' is %" PRIu32 ", but 'diags' has only %" PRIu32, diagonals,
                           p->marks.count);
    p->figure.n = sized ? p->stated_n : p->settings.n;
    for (uint32_t i = 0; i < diagonals && p->figure.n <= LARGEST_GRID; i++)
        if (!block_diagonal(p, p->marks.at[i] >> 1, p->marks.at[i] & 1)) return false;
    return emit_figure(p);
}
