/* Numbers the units. */
#include "methods/parity/necklace/scheme_1.h"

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

static uint64_t units_with(const nq_necklace_stratum *stratum, const nq_necklace *a) {
    nq_necklace_unit unused = {.b_count = 0};
    return (uint64_t)scan_b(stratum, a, UINT32_MAX, &unused) *
           scan_a2(stratum, a, UINT32_MAX, &unused.a2);
}

nq_status nq_necklace_1_init(nq_necklaces *scheme, uint32_t n) {
    return nq_necklaces_init(scheme, n, false, units_with);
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
