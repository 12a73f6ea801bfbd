/* Lists the sets of each k and numbers the units. Frozen: see scheme.h. */
#include "methods/parity/tiles/scheme.h"

#include "platform/compiler.h"

#include <assert.h>
#include <stdlib.h>

/* More Re sets share the cost of listing each Ro's pieces, but all their lanes are held at once. */
static uint32_t tile_size(uint32_t n) { return n < 20 ? 32 : n < 26 ? 16 : 4; }

/* Longer ranges filter better. These keep a list near a million pieces at the largest n. */
static uint32_t range_size(uint32_t queens) {
    static const uint32_t from_eight[] = {512, 128, 64, 16, 4};
    return queens < 8 ? NQ_MAX_RANGE : from_eight[nq_min(queens - 8, 4)];
}

uint32_t nq_set_limit(const nq_stratum *stratum, uint32_t even_rows, uint32_t parity) {
    bool bounded =
        stratum->folding == NQ_FOLD_ODD ? parity == NQ_EVEN : stratum->folding != NQ_FOLD_NONE;
    return bounded ? even_rows + 1 : stratum->count[parity];
}

static nq_status list_sets(nq_stratum *stratum, uint32_t parity, uint32_t size) {
    uint32_t width = stratum->width[parity], all = (1U << width) - 1, count = 0;
    nq_folding folding = stratum->folding;
    uint32_t *sets = stratum->sets[parity] = malloc(nq_binomial(width, size) * sizeof *sets);
    if (!sets) return NQ_NO_MEMORY;
    for (uint32_t set = 0; set <= all; set++) {
        if (nq_popcount(set) != size) continue;
        if (folding == NQ_FOLD_ODD && parity == NQ_EVEN && set > nq_set_reverse(set, width))
            continue;
        if (folding == NQ_FOLD_TWIN && set > (set ^ all)) continue;
        /* On an even board, reversal turns odd lines into even ones. */
        bool reversed = parity == NQ_ODD && (folding == NQ_FOLD_EVEN || folding == NQ_FOLD_TWIN);
        uint32_t listed = reversed ? nq_set_reverse(set, width) : set;
        sets[count++] = listed;
        if (folding == NQ_FOLD_TWIN) sets[count++] = listed ^ all;
    }
    assert(count <= nq_binomial(width, size));
    stratum->count[parity] = count;
    return NQ_OK;
}

/* How a tile's units divide: into blocks of Ro sets, and ranges of Ce and of Co sets. */
typedef struct shape {
    uint32_t blocks, ranges[2];
} shape;

static shape shape_of(const nq_tile *tile) {
    const nq_stratum *stratum = tile->stratum;
    uint32_t even = nq_tile_limit(tile, NQ_EVEN), odd = nq_tile_limit(tile, NQ_ODD);
    return (shape){nq_divide_up(odd, NQ_BLOCK_UNITS),
                   {nq_divide_up(even, stratum->range), nq_divide_up(odd, stratum->range)}};
}

/* Tiles are cut from the last Re down, so that the short one is also the cheapest. */
static nq_status add_tiles(nq_tiles *scheme, nq_stratum *stratum) {
    uint32_t step = stratum->folding == NQ_FOLD_TWIN ? 2 : 1, size = tile_size(scheme->n);
    uint32_t left = stratum->count[NQ_EVEN] / step;
    nq_tile *tiles = realloc(scheme->tile, (scheme->tiles + left / size + 2) * sizeof *tiles);
    if (!tiles) return NQ_NO_MEMORY;
    scheme->tile = tiles;
    stratum->first_unit = scheme->units;
    while (left) {
        uint32_t count = nq_min(left, size);
        left -= count;
        nq_tile *tile = &tiles[scheme->tiles++];
        *tile = (nq_tile){stratum, left * step + step - 1, step, count, scheme->units};
        shape s = shape_of(tile);
        scheme->units += (uint64_t)s.ranges[NQ_EVEN] * s.ranges[NQ_ODD] * s.blocks * NQ_BLOCK_UNITS;
    }
    stratum->units = scheme->units - stratum->first_unit;
    tiles[scheme->tiles] = (nq_tile){.first_unit = scheme->units};
    return NQ_OK;
}

nq_status nq_tiles_init(nq_tiles *scheme, uint32_t n, bool symmetric) {
    uint32_t odd = n % 2, width = (n + 1) / 2;
    nq_folding folding = !symmetric || n < 2 ? NQ_FOLD_NONE : odd ? NQ_FOLD_ODD : NQ_FOLD_EVEN;
    nq_status status = NQ_OK;
    *scheme = (nq_tiles){.n = n};
    /* A mirror of an even board swaps the colours, and k with width - k. */
    for (uint32_t k = folding == NQ_FOLD_EVEN ? (width + 1) / 2 : odd; k <= width; k++) {
        nq_stratum *stratum = &scheme->stratum[scheme->strata++];
        *stratum = (nq_stratum){
            .k = k,
            .folding = folding == NQ_FOLD_EVEN && 2 * k == width ? NQ_FOLD_TWIN : folding,
            .width = {width, n / 2},
            .range = range_size(nq_max(k, width - k)),
        };
        if (status == NQ_OK) status = list_sets(stratum, NQ_EVEN, k);
        if (status == NQ_OK) status = list_sets(stratum, NQ_ODD, k - odd);
        if (status == NQ_OK) status = add_tiles(scheme, stratum);
    }
    return status;
}

void nq_tiles_free(nq_tiles *scheme) {
    for (uint32_t i = 0; i < scheme->strata; i++) {
        free(scheme->stratum[i].sets[NQ_EVEN]);
        free(scheme->stratum[i].sets[NQ_ODD]);
    }
    free(scheme->tile);
}

const nq_tile *nq_tiles_tile(const nq_tiles *scheme, uint64_t unit) {
    assert(unit <= scheme->units);
    uint32_t low = 0, high = scheme->tiles;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        if (scheme->tile[middle].first_unit <= unit)
            low = middle;
        else
            high = middle;
    }
    return &scheme->tile[low];
}

/* A block takes every `blocks`-th Ro, so that the blocks of a tile cost about the same. */
nq_unit nq_tiles_unit(const nq_tiles *scheme, uint64_t unit) {
    const nq_tile *tile = nq_tiles_tile(scheme, unit);
    shape s = shape_of(tile);
    uint32_t siblings = s.blocks * NQ_BLOCK_UNITS, range = tile->stratum->range;
    uint32_t sibling = (uint32_t)((unit - tile->first_unit) % siblings);
    uint32_t ranges = (uint32_t)((unit - tile->first_unit) / siblings);
    return (nq_unit){tile,
                     sibling % NQ_BLOCK_UNITS * s.blocks + sibling / NQ_BLOCK_UNITS,
                     {ranges / s.ranges[NQ_ODD] * range, ranges % s.ranges[NQ_ODD] * range}};
}

/* ---- A unit's weight ---- */

/* Follows the scheme's definition in docs/schemes.md, and shares no code with the counting. */

/* A set that is not its own reverse stands for both. The greater of the two has no weight. */
static uint64_t reversal_weight(const nq_stratum *stratum, uint32_t parity, uint32_t index) {
    const uint32_t set = stratum->sets[parity][index];
    const uint32_t reverse = nq_set_reverse(set, stratum->width[parity]);
    if (set == reverse) return 1;
    return set < reverse ? 2 : 0;
}

/* How many sets of a range come before `end`. */
static uint32_t sets_before(nq_unit unit, uint32_t parity, uint32_t end) {
    const uint32_t first = unit.first_column[parity];
    return first < end ? nq_min(end - first, unit.tile->stratum->range) : 0;
}

static uint64_t odd_board_weight(nq_unit unit, uint32_t re) {
    const nq_stratum *stratum = unit.tile->stratum;
    uint64_t rows = reversal_weight(stratum, NQ_EVEN, re), columns = 0;
    if (rows == 1) rows = reversal_weight(stratum, NQ_ODD, unit.odd_rows);
    const uint32_t first = unit.first_column[NQ_EVEN];
    for (uint32_t ce = first; ce < first + sets_before(unit, NQ_EVEN, re + 1); ce++)
        columns += reversal_weight(stratum, NQ_EVEN, ce) * (ce < re ? 2 : 1);
    return rows * columns * sets_before(unit, NQ_ODD, stratum->count[NQ_ODD]);
}

static uint64_t weight_with(nq_unit unit, uint32_t re) {
    const nq_stratum *stratum = unit.tile->stratum;
    if (unit.odd_rows >= stratum->count[NQ_ODD]) return 0;
    if (stratum->folding == NQ_FOLD_ODD) return odd_board_weight(unit, re);
    if (stratum->folding == NQ_FOLD_NONE)
        return (uint64_t)sets_before(unit, NQ_EVEN, stratum->count[NQ_EVEN]) *
               sets_before(unit, NQ_ODD, stratum->count[NQ_ODD]);
    if (unit.odd_rows > re) return 0;
    return (uint64_t)8 * sets_before(unit, NQ_EVEN, re + 1) * sets_before(unit, NQ_ODD, re + 1);
}

uint64_t nq_tiles_defined_weight(nq_unit unit) {
    uint64_t weight = 0;
    for (uint32_t i = 0; i < unit.tile->count; i++)
        weight += weight_with(unit, nq_tile_member(unit.tile, i));
    return weight;
}
