/* Squares do not state the board's size, nor whether they are queens or blocked, nor where one
 * placement ends. So the less they are trusted, the more they must look like a whole one. */
#include "text/read/placements/squares.h"

#include "text/read/placements/lists.h"

#include <assert.h>
#include <string.h>

bool squares_add(squares *s, source *in, const square_piece *square, uint64_t line) {
    if (!s->rows.count) {
        s->line = line;
        s->spelling = square->spelling;
        s->trust = SURE;
    }
    s->bare = s->boxed = s->has_signs = false;
    assert(s->spelling == square->spelling);
    if (square->trust < s->trust) s->trust = square->trust;
    source_found_data(in);
    return numbers_push(in, &s->rows, square->row) && numbers_push(in, &s->columns, square->column);
}

static bool take_each_row_once(const squares *s) {
    return is_permutation(s->rows.at, s->rows.count, 0) ||
           is_permutation(s->rows.at, s->rows.count, 1);
}

/* Several squares make a placement of their line. One alone waits for more. */
bool squares_end_line(squares *s, const piece *line_end, bool board) {
    const line_end_piece *ending = line_end->as.line_end;
    const bool algebraic = s->spelling == AS_ALGEBRAIC, began_earlier = s->line < line_end->line;
    if (algebraic && ending->text_after_squares) s->trust = DOUBTFUL;
    if (ending->squares == 1) {
        if (!algebraic && ending->has_words) s->trust = DOUBTFUL;
        if (algebraic && began_earlier && s->trust == SURE) s->trust = LABELLED;
        return false;
    }
    if (s->spelling == AS_VARIABLE) return s->rows.count >= 4 && take_each_row_once(s);
    return !line_end->nested && !(board && began_earlier);
}

bool refuse_doubtful_text(outlet *out, uint64_t line) {
    return source_fail(out->in, line,
                       "ambiguous: this text may change what the squares in the file mean; "
                       "draw the board as a grid, or put # before it");
}

/* "2 1" and "[2, 1]" are lists for n = 2, and "1: 1" is the first placement, of one queen. */
static bool are_short_lists(const squares *s, const outlet *out, squares_context context) {
    if (s->boxed) return s->rows.count < 4;
    if (!s->bare || s->rows.count != 1) return false;
    const uint32_t first = s->rows.at[0], second = s->columns.at[0];
    if (!s->has_signs) return !context.numbered_text && first + second <= 3 && first != second;
    const bool one_queen = !out->figures && (!out->settings.sized || out->settings.n == 1);
    return one_queen && context.numbered_text == s->line && first <= 1 && second <= 1;
}

static bool deliver_short_lists(const squares *s, outlet *out) {
    const uint32_t n = s->has_signs ? 1 : 2;
    for (uint32_t i = 0; i < s->rows.count; i++) {
        uint32_t both[2] = {s->rows.at[i], s->columns.at[i]};
        if (!deliver_list(out, &(numbers){.at = both + 2 - n, .count = n}, SURE, s->line + i))
            return false;
    }
    return true;
}

static bool check_givens(const squares *s, outlet *out, squares_context context) {
    const uint32_t count = s->rows.count;
    if (s->trust == DOUBTFUL && s->spelling != AS_ALGEBRAIC)
        return source_fail(out->in, s->line,
                           "ambiguous: these pairs could be queens or blocked squares; write "
                           "[[row, column], ...] for queens");
    if (context.doubtful_text) return refuse_doubtful_text(out, context.doubtful_text);
    if (!out->settings.sized && !out->stated_n && count > 1 && count < 4)
        return source_fail(out->in, s->line,
                           "the file does not state the board's size; give it with -n");
    return true;
}

static bool looks_whole(const squares *s) {
    if (s->trust == SURE) return true;
    return s->rows.count >= 4 && (s->trust == LABELLED || take_each_row_once(s));
}

/* "Solution 1: b4" is text, but it may be the first square of those below it. */
static bool may_lack_first(const squares *s, const outlet *out, squares_context context) {
    const uint32_t count = s->rows.count;
    if (context.last_doubtful_text == NO_LINE || context.last_doubtful_text + 1 != s->line)
        return false;
    if (out->settings.sized) return count + 1 == out->settings.n;
    const uint32_t base = s->spelling == AS_PAIR && !count_below(s->columns.at, count, 1);
    return !take_each_row_once(s) || count_below(s->columns.at, count, count + base) < count;
}

static bool check_placement(const squares *s, outlet *out, squares_context context) {
    const bool fits = out->settings.sized && s->rows.count == out->settings.n;
    const bool several = !fits && are_permutations(s->rows.at, s->rows.count);
    if (looks_whole(s) && !several && !may_lack_first(s, out, context)) return true;
    return source_fail(out->in, s->line,
                       "ambiguous: the squares that start here do not take each row of a board "
                       "once; put an empty line between placements but none within one, and # "
                       "before other text");
}

static bool deliver_squares(const squares *s, outlet *out) {
    figure f = {.line = s->line, .n = s->rows.count, .rows = s->rows, .columns = s->columns};
    if (out->stated_n) f.n = out->stated_n;
    if (out->settings.sized) f.n = out->settings.n;
    if (s->spelling != AS_ALGEBRAIC) return deliver_numbered(out, &f);
    for (uint32_t *rank = f.rows.at; rank < f.rows.at + f.rows.count; rank++)
        *rank = *rank > f.n ? UINT32_MAX : f.n - *rank;
    return deliver(out, &f);
}

bool squares_part_first(squares *s, outlet *out, const piece *line_end) {
    const uint32_t on_line = line_end->as.line_end->squares;
    if (!out->settings.may_start_at_one || on_line < 2 || s->rows.count != on_line + 1) return true;
    squares first = *s;
    first.rows.count = first.columns.count = 1;
    if (!deliver_squares(&first, out)) return false;
    memmove(s->rows.at, s->rows.at + 1, on_line * sizeof *s->rows.at);
    memmove(s->columns.at, s->columns.at + 1, on_line * sizeof *s->columns.at);
    s->rows.count = s->columns.count = on_line;
    s->line = line_end->line;
    return true;
}

/* A few variables, as in a solver's log, are text unless the file also has a whole set. */
static bool finish_variables(const squares *s, outlet *out, squares_context context) {
    if (looks_whole(s) || s->rows.count > 4)
        return texts_add_placement_clue(&out->texts, clue_of_variable(), s->line) &&
               check_placement(s, out, context) && deliver_squares(s, out);
    texts_count_line(&out->texts, s->line);
    return texts_add_clue(&out->texts, clue_of_variable(), s->line);
}

static bool finish(const squares *s, outlet *out, squares_context context) {
    if (out->settings.board) return check_givens(s, out, context) && deliver_squares(s, out);
    if (s->spelling == AS_VARIABLE) return finish_variables(s, out, context);
    if (are_short_lists(s, out, context)) return deliver_short_lists(s, out);
    return check_placement(s, out, context) && deliver_squares(s, out);
}

bool squares_finish(squares *s, outlet *out, squares_context context) {
    assert(s->rows.count > 0 && s->rows.count == s->columns.count);
    const bool going = finish(s, out, context);
    s->rows.count = s->columns.count = 0;
    return going;
}
