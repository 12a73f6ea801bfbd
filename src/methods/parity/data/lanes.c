/* Deals pieces into lanes, in either layout. */
#include "methods/parity/data/lanes.h"

#include "platform/compiler.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* ---- Sparse ---- */

/* Deals pieces into slabs so that each slab's pieces share as many diagonals as possible. */

/* The busiest diagonal is judged from this many pieces. At most 255, so that bytes can count. */
enum { SAMPLE = 255 };

/* The one that most pieces hold, times its length: a longer one rules out more probes. */
static uint32_t busiest_diagonal(uint32_t n, const nq_piece *piece, uint32_t count,
                                 uint64_t ignored) {
    uint64_t load[8] = {0}; /* byte b of load[s] counts diagonal 8b + s */
    for (uint32_t i = 0, step = nq_divide_up(count, SAMPLE); i < count; i += step)
        for (uint32_t s = 0; s < 8; s++)
            load[s] += (piece[i].diagonals & ~ignored) >> s & 0x0101010101010101U;
    uint32_t best = 0;
    uint64_t most = 0;
    for (uint32_t d = 0; d < NQ_DIAGONALS; d++) {
        uint64_t held = load[d % 8] >> d / 8 * 8 & 0xff;
        uint64_t worth = held * nq_diagonal_length(n, d % NQ_DIFFERENCES);
        if (worth > most) most = worth, best = d;
    }
    return best;
}

/* Moves the pieces that hold a diagonal to the front, and counts them. */
static uint32_t partition(nq_piece *piece, uint32_t count, uint32_t diagonal) {
    uint32_t with = 0;
    for (uint32_t i = 0; i < count; i++) {
        nq_piece moved = piece[i];
        piece[i] = piece[with];
        piece[with] = moved;
        with += (uint32_t)(moved.diagonals >> diagonal & 1);
    }
    return with;
}

static void add_slab(nq_lanes *lanes, const nq_piece *piece, uint32_t count) {
    assert(count <= NQ_LANES && lanes->count < nq_divide_up(lanes->pieces, NQ_LANES));
    nq_sparse_slab *slab = (nq_sparse_slab *)lanes->slabs.data + lanes->count++;
    nq_slab_clear(&slab->slab);
    for (uint32_t i = 0; i < count; i++) {
        /* Neighbours tend to fit the same probes, and hits in different words cost less. */
        uint32_t lane = i % NQ_WORDS * 32 + i / NQ_WORDS;
        nq_slab_put(&slab->slab, lane, piece[i].diagonals);
        slab->cell[lane] = (uint16_t)piece[i].columns;
    }
    slab->common = nq_slab_seal(&slab->slab);
}

/* Splits off, in whole slabs, the pieces that hold the busiest diagonal outside `shared`. */
static nq_status deal_sparsely(nq_lanes *lanes, uint32_t n, nq_piece *piece, uint32_t count,
                               uint64_t shared, nq_control *control) {
    while (count > NQ_LANES) {
        uint32_t diagonal = busiest_diagonal(n, piece, count, shared);
        uint32_t with = partition(piece, count, diagonal);
        uint32_t taken = nq_max(with / NQ_LANES, 1) * NQ_LANES;
        uint64_t deeper = shared | nq_bit(diagonal);
        if (deeper == shared) taken = NQ_LANES; /* the pieces are all alike */
        nq_status status = count > 64 * NQ_LANES ? nq_control_poll(control) : NQ_OK;
        if (status == NQ_OK) status = deal_sparsely(lanes, n, piece, taken, deeper, control);
        if (status != NQ_OK) return status;
        piece += taken;
        count -= taken;
    }
    if (count) add_slab(lanes, piece, count);
    return NQ_OK;
}

nq_status nq_lanes_deal_sparse(nq_lanes *lanes, nq_pieces *pieces, nq_control *control) {
    assert(lanes->count == 0);
    if (!nq_buffer_reserve(&lanes->slabs, nq_divide_up(pieces->count, NQ_LANES),
                           sizeof(nq_sparse_slab), 0))
        return NQ_NO_MEMORY;
    /* Lanes have no use for their columns, so the cell travels there while they are sorted. */
    for (uint32_t i = 0; i < pieces->count; i++) pieces->piece[i].columns = pieces->cell[i];
    return deal_sparsely(lanes, pieces->lattice.n, pieces->piece, pieces->count, 0, control);
}

/* ---- Dense ---- */

/* Gives each cell a lane, beside cells of about its size, and deals its pieces down that lane a
 * bundle at a time. Each bundle takes only pieces that hold a few chosen diagonals: its filter. */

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
