/* Ranks the necklaces, and weighs them. Frozen: see necklaces.h. */
#include "methods/parity/necklace/necklaces.h"

#include <assert.h>
#include <stdlib.h>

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

/* Flipping the board upside down reverses both row words. In a twin stratum, swapping the colours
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
    /* On an even board that flip also changes the side, so one side can stand for both. */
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

static bool is_at_most_mirror(const nq_necklace *first, const nq_necklace *second) {
    return first->word != first->mirror ? first->word < first->mirror
                                        : second->word <= second->mirror;
}

/* A mirror reverses both column words, and again the lesser pair stands for both. The fixed word
 * decides first, so that half of its necklaces need no units. */
uint32_t nq_column_weight(const nq_necklace_stratum *stratum, const nq_necklace *a, bool a2_ties,
                          const nq_necklace *b, const nq_necklace *b2, uint32_t side) {
    assert(b->rank <= a->rank);
    if (!(stratum->fixed == NQ_FIRST ? is_at_most_mirror(b, b2) : is_at_most_mirror(b2, b)))
        return 0;
    bool symmetric = b->word == b->mirror && b2->word == b2->mirror, b_ties = b->rank == a->rank;
    /* Odd n: transposing swaps A with B. */
    if (stratum->n % 2) return (symmetric ? 1U : 2U) * (b_ties ? 1U : 2U);
    /* Even n: the mirror's factor of 2 cancels against each placement being met twice, once with
     * the first and second words swapped. */
    assert(b2->rank <= a->rank);
    return symmetric && side == 1 ? 0 : tie_weight(a2_ties, b_ties, b2->rank == a->rank);
}

uint32_t nq_necklaces_with(const nq_necklace_stratum *stratum, const nq_necklace *a,
                           uint32_t which) {
    if (which == NQ_SECOND && stratum->n % 2) return stratum->count[which];
    uint32_t limit = 0;
    while (limit < stratum->count[which] && stratum->necklace[which][limit].rank <= a->rank)
        limit++;
    return limit;
}

static nq_status number_units(nq_necklaces *scheme, nq_necklace_stratum *stratum,
                              nq_units_fn *units_with) {
    const uint32_t count = stratum->count[NQ_FIRST];
    stratum->first_unit = malloc((count + 1) * sizeof *stratum->first_unit);
    if (!stratum->first_unit) return NQ_NO_MEMORY;
    for (uint32_t i = 0; i < count; i++) {
        stratum->first_unit[i] = scheme->units;
        scheme->units += units_with(stratum, &stratum->necklace[NQ_FIRST][i]);
    }
    stratum->first_unit[count] = scheme->units;
    return NQ_OK;
}

nq_status nq_necklaces_init(nq_necklaces *scheme, uint32_t n, bool white_may_lead,
                            nq_units_fn *units_with) {
    assert(n <= NQ_MAX_COUNT_SIZE);
    const uint32_t odd = n % 2, width = nq_width(n, NQ_EVEN);
    nq_status status = NQ_OK;
    *scheme = (nq_necklaces){.strata = 0};
    /* On an even board "black" is whichever colour has more queens. */
    for (uint32_t k = odd ? 1 : (width + 1) / 2; k <= width && status == NQ_OK; k++) {
        nq_necklace_stratum *stratum = &scheme->stratum[scheme->strata++];
        *stratum =
            (nq_necklace_stratum){.n = n, .k = k, .twin = 4 * k == n, .width = {width, n / 2}};
        if (white_may_lead && nq_queens_of(stratum, NQ_WHITE) > nq_queens_of(stratum, NQ_BLACK))
            stratum->fixed = NQ_SECOND;
        status = list_necklaces(stratum, NQ_FIRST, k);
        if (status == NQ_OK) status = list_necklaces(stratum, NQ_SECOND, k - odd);
        if (status == NQ_OK) status = number_units(scheme, stratum, units_with);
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

uint64_t nq_necklaces_locate(const nq_necklaces *scheme, uint64_t unit,
                             const nq_necklace_stratum **stratum, const nq_necklace **a) {
    assert(unit < scheme->units);
    const nq_necklace_stratum *s = scheme->stratum;
    while (unit >= s->first_unit[s->count[NQ_FIRST]]) s++;
    uint32_t i = 0;
    while (unit >= s->first_unit[i + 1]) i++;
    *stratum = s;
    *a = &s->necklace[NQ_FIRST][i];
    return unit - s->first_unit[i];
}
