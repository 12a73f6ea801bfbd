/* Gives each cell a lane, beside cells of about its size, and deals its pieces down that lane a
 * bundle at a time. Each bundle takes only pieces that hold a few chosen diagonals: its filter. */
#include "methods/parity/data/lanes.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* What a bundle costs whatever its filter, as a share of testing every probe against it. */
#define BUNDLE_OVERHEAD 0.3
/* Cells smaller than this gain less from a filter than it costs to choose one. */
#define SMALLEST_FILTERED 20

/* The pieces of a cell that are still to be dealt: a run in the dealer's `order` and `key`. */
typedef struct pile {
    uint32_t start, left, cell;
} pile;

typedef struct dealer {
    nq_lanes *lanes;
    const nq_pieces *pieces;
    uint32_t *order;
    uint16_t *key;             /* which central diagonals each piece holds */
    double spared[NQ_CENTRAL]; /* the share of probes that do not hold a central diagonal */
    uint64_t bytes_of[256];    /* each bit of the index as a byte */
} dealer;

/* For each central diagonal, how many of a cell's pieces hold both it and all of `required`. */
static void count_holders(const dealer *d, pile cell, uint32_t required,
                          uint32_t holders[NQ_CENTRAL]) {
    const uint16_t *key = d->key + cell.start;
    memset(holders, 0, NQ_CENTRAL * sizeof *holders);
    for (uint32_t first = 0; first < cell.left; first += 255) { /* before a byte overflows */
        uint64_t sums = 0, differences = 0;
        for (uint32_t i = first, end = nq_min(cell.left, first + 255); i < end; i++) {
            uint32_t held = key[i] & -(uint32_t)((key[i] & required) == required);
            sums += d->bytes_of[held & 0xff];
            differences += d->bytes_of[held >> 8];
        }
        uint8_t bytes[NQ_CENTRAL];
        memcpy(bytes, &sums, 8);
        memcpy(bytes + 8, &differences, 8);
        for (uint32_t i = 0; i < NQ_CENTRAL; i++) holders[i] += bytes[i];
    }
}

/* Adds diagonals to the filter for as long as that raises the pieces dealt per probe tested. A
 * piece counts for more the deeper its pile still is, as the deepest sets the band's length. */
static uint32_t choose_filter(const dealer *d, const pile *piles, uint32_t count) {
    uint32_t required = 0;
    double tested = 1, best_rate = 0;
    for (;;) {
        float gain[NQ_CENTRAL] = {0}, unfiltered = 0;
        for (uint32_t lane = 0; lane < count; lane++) {
            uint32_t holders[NQ_CENTRAL];
            float urgency = (float)piles[lane].left * (float)piles[lane].left;
            count_holders(d, piles[lane], required, holders);
            for (uint32_t i = 0; i < NQ_CENTRAL; i++)
                gain[i] += urgency * (float)(int32_t)nq_min(holders[i], NQ_BUNDLE_SLABS);
            unfiltered += urgency * (float)nq_min(piles[lane].left, NQ_BUNDLE_SLABS);
        }
        if (!required) best_rate = (double)unfiltered / (1 + BUNDLE_OVERHEAD);
        uint32_t best = NQ_CENTRAL;
        for (uint32_t i = 0; i < NQ_CENTRAL; i++) {
            double rate = (double)gain[i] / (tested * d->spared[i] + BUNDLE_OVERHEAD);
            if (!(required >> i & 1) && rate > best_rate) best_rate = rate, best = i;
        }
        if (best == NQ_CENTRAL) return required;
        required |= 1U << best;
        tested *= d->spared[best];
    }
}

/* Fills a bundle with pieces that hold `required`, and says whether any pile is left. */
static bool fill_bundle(const dealer *d, nq_bundle *bundle, pile *piles, uint32_t count,
                        uint32_t required) {
    uint32_t any_left = 0;
    for (uint32_t s = 0; s < NQ_BUNDLE_SLABS; s++) nq_slab_clear(&bundle->slab[s]);
    for (uint32_t lane = 0; lane < count; lane++) {
        uint32_t *order = d->order + piles[lane].start, left = piles[lane].left;
        uint16_t *key = d->key + piles[lane].start;
        for (uint32_t i = left, taken = 0; i-- && taken < NQ_BUNDLE_SLABS;) {
            if ((key[i] & required) != required) continue;
            nq_slab_put(&bundle->slab[taken++], lane, d->pieces->piece[order[i]].diagonals);
            left--;
            order[i] = order[left];
            key[i] = key[left];
        }
        any_left |= piles[lane].left = left;
    }
    bundle->common = UINT64_MAX;
    for (uint32_t s = 0; s < NQ_BUNDLE_SLABS; s++) bundle->common &= nq_slab_seal(&bundle->slab[s]);
    return any_left != 0;
}

static nq_status fill_band(const dealer *d, nq_band *band, pile *piles, nq_control *control) {
    nq_lanes *lanes = d->lanes;
    assert(band->cells >= 1 && piles[0].left >= piles[band->cells - 1].left);
    bool filtered = piles[0].left >= SMALLEST_FILTERED;
    for (uint32_t lane = 0; lane < band->cells; lane++)
        band->cell[lane] = (uint16_t)piles[lane].cell;
    band->first = lanes->count;
    for (bool more = piles[0].left; more;) {
        nq_bundle *bundles =
            nq_buffer_reserve(&lanes->slabs, lanes->count + 1, sizeof *bundles, lanes->count);
        nq_status status = bundles ? nq_control_poll(control) : NQ_NO_MEMORY;
        if (status != NQ_OK) return status;
        more = fill_bundle(d, &bundles[lanes->count++], piles, band->cells,
                           filtered ? choose_filter(d, piles, band->cells) : 0);
    }
    band->end = lanes->count;
    return NQ_OK;
}

/* A diagonal's length says roughly how many of a probe's queens would fall on it. */
static void estimate_spared(dealer *d, uint32_t probe_queens) {
    uint32_t n = d->pieces->lattice.n;
    for (uint32_t i = 0; i < NQ_CENTRAL; i++) {
        uint32_t length = nq_diagonal_length(n, nq_first_central(n) + i % 8);
        double expected = length ? 2.0 * probe_queens * length / (n * n) : 0;
        d->spared[i] = 1 - expected / (1 + expected / 2);
    }
}

static int deepest_first(const void *a, const void *b) {
    uint32_t first = ((const pile *)a)->left, second = ((const pile *)b)->left;
    return (first < second) - (first > second);
}

static nq_status deal(dealer *d, pile *piles, nq_control *control) {
    const nq_pieces *pieces = d->pieces;
    for (uint32_t i = 0; i < pieces->count; i++)
        d->key[i] =
            (uint16_t)nq_central_key(pieces->lattice.n, pieces->piece[d->order[i]].diagonals);
    for (uint32_t bit = 0; bit < 8; bit++)
        for (uint32_t i = 0; i < 1U << bit; i++) {
            d->bytes_of[1U << bit | i] = d->bytes_of[i];
            ((unsigned char *)&d->bytes_of[1U << bit | i])[bit] = 1;
        }
    qsort(piles, pieces->cells, sizeof *piles, deepest_first);

    nq_status status = NQ_OK;
    nq_band *band = d->lanes->bands.data;
    for (uint32_t first = 0; first < pieces->cells && status == NQ_OK; first += NQ_LANES, band++) {
        band->cells = nq_min(NQ_LANES, pieces->cells - first);
        status = fill_band(d, band, piles + first, control);
    }
    return status;
}

nq_status nq_lanes_deal_dense(nq_lanes *lanes, nq_pieces *pieces, uint32_t probe_queens,
                              nq_control *control) {
    dealer d = {.lanes = lanes, .pieces = pieces};
    assert(lanes->count == 0);
    lanes->band_count = nq_divide_up(pieces->cells, NQ_LANES);
    uint32_t *start = malloc((pieces->cells + 2) * sizeof *start);
    pile *piles = malloc(pieces->cells * sizeof *piles);
    d.order = start ? nq_pieces_order(pieces, pieces->cell, pieces->cells, start) : NULL;
    d.key = nq_buffer_reserve(&pieces->keys, pieces->count, sizeof *d.key, 0);

    nq_status status = NQ_NO_MEMORY;
    if (piles && d.order && d.key &&
        nq_buffer_reserve(&lanes->bands, lanes->band_count, sizeof(nq_band), 0)) {
        for (uint32_t cell = 0; cell < pieces->cells; cell++)
            piles[cell] = (pile){start[cell], start[cell + 1] - start[cell], cell};
        estimate_spared(&d, probe_queens);
        status = deal(&d, piles, control);
    }
    free(start);
    free(piles);
    return status;
}
