/* Ranks the necklaces, weighs them, and numbers the units. Frozen: see scheme.h. */
#include "methods/parity/necklace/scheme.h"

#include <assert.h>
#include <stdlib.h>

/* A listed join needs many cells at once. A walk takes them one by one, and then short ranges keep
 * a unit within minutes. */
static uint32_t range_size(uint32_t n) { return n <= 26 ? NQ_MAX_NECKLACE_RANGE : 1; }

static uint16_t least_rotation(uint32_t word, uint32_t width) {
    uint32_t least = word;
    for (uint32_t i = 1; i < width; i++) {
        word = nq_word_rotate(word, width);
        least = nq_min(least, word);
    }
    return (uint16_t)least;
}

static nq_necklace necklace_of(uint32_t word, uint32_t width, bool twin) {
    const uint32_t all = (1U << width) - 1, reverse = nq_set_reverse(word, width);
    nq_necklace necklace = {
        .word = (uint16_t)word,
        .mirror = least_rotation(reverse, width),
        .opposite = {least_rotation(word ^ all, width), least_rotation(reverse ^ all, width)},
        .words = 1,
    };
    for (uint32_t next = nq_word_rotate(word, width); next != word; necklace.words++)
        next = nq_word_rotate(next, width);

    necklace.rank = nq_min(necklace.word, necklace.mirror);
    if (twin)
        necklace.rank = nq_min(necklace.rank, nq_min(necklace.opposite[0], necklace.opposite[1]));
    /* Ranked first, a necklace that is its own mirror image is seldom A, so the mirror can nearly
     * always halve the work on the rows. */
    if (necklace.word != necklace.mirror) necklace.rank |= 1U << NQ_MAX_WIDTH;
    return necklace;
}

static int by_rank(const void *first, const void *second) {
    const nq_necklace *a = first, *b = second;
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    return (a->word > b->word) - (a->word < b->word);
}

static nq_status list_necklaces(nq_necklace_stratum *stratum, uint32_t which, uint32_t lines) {
    uint32_t width = stratum->width[which], count = 0;
    /* Room for one per word is generous, but pages that are never touched cost nothing. */
    nq_necklace *list = stratum->necklace[which] = malloc(nq_binomial(width, lines) * sizeof *list);
    if (!list) return NQ_NO_MEMORY;
    for (uint32_t word = 0; word < 1U << width; word++)
        if (nq_popcount(word) == lines && word == least_rotation(word, width))
            list[count++] = necklace_of(word, width, stratum->twin);
    qsort(list, count, sizeof *list, by_rank);
    stratum->count[which] = count;
    return NQ_OK;
}

static uint32_t pair_of(uint32_t a, uint32_t a2) { return a << NQ_MAX_WIDTH | a2; }

/* Turning the board upside down reverses both row words. In a twin stratum, swapping the colours
 * complements both. The least pair of necklaces stands for all its images. */
uint32_t nq_row_weight(const nq_necklace_stratum *stratum, const nq_necklace *a,
                       const nq_necklace *a2, uint32_t side) {
    const uint32_t images[] = {pair_of(a->word, a2->word), pair_of(a->mirror, a2->mirror),
                               pair_of(a->opposite[0], a2->opposite[0]),
                               pair_of(a->opposite[1], a2->opposite[1])};
    const uint32_t symmetries = stratum->twin ? 4 : 2;
    uint32_t leave_alone = 1;
    for (uint32_t i = 1; i < symmetries; i++) {
        if (images[i] < images[0]) return 0;
        if (images[i] == images[0]) leave_alone++;
    }
    uint32_t weight = symmetries / leave_alone;
    /* On an even board that turn also changes the side, so one side can stand for both. */
    if (stratum->n % 2 == 0 && images[1] == images[0]) weight *= side == 0 ? 2 : 0;
    /* A twin stratum meets each placement twice as often, as either colour can be called black. */
    return stratum->twin ? weight / 2 : weight;
}

/* Even n. Renaming the words, and transposing the board, can bring any of the four to the place of
 * A, so A takes the top rank and stands for 4. Words that tie with it share that weight; of three,
 * the order in which A2 is the odd one out takes it all. */
static uint32_t tie_weight(bool a2_ties, bool b_ties, bool b2_ties) {
    uint32_t on_top = 1U + a2_ties + b_ties + b2_ties;
    if (on_top == 3) return a2_ties ? 0 : 4;
    return 4 / on_top;
}

/* A mirror reverses both column words, and again the lesser pair stands for both. */
uint32_t nq_column_weight(const nq_necklace_stratum *stratum, const nq_necklace *a, bool a2_ties,
                          const nq_necklace *b, const nq_necklace *b2, uint32_t side) {
    assert(b->rank <= a->rank);
    if (!nq_columns_have_weight(b, b2)) return 0;
    bool symmetric = b->word == b->mirror && b2->word == b2->mirror, b_ties = b->rank == a->rank;
    /* Odd n: transposing swaps A with B. */
    if (stratum->n % 2) return (symmetric ? 1U : 2U) * (b_ties ? 1U : 2U);
    /* Even n: the mirror's factor of 2 cancels against each placement being met twice, once with
     * the first and second words swapped. */
    assert(b2->rank <= a->rank);
    return symmetric && side == 1 ? 0 : tie_weight(a2_ties, b_ties, b2->rank == a->rank);
}

/* How many necklaces, from the first, can go with A. */
static uint32_t limit_of(const nq_necklace_stratum *stratum, const nq_necklace *a, uint32_t which) {
    if (which == NQ_SECOND && stratum->n % 2) return stratum->count[which];
    uint32_t limit = 0;
    while (limit < stratum->count[which] && stratum->necklace[which][limit].rank <= a->rank)
        limit++;
    return limit;
}

/* Counts the necklaces of A2 that have weight with A. `found` gets the one at `index`, if any. */
static uint32_t scan_a2(const nq_necklace_stratum *stratum, const nq_necklace *a, uint32_t index,
                        const nq_necklace **found) {
    const nq_necklace *list = stratum->necklace[NQ_SECOND];
    uint32_t count = 0;
    for (uint32_t i = 0, limit = limit_of(stratum, a, NQ_SECOND); i < limit; i++)
        if (nq_row_weight(stratum, a, &list[i], 0) && count++ == index) *found = &list[i];
    return count;
}

/* Counts the ranges of B that go with A, and puts the one at `index`, if any, in the unit. */
static uint32_t scan_b(const nq_necklace_stratum *stratum, const nq_necklace *a, uint32_t index,
                       nq_necklace_unit *unit) {
    const nq_necklace *list = stratum->necklace[NQ_FIRST];
    uint32_t count = 0;
    for (uint32_t i = 0, limit = limit_of(stratum, a, NQ_FIRST); i < limit; i++)
        if (list[i].word <= list[i].mirror && count++ / stratum->range == index)
            unit->b[unit->b_count++] = &list[i];
    return nq_divide_up(count, stratum->range);
}

static nq_status number_units(nq_necklaces *scheme, nq_necklace_stratum *stratum) {
    const uint32_t count = stratum->count[NQ_FIRST];
    stratum->first_unit = malloc((count + 1) * sizeof *stratum->first_unit);
    if (!stratum->first_unit) return NQ_NO_MEMORY;
    for (uint32_t i = 0; i < count; i++) {
        const nq_necklace *a = &stratum->necklace[NQ_FIRST][i];
        nq_necklace_unit unused = {.b_count = 0};
        stratum->first_unit[i] = scheme->units;
        scheme->units += (uint64_t)scan_b(stratum, a, UINT32_MAX, &unused) *
                         scan_a2(stratum, a, UINT32_MAX, &unused.a2);
    }
    stratum->first_unit[count] = scheme->units;
    return NQ_OK;
}

nq_status nq_necklaces_init(nq_necklaces *scheme, uint32_t n) {
    assert(n <= NQ_MAX_COUNT_SIZE);
    const uint32_t odd = n % 2, width = nq_width(n, NQ_EVEN);
    nq_status status = NQ_OK;
    *scheme = (nq_necklaces){.strata = 0};
    /* On an even board "black" is whichever colour has more queens. */
    for (uint32_t k = odd ? 1 : (width + 1) / 2; k <= width && status == NQ_OK; k++) {
        nq_necklace_stratum *stratum = &scheme->stratum[scheme->strata++];
        *stratum = (nq_necklace_stratum){
            .n = n, .k = k, .twin = 4 * k == n, .width = {width, n / 2}, .range = range_size(n)};
        status = list_necklaces(stratum, NQ_FIRST, k);
        if (status == NQ_OK) status = list_necklaces(stratum, NQ_SECOND, k - odd);
        if (status == NQ_OK) status = number_units(scheme, stratum);
    }
    return status;
}

void nq_necklaces_free(nq_necklaces *scheme) {
    for (uint32_t i = 0; i < scheme->strata; i++) {
        free(scheme->stratum[i].necklace[NQ_FIRST]);
        free(scheme->stratum[i].necklace[NQ_SECOND]);
        free(scheme->stratum[i].first_unit);
    }
}

nq_necklace_unit nq_necklaces_unit(const nq_necklaces *scheme, uint64_t number) {
    assert(number < scheme->units);
    const nq_necklace_stratum *stratum = scheme->stratum;
    while (number >= stratum->first_unit[stratum->count[NQ_FIRST]]) stratum++;
    uint32_t i = 0;
    while (number >= stratum->first_unit[i + 1]) i++;

    nq_necklace_unit unit = {.stratum = stratum, .a = &stratum->necklace[NQ_FIRST][i]};
    uint32_t within = (uint32_t)(number - stratum->first_unit[i]);
    uint32_t family = nq_max(1, scan_a2(stratum, unit.a, UINT32_MAX, &unit.a2));
    scan_a2(stratum, unit.a, within % family, &unit.a2);
    scan_b(stratum, unit.a, within / family, &unit);
    unit.b2_count = limit_of(stratum, unit.a, NQ_SECOND);
    unit.family_first = number - within % family;
    unit.family_end = unit.family_first + family;
    return unit;
}
