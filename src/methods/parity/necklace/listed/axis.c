/* Lists the settings of an axis, and slides each colour to its slot. */
#include "methods/parity/necklace/listed/axis.h"

#include "methods/parity/joins/cost.h"

#include <assert.h>
#include <stdlib.h>

/* A rotation of one of the plan's necklaces. Those of a necklace are neighbours. */
typedef struct bead {
    uint16_t word;
    uint32_t before; /* the bead that rotates into this one */
    /* Its index in a product's list: as it is, and moved down a line. */
    uint32_t place[NQ_COLOURS], moved_place[NQ_COLOURS];
} bead;

typedef struct builder {
    const nq_axis_plan *plan;
    nq_axis *axis;
    bead *bead[2];
    uint32_t beads[2];
    bool odd;
} builder;

static uint32_t count_words(const nq_axis_plan *plan, uint32_t which) {
    uint32_t words = 0;
    for (uint32_t i = 0; i < plan->count[which]; i++) words += plan->necklace[which][i]->words;
    return words;
}

static void list_beads(const builder *b, uint32_t which) {
    bead *next = b->bead[which];
    for (uint32_t i = 0; i < b->plan->count[which]; i++) {
        const nq_necklace *necklace = b->plan->necklace[which][i];
        uint32_t first = (uint32_t)(next - b->bead[which]), word = necklace->word;
        for (uint32_t rotation = 0; rotation < necklace->words; rotation++) {
            *next++ = (bead){.word = (uint16_t)word,
                             .before = first + (rotation ? rotation : necklace->words) - 1};
            word = nq_word_rotate(word, b->plan->stratum->width[which]);
        }
    }
}

static uint32_t own_word(const builder *b, uint32_t colour, uint32_t which, uint32_t index) {
    uint32_t word = b->bead[which][index].word;
    return colour == NQ_BLACK ? word : word ^ ((1U << b->plan->stratum->width[which]) - 1);
}

/* Whether the colour has the word's first line, or has no queen that could slide. */
static bool is_stuck(const builder *b, uint32_t colour, uint32_t which, uint32_t index) {
    return nq_queens_of(b->plan->stratum, colour) == 0 || (own_word(b, colour, which, index) & 1);
}

/* Appends to a product's list the words of one kind that are stuck, or those that are not. */
static void append_words(const builder *b, uint32_t colour, uint32_t which, bool stuck,
                         nq_product *product) {
    for (uint32_t i = 0; i < b->beads[which]; i++) {
        if (is_stuck(b, colour, which, i) != stuck) continue;
        b->bead[which][i].place[colour] = product->count[which];
        product->word[which][product->count[which]++] = own_word(b, colour, which, i);
    }
}

/* A stuck word gives a slot with any partner, so a stuck pivot has all of the other kind too. */
static void append_partners(const builder *b, uint32_t colour, uint32_t which,
                            nq_product *product) {
    if (b->odd) append_words(b, colour, which, false, product);
    for (uint32_t i = 0; i < b->beads[which] && !b->odd; i++) {
        b->bead[which][i].moved_place[colour] = product->count[which];
        product->word[which][product->count[which]++] = own_word(b, colour, which, i) << 1;
    }
}

/* Returns the end of the words that it stored. */
static uint32_t *build_product(const builder *b, uint32_t colour, uint32_t index, uint32_t *words) {
    const uint32_t pivot = b->plan->pivot[colour], other = !pivot;
    nq_product *product = &b->axis->product[colour][index];
    *product = (nq_product){.first_slot = b->axis->slots[colour]};
    product->parity[b->odd ? NQ_SECOND : pivot] = NQ_ODD;
    product->word[pivot] = words;
    append_words(b, colour, pivot, index == 0, product);
    product->word[other] = words + product->count[pivot];
    append_words(b, colour, other, true, product);
    if (index == 0) append_partners(b, colour, other, product);

    uint32_t inner = b->plan->columns ? pivot : other, outer = !inner;
    product->step[inner] = 1;
    product->step[outer] =
        b->plan->columns ? nq_padded(product->count[inner]) : product->count[inner];
    product->slots = product->count[outer] * product->step[outer];
    b->axis->slots[colour] += product->slots;
    return product->word[other] + product->count[other];
}

/* An even board slides a line at a time: the word on the even lines rotates, and the sides swap.
 * An odd board keeps its parities only by sliding two lines, which rotates both words. */
static uint32_t slide(const builder *b, uint32_t colour, uint32_t i, uint32_t j, uint32_t side) {
    uint32_t at[2] = {i, j}, which = side;
    while (!is_stuck(b, colour, which, at[which])) {
        if (!b->odd) {
            at[which] = b->bead[which][at[which]].before;
        } else if (which == NQ_SECOND) {
            at[NQ_FIRST] = b->bead[NQ_FIRST][at[NQ_FIRST]].before;
            at[NQ_SECOND] = b->bead[NQ_SECOND][at[NQ_SECOND]].before;
        }
        which = !which;
    }
    const uint32_t pivot = b->plan->pivot[colour], other = !pivot;
    const nq_product *product = &b->axis->product[colour][!is_stuck(b, colour, pivot, at[pivot])];
    const bead *partner = &b->bead[other][at[other]];
    bool moved = !b->odd && which == pivot;
    uint32_t slot = product->first_slot +
                    b->bead[pivot][at[pivot]].place[colour] * product->step[pivot] +
                    (moved ? partner->moved_place : partner->place)[colour] * product->step[other];
    assert(slot < b->axis->slots[colour]);
    return slot;
}

/* Adds the settings of two necklaces, whose beads start at i and j. */
static void add_settings(const builder *b, const nq_necklace *first, uint32_t i,
                         const nq_necklace *second, uint32_t j) {
    nq_axis *axis = b->axis;
    for (uint32_t x = i; x < i + first->words; x++)
        for (uint32_t y = j; y < j + second->words; y++)
            for (uint32_t side = 0; side < (b->odd ? 1U : 2U); side++)
                axis->setting[axis->settings++] = (nq_setting){
                    .necklace = {first, second},
                    .side = (uint16_t)side,
                    .lines = nq_set_lines(b->bead[NQ_FIRST][x].word, side) |
                             nq_set_lines(b->bead[NQ_SECOND][y].word, !side),
                    .slot = {slide(b, NQ_BLACK, x, y, side), slide(b, NQ_WHITE, x, y, side)},
                };
}

static uint32_t widest_spread(const builder *b, uint32_t colour) {
    const nq_axis *axis = b->axis;
    const uint32_t n = b->plan->stratum->n,
                   flip = colour == NQ_WHITE ? (uint32_t)nq_low_bits(n) : 0;
    uint32_t widest = 0;
    if (!nq_spread_matters(nq_popcount(axis->setting->lines ^ flip), n)) return NQ_ANY_SPREAD;
    for (uint32_t i = 0; i < axis->settings; i++)
        widest = nq_max(widest, nq_spread_of(axis->setting[i].lines ^ flip));
    return widest;
}

static void build(const builder *b) {
    nq_axis *axis = b->axis;
    const nq_axis_plan *plan = b->plan;
    list_beads(b, NQ_FIRST);
    list_beads(b, NQ_SECOND);
    uint32_t *words = axis->words.data;
    for (uint32_t colour = 0; colour < NQ_COLOURS; colour++) {
        axis->slots[colour] = 0;
        for (uint32_t i = 0; i < NQ_PRODUCTS; i++) words = build_product(b, colour, i, words);
    }
    axis->settings = 0;
    for (uint32_t x = 0, i = 0; x < plan->count[NQ_FIRST];
         i += plan->necklace[NQ_FIRST][x++]->words)
        for (uint32_t y = 0, j = 0; y < plan->count[NQ_SECOND];
             j += plan->necklace[NQ_SECOND][y++]->words)
            add_settings(b, plan->necklace[NQ_FIRST][x], i, plan->necklace[NQ_SECOND][y], j);
    for (uint32_t colour = 0; colour < NQ_COLOURS; colour++)
        axis->widest[colour] = widest_spread(b, colour);
}

nq_status nq_axis_build(nq_axis *axis, const nq_axis_plan *plan) {
    builder b = {.plan = plan,
                 .axis = axis,
                 .beads = {count_words(plan, NQ_FIRST), count_words(plan, NQ_SECOND)},
                 .odd = plan->stratum->n % 2};
    assert(b.beads[NQ_FIRST] && b.beads[NQ_SECOND]);
    const size_t beads = (size_t)b.beads[NQ_FIRST] + b.beads[NQ_SECOND];
    const size_t settings = (size_t)b.beads[NQ_FIRST] * b.beads[NQ_SECOND] * (b.odd ? 1 : 2);
    axis->setting = nq_buffer_reserve(&axis->setting_buffer, settings, sizeof *axis->setting, 0);
    if (!axis->setting ||
        !nq_buffer_reserve(&axis->words, 3 * beads * NQ_COLOURS, sizeof(uint32_t), 0))
        return NQ_NO_MEMORY;
    b.bead[NQ_FIRST] = calloc(beads + 1, sizeof(bead));
    if (!b.bead[NQ_FIRST]) return NQ_NO_MEMORY;
    b.bead[NQ_SECOND] = b.bead[NQ_FIRST] + b.beads[NQ_FIRST];
    build(&b);
    free(b.bead[NQ_FIRST]);
    return NQ_OK;
}

void nq_axis_free(nq_axis *axis) {
    nq_buffer_free(&axis->words);
    nq_buffer_free(&axis->setting_buffer);
}
