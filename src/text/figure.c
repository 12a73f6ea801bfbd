/* Collects a figure, and hands it over. */
#include "text/parser.h"

#include "base/number.h"

#include <stdlib.h>

bool fail_memory(parser *p) {
    p->in->out_of_memory |= !p->in->failed;
    return source_fail(p->in, p->line.number, "out of memory");
}

bool fail_at_cursor(parser *p, const char *expected) {
    if (!*p->at)
        return source_fail(p->in, p->line.number, "expected %s, but found nothing more", expected);
    return source_fail(p->in, p->line.number, "expected %s, but found '%.24s'", expected, p->at);
}

bool push(parser *p, numbers *list, uint32_t value) {
    if (list->count == list->room) {
        /* A board of givens has few queens; it may block every square. */
        uint32_t most = p->settings.board && list != &p->figure.blocked ? 1000000 : NQ_MAX_SIZE;
        if (list->count >= most)
            return source_fail(p->in, p->line.number, "too large: more than %lu squares are listed",
                               (unsigned long)most);
        uint32_t room = list->room > most / 2 ? most : 2 * list->room + 64;
        uint32_t *larger = realloc(list->at, room * sizeof *larger);
        if (!larger) return fail_memory(p);
        list->at = larger;
        list->room = room;
    }
    list->at[list->count++] = value;
    source_was_useful(p->in);
    return true;
}

void begin_figure(parser *p) {
    figure *f = &p->figure;
    f->line = p->line.number;
    f->n = f->rows.count = f->columns.count = f->blocked.count = 0;
    p->grid = (grid){0};
}

bool emit_figure(parser *p) {
    if (p->in->failed) return false;
    if (p->settings.board && p->figures)
        return source_fail(p->in, p->figure.line,
                           "a second board, or a row too many; --board takes one square board");
    p->figures++;
    p->figure.base = !p->settings.zero_based;
    if (!p->settings.sized) p->settings.n = p->figure.n;
    p->settings.sized = true;
    source_was_useful(p->in);
    return p->settings.found(p->settings.context, &p->figure);
}

static uint32_t zeros_in(const numbers *list) {
    uint32_t zeros = 0;
    for (uint32_t i = 0; i < list->count; i++) zeros += list->at[i] == 0;
    return zeros;
}

bool emit_numbered(parser *p) {
    figure *f = &p->figure;
    if (p->settings.board && !f->rows.count && zeros_in(&f->columns) > 1)
        return source_fail(
            p->in, f->line,
            "ambiguous: 0 is the first column, not an empty row; draw a partial board as a grid");
    if (!p->figures && (zeros_in(&f->columns) || zeros_in(&f->rows))) p->settings.zero_based = true;
    uint32_t base = !p->settings.zero_based;
    for (uint32_t i = 0; i < f->columns.count; i++) f->columns.at[i] -= base;
    for (uint32_t i = 0; i < f->rows.count; i++) f->rows.at[i] -= base;
    f->n = f->rows.count && p->settings.sized ? p->settings.n : f->columns.count;
    return emit_figure(p);
}

/* A number too large for any board becomes one that is still too large. */
bool scan_whole(const char **text, uint32_t *value) {
    const uint32_t huge = 4000000000U;
    const char *first = *text;
    uint64_t number = 0;
    *value = nq_scan_number(text, huge, &number) ? (uint32_t)number : huge;
    if (*text == first) *value = 0;
    return *text != first;
}
