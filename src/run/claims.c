/* Hands out ranges, and cuts them up. */
#include "run/claims.h"

#include "base/moments.h"

#include <assert.h>
#include <stdlib.h>

/* More chunks give a fair sample of the work sooner, but make longer checkpoints. */
enum { CHUNKS = 512 };

/* The dearest chunk goes first once the rest would not give each thread this many like it. More
 * leave less waiting at the end, but are a less fair sample. */
enum { LAST_ROUNDS = 4 };

bool nq_claims_init(nq_claims *claims, const nq_ledger *ledger, uint32_t threads) {
    *claims = (nq_claims){.threads = threads,
                          .used = ledger->ranges,
                          .room = nq_min(ledger->ranges + threads + CHUNKS, NQ_MOST_RANGES)};
    claims->claim = calloc(claims->room, sizeof *claims->claim);
    for (uint32_t i = 0; claims->claim && i < ledger->ranges; i++)
        claims->claim[i].range = ledger->left[i];
    return claims->claim != NULL;
}

static uint64_t length_of(const nq_claim *claim) { return claim->range.end - claim->range.first; }

/* Moves the units from `unit` on to a new claim, or returns NULL if there is no room for one. */
static nq_claim *split(nq_claims *claims, nq_claim *claim, uint64_t unit) {
    assert(claim->range.first < unit && unit < claim->range.end);
    uint32_t i = 0;
    while (i < claims->used && length_of(&claims->claim[i])) i++;
    if (i == claims->room) return NULL;
    if (i == claims->used) claims->used++;
    claims->claim[i] = (nq_claim){.range = {unit, claim->range.end}};
    claim->range.end = claim->whole.end = unit;
    return &claims->claim[i];
}

/* The chunk that should start now, lest the other threads wait for it at the end; or NULL. */
static nq_claim *urgent_chunk(nq_claims *claims) {
    nq_claim *dearest = NULL;
    double waiting = 0;
    for (nq_claim *c = claims->claim; c < claims->claim + claims->used; c++) {
        if (!length_of(c) || c->owned) continue;
        waiting += c->share;
        if (!dearest || c->share > dearest->share) dearest = c;
    }
    if (claims->threads == 1 || !dearest) return NULL;
    return dearest->share * claims->threads * (double)LAST_ROUNDS > waiting ? dearest : NULL;
}

/* Steps of the golden ratio spread any number of chunks evenly over the work. */
nq_claim *nq_claims_take(nq_claims *claims) {
    nq_claim *nearest = NULL, *longest = NULL;
    double least = 2;
    claims->where = nq_golden_step(claims->where);
    for (nq_claim *c = claims->claim; c < claims->claim + claims->used; c++) {
        double behind = claims->where - c->position + (c->position > claims->where ? 1 : 0);
        if (length_of(c) && !c->owned && behind < least) {
            least = behind;
            nearest = c;
        }
        if (length_of(c) > (longest ? length_of(longest) : 1)) longest = c;
    }
    nq_claim *urgent = urgent_chunk(claims);
    if (urgent) nearest = urgent;
    if (!nearest && longest)
        nearest = split(claims, longest, longest->range.end - length_of(longest) / 2);
    if (!nearest) return NULL;
    nearest->owned = true;
    nearest->whole = nearest->range;
    return nearest;
}

/* The first unit after the claim's own first that starts a family, and has at least `share` of the
 * cost before it. */
static uint64_t next_cut(const nq_claim *claim, const nq_work *work, const nq_cost_map *map,
                         double share) {
    uint64_t low = claim->range.first, high = claim->range.end;
    while (high - low > 1) {
        uint64_t middle = low + (high - low) / 2;
        if (nq_cost_map_before(map, middle) < share)
            low = middle;
        else
            high = middle;
    }
    return nq_work_family(work, low).end;
}

void nq_claims_scatter(nq_claims *claims, const nq_work *work, const nq_cost_map *map) {
    const double chunk = nq_claims_left(claims, map) / (double)CHUNKS;
    for (uint32_t i = 0, before = claims->used; i < before; i++)
        for (nq_claim *c = &claims->claim[i]; c && length_of(c);) {
            c->position = nq_cost_map_before(map, c->range.first);
            uint64_t cut = next_cut(c, work, map, c->position + chunk);
            nq_claim *rest = cut < c->range.end ? split(claims, c, cut) : NULL;
            c->share = nq_cost_map_share(map, c->range);
            c = rest;
        }
}

double nq_claims_left(const nq_claims *claims, const nq_cost_map *map) {
    double left = 0;
    for (const nq_claim *c = claims->claim; c < claims->claim + claims->used; c++)
        if (length_of(c)) left += nq_cost_map_share(map, c->range);
    return left < 1 ? left : 1;
}

static int ascending(const void *a, const void *b) {
    uint64_t first = ((const nq_range *)a)->first, second = ((const nq_range *)b)->first;
    return (first > second) - (first < second);
}

void nq_claims_write(const nq_claims *claims, nq_ledger *ledger) {
    uint32_t count = 0;
    for (const nq_claim *c = claims->claim; c < claims->claim + claims->used; c++)
        if (length_of(c)) ledger->left[count++] = c->range;
    qsort(ledger->left, count, sizeof *ledger->left, ascending);
    ledger->ranges = 0;
    for (uint32_t i = 0; i < count; i++) {
        assert(!ledger->ranges || ledger->left[ledger->ranges - 1].end <= ledger->left[i].first);
        if (ledger->ranges && ledger->left[ledger->ranges - 1].end == ledger->left[i].first)
            ledger->left[ledger->ranges - 1].end = ledger->left[i].end;
        else
            ledger->left[ledger->ranges++] = ledger->left[i];
    }
}
