/* Q is the queens if it is there, along with any 1s; else the rarest kind of mark is. A board of
 * givens has no rarest kind, as it may have no queen at all. */
#include "text/read/placements/marks.h"

#include "nqueens/nqueens.h"

#include <assert.h>
#include <stdlib.h>

enum { KIND_Q, KIND_ONE, NO_KIND = MARK_KINDS };

marks marks_new(bool board) {
    const numbers list = {.most = board ? MOST_GIVENS : NQ_MAX_SIZE};
    marks m = {.board = board, .blocked.most = NQ_MAX_SIZE, .rows = list, .columns = list};
    for (size_t kind = 0; kind < MARK_KINDS; kind++) m.squares[kind] = list;
    return m;
}

void marks_free(marks *m) {
    for (size_t kind = 0; kind < MARK_KINDS; kind++) free(m->squares[kind].at);
    free(m->blocked.at);
    free(m->rows.at);
    free(m->columns.at);
}

void marks_clear(marks *m) {
    for (size_t kind = 0; kind < MARK_KINDS; kind++) m->counts[kind] = m->squares[kind].count = 0;
    m->blocked.count = m->rows.count = m->columns.count = 0;
}

static size_t kind_of(char mark) {
    static const char kinds[] = RARE_MARKS;
    const char *found = mark == '.' ? NULL : strchr(kinds, mark);
    return found ? (size_t)(found - kinds) : NO_KIND;
}

uint32_t marks_count(const marks *m, char kind) {
    assert(kind_of(kind) != NO_KIND);
    return m->counts[kind_of(kind)];
}

bool marks_add_row(marks *m, source *in, uint32_t row, const char *cells, uint32_t width) {
    for (uint32_t column = 0; column < width; column++) {
        const size_t kind = kind_of(cells[column]);
        if (kind == NO_KIND) continue;
        const uint32_t square = square_number(row, column);
        const bool blocks = m->board && is_one_of(cells[column], "#*");
        if (blocks && !numbers_push(in, &m->blocked, square)) return false;
        const bool may_be_queens = ++m->counts[kind] <= 2 * width || kind <= KIND_ONE;
        if (may_be_queens && !numbers_push(in, &m->squares[kind], square)) return false;
    }
    return true;
}

/* KIND_Q stands for Q and 1 together. */
static size_t kind_of_queens(const marks *m, uint32_t n) {
    size_t rarest = KIND_Q;
    if (m->counts[KIND_Q] || m->board) return rarest;
    for (size_t kind = KIND_ONE; kind < MARK_KINDS; kind++) {
        const uint32_t count = m->counts[kind];
        if (count && count <= 2 * n && (rarest == KIND_Q || count < m->counts[rarest]))
            rarest = kind;
    }
    return rarest;
}

/* Whether a kind that is not the queens plainly means an empty or a blocked square. */
static bool is_background(const marks *m, size_t kind, uint32_t n) {
    const char mark = RARE_MARKS[kind];
    const uint32_t q = m->counts[KIND_Q];
    if (!q && !m->board) return mark == '0' || m->counts[kind] > n;
    if (mark == '~') return !m->board;
    return is_one_of(mark, "0#*") || q + m->counts[kind] == n * n;
}

static bool refuse_mark(source *in, uint64_t line, char mark) {
    const char letter[] = {(char)(mark == 'x' ? 'X' : mark), '\0'};
    const char *name = letter;
    if (mark == '~') name = "shading";
    if (mark == '@') name = "a symbol";
    return source_fail(in, line,
                       "%s is ambiguous in the board that starts here: write Q for a queen, . for "
                       "an empty square and # for a blocked one",
                       name);
}

static bool add_queens(marks *m, source *in, size_t kind, uint32_t above) {
    const numbers *squares = &m->squares[kind];
    for (uint32_t i = 0; i < squares->count; i++)
        if (!numbers_push(in, &m->rows, row_of_square(squares->at[i]) + above) ||
            !numbers_push(in, &m->columns, column_of_square(squares->at[i])))
            return false;
    return true;
}

bool marks_to_figure(marks *m, source *in, uint32_t above, figure *f) {
    const size_t queens = kind_of_queens(m, f->n);
    for (size_t kind = KIND_ONE + 1; kind < MARK_KINDS; kind++)
        if (m->counts[kind] && kind != queens && !is_background(m, kind, f->n))
            return refuse_mark(in, f->line, RARE_MARKS[kind]);
    if (!add_queens(m, in, queens, above)) return false;
    if (queens == KIND_Q && !add_queens(m, in, KIND_ONE, above)) return false;
    for (uint32_t i = 0; i < m->blocked.count; i++) m->blocked.at[i] += square_number(above, 0);
    f->rows = m->rows;
    f->columns = m->columns;
    f->blocked = m->blocked;
    return true;
}

bool marks_to_list(marks *m, source *in, figure *f) {
    const numbers *ones = &m->squares[KIND_ONE];
    while (m->columns.count < f->n)
        if (!numbers_push(in, &m->columns, 0)) return false;
    for (uint32_t i = 0; i < ones->count; i++) m->columns.at[column_of_square(ones->at[i])] = 1;
    f->columns = m->columns;
    return true;
}
