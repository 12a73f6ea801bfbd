/* Gathers figures, decides whether numbers are a placement, and hands it over. */
#include "base/random.h"
#include "nqueens/nqueens.h"
#include "text/read/parser.h"

#include <inttypes.h>
#include <stdlib.h>

bool fail_at(parser *p, const char *at, const char *expected) {
    if (!*at)
        return source_fail(p->in, p->in->line, "expected %s, but found nothing more", expected);
    return source_fail(p->in, p->in->line, "expected %s, but found '%s'", expected,
                       source_quote(p->in, at));
}

bool push(parser *p, numbers *list, uint32_t value) {
    if (list->count == list->room) {
        /* A board of givens has few queens; it may block every square. */
        uint32_t most = p->settings.board && list != &p->figure.blocked ? 1000000 : NQ_MAX_SIZE;
        if (list->count >= most)
            return source_fail(p->in, p->in->line,
                               "too large: more than %" PRIu32 " squares are listed", most);
        uint32_t room = list->room > most / 2 ? most : 2 * list->room + 64;
        uint32_t *larger = realloc(list->at, room * sizeof *larger);
        p->in->out_of_memory |= !larger && !p->in->failed;
        if (!larger) return source_fail(p->in, p->in->line, "out of memory");
        *list = (numbers){larger, list->count, room};
    }
    list->at[list->count++] = value;
    if (list != &p->run || list->count > 3) p->in->idle = 0; /* a few numbers may be only text */
    return true;
}

/* By a sum of hashes. A list that passed by chance would only be judged rather than refused. */
bool is_permutation(const numbers *list, uint32_t base) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < list->count; i++)
        sum += nq_random_next(&(nq_random){list->at[i]}) - nq_random_next(&(nq_random){i + base});
    return sum == 0;
}

static uint32_t count_below(const numbers *list, uint32_t bound) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->count; i++) count += list->at[i] < bound;
    return count;
}

static void explain(parser *p, uint64_t value) {
    for (size_t i = 0; i < 2; i++)
        if (p->lone[i].value == value) p->lone[i].line = 0;
}

bool emit_figure(parser *p) {
    figure *f = &p->figure;
    p->shape = NOTHING;
    if (p->in->failed) return false;
    if (p->settings.board && p->figures)
        return source_fail(p->in, f->line,
                           "a second board, or a row too many; --board takes one square board");
    if (p->settings.board && p->stated_n && p->stated_n != f->n)
        return source_fail(p->in, f->line,
                           "the board has size %" PRIu32 ", but the file says n = %" PRIu32, f->n,
                           p->stated_n);
    explain(p, f->n);
    explain(p, p->figures);
    explain(p, ++p->figures);
    p->in->idle = 0;
    f->base = p->column_base;
    reply answer = p->settings.found(p->settings.context, f);
    if (answer == SETTLE) {
        p->settled = p->settings.sized = true;
        p->settings.n = f->n;
    }
    return answer != STOP;
}

/* Takes the base off. Rows counted from 0 beside columns from 1 are plain to see in a placement. */
static bool emit_numbered(parser *p) {
    figure *f = &p->figure;
    const bool zero = count_below(&f->rows, 1) || count_below(&f->columns, 1);
    const bool mixed = f->rows.count && !p->settings.board && !p->settings.zero_based;
    if (!p->figures) p->first_had_zero = zero;
    f->late_zero = zero && !p->first_had_zero && !p->settings.zero_based;
    if (!p->settled) {
        uint32_t base = !zero && !p->settings.zero_based;
        p->row_base = base || (mixed && is_permutation(&f->rows, 1));
        p->column_base = base || (mixed && is_permutation(&f->columns, 1));
    }
    for (uint32_t i = 0; i < f->rows.count; i++) f->rows.at[i] -= p->row_base;
    for (uint32_t i = 0; i < f->columns.count; i++) f->columns.at[i] -= p->column_base;
    return emit_figure(p);
}

/* Whether the list is a solution but for a number in front of it. */
static bool has_counter(parser *p) {
    numbers tail = {p->run.at + 1, p->run.count - 1, 0};
    const uint32_t base = !count_below(&tail, 1);
    nq_problem *problem = NULL;
    if (!is_permutation(&tail, base) || nq_problem_new(tail.count, 0, &problem) != NQ_OK)
        return false;
    for (uint32_t i = 0; i < tail.count; i++) tail.at[i] -= base;
    bool solves = nq_verify(problem, tail.at, NULL) == NQ_OK;
    for (uint32_t i = 0; i < tail.count; i++) tail.at[i] += base;
    nq_problem_free(problem);
    return solves;
}

/* NULL if the run can be judged as a list; else why not. */
static const char *doubt_about_list(parser *p, trust how) {
    const uint32_t count = p->run.count, zeros = count_below(&p->run, 1);
    const bool fits = p->settings.sized && count == p->settings.n;
    if (p->settings.board && zeros > 1)
        return "0 is the first column, not an empty row; draw a partial board as a grid";
    if ((how != DOUBTFUL && fits) || p->settings.form == FORM_LIST) return NULL;
    if (is_permutation(&p->run, !zeros) && (count > 3 || how == SURE)) return NULL;
    if (count > 4 && has_counter(p))
        return "the first number may count the placements; put a colon after it";
    if (how == SURE || (how == LABELLED && count > 3 && count_below(&p->run, count + 2) == count))
        return NULL;
    return "these numbers are not the columns of a board, but may be meant as such; put a "
           "placement on a line of its own, and # before other text";
}

bool emit_list(parser *p, trust how, uint64_t line) {
    const char *doubt = doubt_about_list(p, how);
    if (!begin_figure(p, NOTHING)) return false;
    if (doubt) return source_fail(p->in, line, "ambiguous: %s", doubt);
    figure *f = &p->figure;
    numbers spare = f->columns;
    f->columns = p->run;
    p->run = spare;
    f->line = line;
    f->n = f->columns.count;
    p->had_list = true;
    return emit_numbered(p);
}

static bool fail_doubtful(parser *p) {
    return source_fail(p->in, p->doubtful_text,
                       "ambiguous: this text may change what the squares in the file mean; "
                       "draw the board as a grid, or put # before it");
}

/* Pairs and squares do not state the board's size, nor whether they are queens or blocked. */
static bool finish_squares(parser *p) {
    figure *f = &p->figure;
    const reader_settings *s = &p->settings;
    const bool algebraic = p->shape == SQUARES, few = f->rows.count < 4;
    const bool each_row = is_permutation(&f->rows, 0) || is_permutation(&f->rows, 1);
    f->n = s->sized ? s->n : s->board && p->stated_n ? p->stated_n : f->rows.count;
    if (s->board && p->trust == DOUBTFUL && !algebraic)
        return source_fail(p->in, f->line,
                           "ambiguous: these pairs could be queens or blocked squares; write "
                           "[[row, column], ...] for queens");
    if (s->board && p->doubtful_text) return fail_doubtful(p);
    const bool loose_pair = p->trust == DOUBTFUL && !algebraic && f->rows.count == 1;
    if (loose_pair && !p->numbered_text && f->rows.at[0] + f->columns.at[0] <= 3 &&
        f->rows.at[0] != f->columns.at[0]) {
        const uint32_t second = f->columns.at[0]; /* "2 1" is a list for n = 2 */
        f->columns.at[0] = f->rows.at[--f->rows.count];
        f->n = 2;
        return push(p, &f->columns, second) && emit_numbered(p);
    }
    if (loose_pair && f->n == 1 && !p->figures && p->numbered_text == f->line &&
        f->rows.at[0] <= 1 && f->columns.at[0] <= 1) {
        f->rows.count = 0; /* "1: 1" is the first placement, of one queen */
        return emit_numbered(p);
    }
    if (s->board && f->n == f->rows.count && few && !s->sized && f->n != p->stated_n && f->n > 1)
        return source_fail(p->in, f->line,
                           "the file does not state the board's size; give it with -n");
    if (!s->board && p->trust != SURE && (few || (p->trust == DOUBTFUL && !each_row)))
        return source_fail(p->in, f->line,
                           "ambiguous: the squares that start here do not take each row of a board "
                           "once; put an empty line between placements, and # before other text");
    p->had_list = false;
    p->had_squares = true;
    if (!algebraic) return emit_numbered(p);
    for (uint32_t i = 0; i < f->rows.count; i++)
        f->rows.at[i] = f->rows.at[i] > f->n ? UINT32_MAX : f->n - f->rows.at[i];
    return emit_figure(p);
}

bool begin_figure(parser *p, shape next) {
    figure *f = &p->figure;
    if (p->shape == INSTANCE && !finish_instance(p)) return false;
    if (p->shape == GRID && !finish_grid(p)) return false;
    if ((p->shape == PAIRS || p->shape == SQUARES) && !finish_squares(p)) return false;
    if (p->shape == RULER && next != GRID && !emit_numbered(p)) return false;
    if (next != GRID) p->labels = p->blank_rows = 0;
    *f = (figure){
        .line = p->in->line, .rows = f->rows, .columns = f->columns, .blocked = f->blocked};
    f->rows.count = f->columns.count = f->blocked.count = 0;
    p->shape = next;
    p->trust = SURE;
    return true;
}

static bool emit_digits(parser *p, uint32_t value, uint32_t digits, uint64_t line) {
    p->run.count = 0;
    while (p->run.count < digits)
        if (!push(p, &p->run, 0)) return false;
    for (; digits; value /= 10) p->run.at[--digits] = value % 10;
    p->had_digits = true;
    return emit_list(p, SURE, line);
}

static bool fail_lone(parser *p, uint64_t line) {
    return source_fail(p->in, line,
                       "ambiguous: a number on its own must be the board's size, a count of the "
                       "placements, or the digits of at most 9 columns");
}

bool spells_columns(uint32_t value, uint32_t digits) {
    if (digits < 4 || digits > 9) return false;
    uint32_t seen = 0;
    for (uint32_t i = 0; i < digits; i++, value /= 10) seen |= 1U << value % 10;
    return seen >> digits <= 1 && (!(seen & 1) || seen + 1 == 1U << digits);
}

/* A number on its own is the digits of a placement, or must turn out to be a size or a count. */
bool take_lone(parser *p, uint32_t value, uint32_t digits) {
    if (!begin_figure(p, NOTHING)) return false;
    bool spelt = spells_columns(value, digits);
    bool counts = p->figures && value - p->figures <= 1 && !p->had_digits && digits > 1;
    if (!counts && (p->settings.sized ? digits == p->settings.n && digits <= 9 : spelt))
        return emit_digits(p, value, digits, p->in->line);
    size_t i = p->lone[0].line != 0;
    if (p->lone[i].line) return fail_lone(p, p->lone[0].line);
    p->lone[i].line = p->in->line;
    p->lone[i].value = value;
    p->lone[i].digits = digits;
    return true;
}

bool finish_file(parser *p) {
    if (p->outer[0])
        return source_fail(p->in, p->in->line - 1, "the file ends before the closing bracket '%c'",
                           p->outer[strlen(p->outer) - 1]);
    if (!begin_figure(p, NOTHING)) return false;
    const uint32_t digits = p->lone[0].digits;
    if (!p->figures && p->lone[0].line && !p->lone[1].line &&
        (p->lone[0].value <= 1 || (digits >= 4 && digits <= 9))) {
        uint64_t line = p->lone[0].line;
        p->lone[0].line = 0;
        if (!emit_digits(p, p->lone[0].value, digits, line)) return false;
    }
    if (!p->figures && p->only_queen.line && !p->settings.board &&
        (!p->settings.sized || p->settings.n == 1) &&
        !emit_digits(p, p->only_queen.column, 1, p->only_queen.line))
        return false;
    if (p->figures || p->settings.may_be_empty) explain(p, p->figures);
    for (size_t i = 0; i < 2; i++)
        if (p->lone[i].line) return fail_lone(p, p->lone[i].line);
    if (p->suspect.line && p->settings.sized && p->suspect.fields == p->settings.n)
        return source_fail(p->in, p->suspect.line,
                           "this line has a field for each row, but not every one is a number");
    if (p->settings.board && p->had_squares && p->doubtful_text) return fail_doubtful(p);
    if (p->figures || p->settings.may_be_empty) return true;
    return source_fail(
        p->in, p->numbered_text, "no %s found in it%s", p->settings.board ? "board" : "placement",
        p->numbered_text ? "; a number or two among words, as here, is taken for text" : "");
}
