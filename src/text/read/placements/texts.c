/* A hash table from each clue to the lines that left it. */
#include "text/read/placements/texts.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

void texts_free(texts *t) { free(t->table); }

void texts_count_line(texts *t, uint64_t line) {
    if (!t->lines++) t->first_line = line;
}

static bool is_in_use(const clue_entry *s) { return s->placement || s->first_text; }

/* The clue's entry, or the unused one where it would go. */
static clue_entry *entry_for(const texts *t, clue c) {
    assert(t->used < t->capacity);
    for (size_t i = (size_t)c;; i++) {
        clue_entry *s = &t->table[i & (t->capacity - 1)];
        if (!is_in_use(s) || s->clue == c) return s;
    }
}

static bool grow(texts *t) {
    texts larger = {.capacity = t->capacity ? 2 * t->capacity : 64};
    larger.table = calloc(larger.capacity, sizeof *larger.table);
    if (!larger.table) return source_out_of_memory(t->in);
    for (size_t i = 0; i < t->capacity; i++)
        if (is_in_use(&t->table[i])) *entry_for(&larger, t->table[i].clue) = t->table[i];
    free(t->table);
    t->table = larger.table;
    t->capacity = larger.capacity;
    return true;
}

/* NULL if memory ran out. The caller puts a line in it. */
static clue_entry *claim_entry(texts *t, clue c) {
    if (2 * t->used >= t->capacity && !grow(t)) return NULL;
    clue_entry *s = entry_for(t, c);
    t->used += !is_in_use(s);
    s->clue = c;
    return s;
}

static bool refuse(texts *t, uint64_t text, uint64_t placement) {
    return source_fail(t->in, text,
                       "this looks like the placement in line %" PRIu64
                       ", but is not a whole one; mend it, or put # before it if it is text",
                       placement);
}

static bool add_text_clue(texts *t, clue c, uint64_t line, uint32_t size) {
    assert(line != NO_LINE);
    clue_entry *s = claim_entry(t, c);
    if (!s) return false;
    if (s->placement) return refuse(t, line, s->placement);
    s->size = !s->first_text || s->size == size ? size : 0;
    if (!s->first_text) s->first_text = line;
    s->last_text = line;
    return true;
}

bool texts_add_clue(texts *t, clue c, uint64_t line) { return add_text_clue(t, c, line, 0); }

/* No data followed the heading, so it may be a placement that has lost all of its own. */
static bool give_up_heading(texts *t) {
    const uint64_t line = t->heading_line;
    t->heading_line = NO_LINE;
    return !line || texts_add_clue(t, t->heading, line);
}

bool texts_add_text(texts *t, const text_piece *text, uint64_t line) {
    const uint32_t size = t->had_placement ? 0 : text->size;
    for (uint32_t i = 0; i < text->clue_count; i++)
        if (!add_text_clue(t, text->clues[i], line, size)) return false;
    if (text->fields && !texts_add_clue(t, clue_of_fields(text->fields), line)) return false;
    if (!text->heading) return true;
    if (!give_up_heading(t)) return false;
    t->heading = text->heading;
    t->heading_line = line;
    return true;
}

static bool add_placement_clue(texts *t, clue c, uint64_t line, uint64_t own_text) {
    assert(line != NO_LINE);
    clue_entry *s = claim_entry(t, c);
    if (!s) return false;
    if (s->placement) return true;
    s->placement = line;
    const uint64_t text = s->first_text == own_text ? s->last_text : s->first_text;
    if (text == NO_LINE || text == own_text) return true;
    const bool could_be_cut = t->last.starts >> START_ONE_NUMBER & 1;
    const bool second_size = t->size_claimed.size && t->size_claimed.size != s->size;
    if (!s->size || could_be_cut || second_size) return refuse(t, text, line);
    t->size_claimed = *s;
    return true;
}

bool texts_add_placement_clue(texts *t, clue c, uint64_t line) {
    return add_placement_clue(t, c, line, NO_LINE);
}

bool texts_add_placement(texts *t, opening begins, uint64_t line, uint64_t own_text) {
    const bool same = t->had_placement && begins.label == t->last.label &&
                      begins.starts == t->last.starts && begins.closer == t->last.closer;
    if (begins.label == NO_LABEL) t->heading_line = NO_LINE;
    if (t->heading_line && !give_up_heading(t)) return false;
    if (same) return true;
    t->had_placement = true;
    t->last = begins;
    for (start next = START_ANYTHING; next < STARTS; next++) {
        const bool possible = next == START_ANYTHING || (begins.starts >> next & 1);
        if (possible && !add_placement_clue(t, clue_of_label(begins.label, next), line, own_text))
            return false;
    }
    return !begins.closer || add_placement_clue(t, clue_of_bracket(begins.closer), line, own_text);
}

bool texts_add_figure(texts *t, uint32_t n, uint64_t line) {
    if (n != t->last_fields && !(texts_add_placement_clue(t, clue_of_fields(n), line) &&
                                 texts_add_placement_clue(t, clue_of_scraps(), line)))
        return false;
    t->last_fields = n;
    const clue_entry claimed = t->size_claimed;
    t->size_claimed.size = 0;
    return !claimed.size || claimed.size == n || refuse(t, claimed.first_text, claimed.placement);
}

bool texts_end(texts *t) { return give_up_heading(t); }

bool texts_knows(const texts *t, clue c) { return t->capacity && entry_for(t, c)->placement; }
