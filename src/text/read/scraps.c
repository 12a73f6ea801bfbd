/* Hands on whole placements, and remembers what may be left of a broken one: a scrap for each form,
 * the latest labels, and two numbers that stood alone. */
#include "text/read/forms.h"

#include "base/number.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define ADVICE "mend it, or put '# ' before it if it is text"

bool numbers_grow(reader *r, numbers *list) {
    if (list->count == NQ_MAX_SIZE) {
        refuse_line(r, &r->here, "is too large: it lists more than %u squares", NQ_MAX_SIZE);
        return false;
    }
    const uint32_t room = nq_min(NQ_MAX_SIZE, 2 * list->room + 64);
    uint32_t *larger = realloc(list->at, room * sizeof *larger);
    if (!larger) return source_out_of_memory(r->in);
    list->at = larger;
    list->room = room;
    return true;
}

bool test_and_set(reader *r, numbers *bits, uint32_t index) {
    const uint32_t word = index / 32, bit = 1U << index % 32;
    while (bits->count <= word && !r->in->failed) numbers_push(r, bits, 0);
    if (r->in->failed) return false;
    const bool was_set = bits->at[word] & bit;
    bits->at[word] |= bit;
    return was_set;
}

bool takes_each_once(reader *r, const uint32_t *values, uint32_t count) {
    r->seen.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        /* From 1, the last stands where the first does from 0. */
        if (values[i] > count || test_and_set(r, &r->seen, values[i] % count)) return false;
    }
    return true;
}

/* A range may start with the one queen of n = 1. Any later is more likely to be a scrap. */
bool is_large_enough(const reader *r, uint32_t size, uint32_t least) {
    const reader_settings *s = &r->settings;
    if (size >= least) return true;
    return s->sized && size >= s->n && size <= s->last_n && (size > 1 || !r->found.figures);
}

void extend_label(reader *r, const char *text, const char *end) {
    if (r->has_data) return;
    char *label = r->here.label;
    size_t length = strlen(label);
    for (; text < end && length < LABEL_BYTES - 1; text++) {
        if (is_letter(*text) || is_one_of(*text, SIGNS))
            label[length++] = *text;
        else if (is_digit(*text) && (!length || label[length - 1] != '0'))
            label[length++] = '0';
    }
    label[length] = '\0';
}

void begin_data(reader *r, const group *g, const char *at) {
    extend_label(r, g->text, at);
    r->has_data = true;
}

void refuse_line(reader *r, const place *where, const char *cause, ...) {
    char text[SOURCE_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, cause);
    (void)vsnprintf(text, sizeof text, cause, arguments);
    va_end(arguments);
    if (!r->stopped) source_fail(r->in, where->line, "'%s' %s", where->quote, text);
}

/* Refuses the first scrap in any of these forms. */
static void refuse_scraps(reader *r, unsigned forms) {
    const scrap *first = NULL;
    for (uint32_t form = 0; form < FORMS; form++) {
        const scrap *s = &r->found.scraps[form];
        if (!(forms >> form & 1) || !s->place.line) continue;
        if (!first || s->place.line < first->place.line) first = s;
    }
    if (first) refuse_line(r, &first->place, "%s; " ADVICE, first->cause);
}

void note_scrap(reader *r, unsigned forms, const place *where, const char *cause) {
    for (uint32_t form = 0; form < FORMS; form++) {
        scrap *s = &r->found.scraps[form];
        if (!(forms >> form & 1) || s->place.line) continue;
        s->place = *where;
        (void)snprintf(s->cause, sizeof s->cause, "%s", cause);
    }
    refuse_scraps(r, r->found.forms);
}

void note_text(reader *r, const place *where, uint32_t lines) {
    r->found.text_lines += lines;
    if (!r->found.first_text.line) r->found.first_text = *where;
    if (r->settings.strict)
        note_scrap(r, EVERY_FORM, where, "is not part of a placement, which --strict refuses");
}

/* A label that ends in a sign need only begin the text. Any other must be all of it, but for
 * numbers. */
static bool has_label(const char *text, const char *label) {
    const size_t length = strlen(label);
    if (strncmp(text, label, length) != 0) return false;
    return is_one_of(label[length - 1], SIGNS) || !*past(text + length, "0");
}

static const place *latest(const labels *known, uint64_t age) {
    if (age >= known->count || age >= LABELS) return NULL;
    return &known->ring[(known->count - 1 - age) % LABELS];
}

/* False if it is known already, or there is no label. */
static bool remember(labels *known, const place *where) {
    if (!where->label[0] || strcmp(where->label, "0") == 0) return false;
    for (uint64_t age = 0; latest(known, age); age++)
        if (strcmp(latest(known, age)->label, where->label) == 0) return false;
    known->ring[known->count++ % LABELS] = *where;
    return true;
}

static void compare_labels(reader *r, const place *text, const place *placement) {
    if (!has_label(text->label, placement->label)) return;
    refuse_line(r, text,
                "begins as the placement at line %" PRIu64 " does, but holds none; " ADVICE,
                placement->line);
}

void note_text_label(reader *r, const place *where) {
    const labels *others = &r->found.of_placements;
    if (!remember(&r->found.of_text, where)) return;
    for (uint64_t age = 0; latest(others, age); age++)
        compare_labels(r, where, latest(others, age));
}

void note_placement_label(reader *r, const place *where) {
    const labels *others = &r->found.of_text;
    if (!remember(&r->found.of_placements, where)) return;
    for (uint64_t age = 0; latest(others, age); age++)
        compare_labels(r, latest(others, age), where);
}

/* It is no size and no count. If any such number could be a column, the least could. */
static void doubt_number(findings *f, const lone_number *number) {
    if (number->place.line && (!f->least.place.line || number->value < f->least.value))
        f->least = *number;
}

void note_lone_number(reader *r, uint32_t value) {
    findings *f = &r->found;
    const lone_number number = {r->here, value};
    const bool replaces = !f->held.place.line || value < f->held.value;
    doubt_number(f, replaces ? &f->held : &number);
    if (replaces) f->held = number;
}

void note_bare(reader *r, uint32_t size) {
    r->found.bare++;
    r->found.largest_bare = nq_max(r->found.largest_bare, size);
}

/* The number that is held is text if it is `excused`. */
static void settle_lone_numbers(reader *r, bool excused) {
    findings *f = &r->found;
    if (!excused) doubt_number(f, &f->held);
    f->held.place.line = 0;
    if (!f->least.place.line) return;
    if ((f->forms & FORM_DIGITS) || (f->bare && f->least.value <= f->largest_bare))
        refuse_line(r, &f->least.place,
                    "is a number on its own, which could be a broken placement; " ADVICE);
}

static bool holds_zero(const numbers *list) {
    uint32_t zeros = 0;
    for (uint32_t i = 0; i < list->count; i++) zeros += list->at[i] == 0;
    return zeros > 0;
}

static void subtract(numbers list, uint32_t base) {
    for (uint32_t i = 0; i < list.count; i++) list.at[i] -= base;
}

void count_from_zero(reader *r, figure *f) {
    const bool has_zero = holds_zero(&f->rows) || holds_zero(&f->columns);
    if (!r->found.has_base) r->found.base = !r->settings.zero_based && !has_zero;
    if (!r->found.has_base) r->found.has_base = takes_each_once(r, f->columns.at, f->columns.count);
    f->late_zero = has_zero && r->found.base;
    subtract(f->rows, r->found.base);
    subtract(f->columns, r->found.base);
}

void deliver(reader *r, unsigned forms, const place *where, figure *f) {
    findings *found = &r->found;
    if (forms & ~found->forms) refuse_scraps(r, forms);
    found->forms |= forms;
    note_placement_label(r, where);
    settle_lone_numbers(r, !found->figures && found->held.value == f->n);
    if (r->settings.board && found->figures)
        refuse_line(r, where, "starts a second board; --board takes a file with one");
    if (r->in->failed || r->stopped) return;
    if (!r->settings.sized && !r->n) r->n = f->n;
    f->line = where->line;
    f->quote = where->quote;
    f->base = found->base;
    found->figures++;
    source_found_data(r->in);
    r->stopped = !r->settings.found(r->settings.context, f);
}

void end_findings(reader *r) {
    const findings *f = &r->found;
    if (f->figures) {
        settle_lone_numbers(r, f->held.value == f->figures || f->held.value == f->bare);
        return;
    }
    refuse_scraps(r, EVERY_FORM);
    if (r->settings.may_be_empty) return;
    const char *wanted = r->settings.board ? "board" : "placement";
    if (f->first_text.line)
        refuse_line(r, &f->first_text,
                    "is text, and no %s follows it; write a grid, or a list such as 2 4 1 3",
                    wanted);
    source_fail(r->in, 0, "no %s was found", wanted);
}
