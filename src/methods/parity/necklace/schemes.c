/* Numbers the units, and weighs each for the self-check. */
#include "methods/parity/necklace/schemes.h"

/* ---- necklace-1 ---- */

/* A listed join needs many cells at once. A walk takes them one by one, and then short ranges keep
 * a unit within minutes. */
static uint32_t range_size(uint32_t n) { return n <= 26 ? NQ_MAX_NECKLACE_RANGE : 1; }

/* Counts the necklaces of A2 that have weight with A. `found` gets the one at `index`, if any. */
static uint32_t scan_a2(const nq_necklace_stratum *stratum, const nq_necklace *a, uint32_t index,
                        const nq_necklace **found) {
    const nq_necklace *list = stratum->necklace[NQ_SECOND];
    uint32_t count = 0;
    for (uint32_t i = 0, limit = nq_necklaces_with(stratum, a, NQ_SECOND); i < limit; i++)
        if (nq_row_weight(stratum, a, &list[i], 0) && count++ == index) *found = &list[i];
    return count;
}

/* Counts the ranges of B that go with A, and puts the one at `index`, if any, in the unit. */
static uint32_t scan_b(const nq_necklace_stratum *stratum, const nq_necklace *a, uint32_t index,
                       nq_necklace_unit *unit) {
    const nq_necklace *list = stratum->necklace[NQ_FIRST];
    uint32_t count = 0;
    for (uint32_t i = 0, limit = nq_necklaces_with(stratum, a, NQ_FIRST); i < limit; i++)
        if (list[i].word <= list[i].mirror && count++ / range_size(stratum->n) == index)
            unit->b[unit->b_count++] = &list[i];
    return nq_divide_up(count, range_size(stratum->n));
}

static uint64_t range_units_with(const nq_necklace_stratum *stratum, const nq_necklace *a) {
    nq_necklace_unit unused = {.b_count = 0};
    return (uint64_t)scan_b(stratum, a, UINT32_MAX, &unused) *
           scan_a2(stratum, a, UINT32_MAX, &unused.a2);
}

nq_status nq_necklace_1_init(nq_necklaces *scheme, uint32_t n) {
    return nq_necklaces_init(scheme, n, false, range_units_with);
}

nq_necklace_unit nq_necklace_1_unit(const nq_necklaces *scheme, uint64_t number) {
    nq_necklace_unit unit = {.b_count = 0};
    const uint32_t within = (uint32_t)nq_necklaces_locate(scheme, number, &unit.stratum, &unit.a);
    const uint32_t family = nq_max(1, scan_a2(unit.stratum, unit.a, UINT32_MAX, &unit.a2));
    scan_a2(unit.stratum, unit.a, within % family, &unit.a2);
    scan_b(unit.stratum, unit.a, within / family, &unit);
    unit.b2_count = nq_necklaces_with(unit.stratum, unit.a, NQ_SECOND);
    unit.family_first = number - within % family;
    unit.family_end = unit.family_first + family;
    return unit;
}

uint64_t nq_necklace_1_weight(const nq_necklace_unit *u) {
    const nq_necklace *b2 = u->stratum->necklace[NQ_SECOND];
    const bool ties = u->a2->rank == u->a->rank;
    uint64_t rows = 0, columns = 0;
    for (uint32_t side = 0; side < nq_sides(u->stratum); side++) {
        rows += (uint64_t)u->a->words * u->a2->words * nq_row_weight(u->stratum, u->a, u->a2, side);
        for (uint32_t i = 0; i < u->b_count; i++)
            for (uint32_t j = 0; j < u->b2_count; j++)
                columns += (uint64_t)u->b[i]->words * b2[j].words *
                           nq_column_weight(u->stratum, u->a, ties, u->b[i], &b2[j], side);
    }
    return rows * columns;
}

/* ---- necklace-2 ---- */

/* Fewer lines would share more. These keep a unit within minutes. */
static uint32_t class_lines(uint32_t n) {
    if (n > 30) return n - 24;
    return n <= 20 ? 0 : (n - 19) / 2;
}

uint32_t nq_class_mask(uint32_t n) {
    uint32_t mask = 0;
    for (uint32_t i = 0; i < class_lines(n); i++) mask |= 1U << i * (n / 2) / class_lines(n);
    return mask;
}

/* Counts the fixed necklaces of the columns that go with A. `found` gets the one at `index`. */
static uint32_t scan_columns(const nq_necklace_stratum *stratum, const nq_necklace *a,
                             uint32_t index, const nq_necklace **found) {
    const nq_necklace *list = stratum->necklace[stratum->fixed];
    uint32_t count = 0;
    for (uint32_t i = 0, limit = nq_necklaces_with(stratum, a, stratum->fixed); i < limit; i++)
        if (list[i].word <= list[i].mirror && count++ == index) *found = &list[i];
    return count;
}

static bool has_rows(const nq_necklace_stratum *stratum, const nq_necklace *a) {
    for (uint32_t i = 0, limit = nq_necklaces_with(stratum, a, NQ_SECOND); i < limit; i++)
        if (nq_row_weight(stratum, a, &stratum->necklace[NQ_SECOND][i], 0)) return true;
    return false;
}

static uint64_t class_units_with(const nq_necklace_stratum *stratum, const nq_necklace *a) {
    const nq_necklace *unused = NULL;
    if (!has_rows(stratum, a)) return 0;
    return (uint64_t)scan_columns(stratum, a, UINT32_MAX, &unused) << class_lines(stratum->n);
}

nq_status nq_necklace_2_init(nq_necklaces *scheme, uint32_t n) {
    return nq_necklaces_init(scheme, n, true, class_units_with);
}

nq_class_unit nq_necklace_2_unit(const nq_necklaces *scheme, uint64_t number) {
    nq_class_unit unit = {.value = 0};
    const uint32_t within = (uint32_t)nq_necklaces_locate(scheme, number, &unit.stratum, &unit.a);
    const uint32_t classes = 1U << class_lines(unit.stratum->n);
    scan_columns(unit.stratum, unit.a, within / classes, &unit.column);
    unit.mask = nq_class_mask(unit.stratum->n);
    for (uint32_t rest = unit.mask, bits = within % classes; rest; rest &= rest - 1, bits >>= 1)
        if (bits & 1) unit.value |= rest & -rest;
    unit.family_first = number - within % classes;
    unit.family_end = unit.family_first + classes;
    return unit;
}

static uint64_t column_weight(const nq_class_unit *u, bool a2_ties) {
    const uint32_t fixed = u->stratum->fixed, others = nq_necklaces_with(u->stratum, u->a, !fixed);
    const nq_necklace *pair[2] = {u->column, u->column};
    uint64_t weight = 0;
    for (uint32_t i = 0; i < others; i++) {
        pair[!fixed] = &u->stratum->necklace[!fixed][i];
        for (uint32_t side = 0; side < nq_sides(u->stratum); side++)
            weight += (uint64_t)pair[0]->words * pair[1]->words *
                      nq_column_weight(u->stratum, u->a, a2_ties, pair[0], pair[1], side);
    }
    return weight;
}

/* Each word of A2 in the class is the relative word of one setting for each word of A and each
 * side.
 */
uint64_t nq_necklace_2_weight(const nq_class_unit *u) {
    const nq_necklace *list = u->stratum->necklace[NQ_SECOND];
    const nq_necklace *end = list + nq_necklaces_with(u->stratum, u->a, NQ_SECOND);
    uint64_t rows[2] = {0, 0}; /* by whether A2 ties with A */
    for (const nq_necklace *a2 = list; a2 < end; a2++) {
        uint64_t words = 0;
        for (uint32_t i = 0, word = a2->word; i < a2->words; i++) {
            words += (word & u->mask) == u->value;
            word = nq_word_rotate(word, u->stratum->width[NQ_SECOND]);
        }
        for (uint32_t side = 0; side < nq_sides(u->stratum); side++)
            rows[a2->rank == u->a->rank] +=
                words * u->a->words * nq_row_weight(u->stratum, u->a, a2, side);
    }
    return rows[0] * column_weight(u, false) + rows[1] * column_weight(u, true);
}
