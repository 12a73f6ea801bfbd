/* Takes the lists of a walk from level to level. */
#include "methods/parity/joins/walk.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* Pieces walked at a time. More make longer lists, which waste less, until they leave the cache. */
enum { BATCH = 16384 };

/* From this many queens in a lattice, enough partial placements are dead ends to be worth weeding.
 */
enum { PRUNED_QUEENS = 9 };

/* Row sets walked together. More share more, but push rows near the middle into the tails. */
enum { MOST_SHARED = 4 };

/* Where a stop's list lies, in its level's buffer. */
typedef struct run {
    uint32_t first, count;
} run;

typedef struct trip {
    const nq_walk *walk;
    const nq_kernel *kernel;
    nq_scratch *scratch;
    nq_walker *walker;
    nq_control *control;
    nq_walk_row row[NQ_MAX_WIDTH]; /* those that all the sets share, in the order of the walk */
    uint32_t shared_rows;
    nq_tail *tail;     /* for each set */
    uint64_t finished; /* partial placements that reached the last level */
    run *run;          /* for each stop */
    uint32_t *counts;  /* for each set, and then each cell */
} trip;

size_t nq_walker_bytes(const nq_walker *walker) {
    return walker->lists[0].used + walker->lists[1].used + walker->runs.used + walker->tails.used +
           walker->look_up.used;
}

void nq_walker_free(nq_walker *walker) {
    nq_buffer_free(&walker->lists[0]);
    nq_buffer_free(&walker->lists[1]);
    nq_buffer_free(&walker->runs);
    nq_buffer_free(&walker->tails);
    nq_buffer_free(&walker->look_up);
}

static uint32_t common_rows(const uint32_t *row_sets, uint32_t count) {
    uint32_t common = UINT32_MAX;
    for (uint32_t s = 0; s < count; s++) common &= row_sets[s];
    return common;
}

bool nq_walk_can_share(const uint32_t *row_sets, uint32_t count) {
    uint32_t queens = nq_popcount(row_sets[0]);
    if (count == 1) return true;
    return count <= MOST_SHARED && queens >= NQ_TAIL_ROWS &&
           nq_popcount(common_rows(row_sets, count)) + NQ_TAIL_ROWS >= queens;
}

/* Its diagonals are numbered as nq_lattice_of numbers the start's. */
static nq_walk_row row_at(const nq_walk *walk, uint32_t index) {
    uint32_t centre = walk->n ? (walk->n - 1) / 2 : 0;
    return (nq_walk_row){index, (index + 1) % NQ_DIFFERENCES, (centre - index) % NQ_DIFFERENCES};
}

/* The row that the start's queens attack most. Taking such rows first keeps the lists short. */
static uint32_t nearest_row(const nq_walk *walk, uint32_t rows) {
    uint32_t nearest = 0, least = UINT32_MAX;
    for (; rows; rows &= rows - 1) {
        uint32_t row = nq_lowest(rows), distance = 0;
        for (uint32_t rest = walk->start_rows; rest; rest &= rest - 1) {
            uint32_t gap = nq_distance(2 * row + 1, 2 * (NQ_WALK_ORIGIN + nq_lowest(rest)));
            distance += gap * gap;
        }
        if (distance < least) {
            least = distance;
            nearest = row;
        }
    }
    return nearest;
}

static void order_rows(trip *t) {
    const nq_routes *routes = t->walk->routes;
    const uint32_t *row_sets = t->walk->row_sets;
    uint32_t common = common_rows(row_sets, t->walk->sets), walked = 0;
    for (; common; common &= ~(1U << t->row[t->shared_rows++].index))
        t->row[t->shared_rows] = row_at(t->walk, nearest_row(t->walk, common));
    assert(t->shared_rows >= routes->last_level);
    for (uint32_t i = 0; i < routes->last_level; i++) walked |= 1U << t->row[i].index;

    for (uint32_t s = 0; s < t->walk->sets && routes->queens >= NQ_TAIL_ROWS; s++) {
        uint32_t rest = row_sets[s] & ~walked;
        assert(nq_popcount(rest) == NQ_TAIL_ROWS);
        for (uint32_t i = 0; rest; rest &= rest - 1)
            t->tail[s].row[i++] = row_at(t->walk, nq_lowest(rest));
        nq_tail_tabulate(&t->tail[s], routes->reach);
    }
}

/* Makes the list of a stop, after the first `kept` entries of its level's buffer. */
static uint64_t *arrive(const trip *t, uint32_t level, const nq_stop *stop, size_t kept,
                        uint32_t *count) {
    const nq_walk_row row = t->row[level - 1];
    const uint64_t *before = t->walker->lists[(level - 1) % 2].data;
    const uint32_t *link = t->walk->routes->link + stop->first_link;
    nq_source source[NQ_MAX_WIDTH];
    size_t sources = 0, most = 0;
    for (uint32_t rest = stop->used; rest; rest &= rest - 1) {
        uint32_t column = nq_lowest(rest);
        run from = t->run[*link++];
        source[sources] =
            (nq_source){before + from.first, from.count,
                        nq_bit(nq_walk_sum(row, column)) | nq_bit(nq_walk_difference(row, column))};
        sources += from.count != 0;
        most += from.count;
    }
    if (kept + most > UINT32_MAX / 2) return NULL;
    uint64_t *list = nq_buffer_reserve(&t->walker->lists[level % 2], kept + most + NQ_TAIL_LANES,
                                       sizeof *list, kept);
    if (!list) return NULL;
    *count = t->kernel->extend(source, sources, list + kept);
    if (*count && t->shared_rows > level && t->walk->routes->queens >= PRUNED_QUEENS)
        *count = t->kernel->prune(list + kept, *count, t->row + level, t->shared_rows - level,
                                  stop->reach);
    return list + kept;
}

static void finish(trip *t, const nq_stop *stop, uint64_t *list, uint32_t count) {
    const nq_routes *routes = t->walk->routes;
    const uint32_t *ending = routes->ending + stop->first_ending;
    t->finished += count;
    if (routes->queens < NQ_TAIL_ROWS) {
        for (uint32_t i = 0; i < stop->endings; i++) t->counts[ending[i] >> NQ_TRIO_BITS] += count;
        return;
    }
    nq_finish job = {t->tail,       t->walk->sets, stop->reach,  ending,
                     stop->endings, t->counts,     routes->cells};
    t->kernel->finish(&job, list, count, t->scratch);
}

/* The lists of the last level are used up as they are made. */
static nq_status walk_level(trip *t, uint32_t level) {
    const nq_routes *routes = t->walk->routes;
    nq_status status = NQ_OK;
    uint32_t kept = 0;
    for (uint32_t i = routes->level_start[level]; i < routes->level_end[level] && status == NQ_OK;
         i++) {
        uint32_t count = 0;
        uint64_t *list = arrive(t, level, &routes->stop[i], kept, &count);
        if (!list) return NQ_NO_MEMORY;
        if (level < routes->last_level) {
            t->run[i] = (run){kept, count};
            kept += nq_divide_up(count, NQ_MOST_PARTIALS) * NQ_MOST_PARTIALS;
        } else if (count) {
            finish(t, &routes->stop[i], list, count);
        }
        if (i % 1024 == 0) status = nq_control_poll(t->control);
    }
    return status;
}

static nq_status walk_batch(trip *t, const nq_piece *piece, uint32_t count) {
    const nq_routes *routes = t->walk->routes;
    uint64_t *list =
        nq_buffer_reserve(&t->walker->lists[0], count + NQ_TAIL_LANES, sizeof *list, 0);
    if (!list) return NQ_NO_MEMORY;
    for (uint32_t i = 0; i < count; i++) list[i] = piece[i].diagonals;
    memset(list + count, 0xff, NQ_MOST_PARTIALS * sizeof *list);
    t->run[routes->level_start[0]] = (run){0, count};
    if (routes->last_level == 0) finish(t, routes->stop, list, count);

    nq_status status = NQ_OK;
    for (uint32_t level = 1; level <= routes->last_level && status == NQ_OK; level++)
        status = walk_level(t, level);
    return status;
}

/* A partial placement adds at most NQ_TAIL_ORDERS to a count, which shows that none has wrapped. */
static nq_status check_counts(const trip *t, size_t cells) {
    uint32_t every_count = 0;
    for (size_t cell = 0; cell < cells; cell++) every_count |= t->counts[cell];
    return t->finished > UINT32_MAX / NQ_TAIL_ORDERS || every_count >= NQ_MOST_PAIRS ? NQ_OVERFLOW
                                                                                     : NQ_OK;
}

nq_status nq_walk_count(nq_joiner *joiner, nq_walker *walker, const nq_walk *walk, uint32_t *counts,
                        nq_control *control) {
    assert(nq_walk_can_share(walk->row_sets, walk->sets));
    assert(nq_popcount(walk->row_sets[0]) == walk->routes->queens);
    const size_t cells = (size_t)walk->sets * walk->routes->cells;
    trip t = {.walk = walk,
              .kernel = joiner->kernel,
              .scratch = joiner->scratch,
              .walker = walker,
              .control = control,
              .tail = nq_buffer_reserve(&walker->tails, walk->sets, sizeof *t.tail, 0),
              .run = nq_buffer_reserve(&walker->runs, walk->routes->stops, sizeof *t.run, 0),
              .counts = counts};
    if (!t.tail || !t.run) return NQ_NO_MEMORY;
    order_rows(&t);
    memset(counts, 0, cells * sizeof *counts);

    nq_pieces *pieces = &joiner->pieces;
    const nq_lattice start = nq_lattice_of(walk->n, NULL, walk->start_rows, NQ_EVEN, NQ_EVEN);
    nq_pieces_start(pieces, 1);
    nq_status status = nq_pieces_add(
        pieces, &start, (nq_cells){.sets = &walk->start_columns, .count = 1}, 0, control);
    uint32_t batches = nq_divide_up(pieces->count, BATCH);
    for (uint32_t first = 0; batches && status == NQ_OK; batches--) {
        uint32_t count = (pieces->count - first) / batches;
        status = walk_batch(&t, pieces->piece + first, count);
        first += count;
    }
    return status == NQ_OK ? check_counts(&t, cells) : status;
}
