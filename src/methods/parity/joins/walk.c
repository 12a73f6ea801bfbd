/* Goes down the tree of paths. Each node's lists, one for each stop of its level, are made from its
 * parent's, which are kept until all its children are done. */
#include "methods/parity/joins/walk.h"

#include "platform/compiler.h"

#include <assert.h>
#include <string.h>

/* On a crowded board so few pieces last that even a far larger batch leaves the lists short. */
static uint32_t batch_size(const nq_walk *walk) {
    const uint32_t crowded = 3 * walk->routes->queens;
    if (walk->n > crowded + 2) return NQ_WALK_BATCH;
    return walk->n > crowded ? 24576 : 131072;
}

/* Where a stop's list lies, in its level's buffer. */
typedef struct run {
    uint32_t first, count;
} run;

/* A node of the last level, with some of the paths through it. */
typedef struct branch {
    nq_tails tails;
    nq_walk_row row; /* its last, which its parent lacks */
    uint32_t first;  /* path */
} branch;

typedef struct trip {
    const nq_walk *walk;
    const nq_kernel *kernel;
    nq_scratch *scratch;
    nq_walker *walker;
    nq_control *control;
    run *run; /* for each stop */
    nq_matrix counts;
    uint64_t longest; /* the most partial placements that reached the last level at one stop */
} trip;

size_t nq_walker_bytes(const nq_walker *walker) {
    size_t bytes = nq_planner_bytes(&walker->planner) + walker->runs.used + walker->branches.used +
                   walker->counts.used + walker->look_up.used;
    for (size_t level = 0; level < NQ_MAX_WIDTH; level++)
        bytes += walker->sums[level].used + walker->differences[level].used;
    return bytes;
}

void nq_walker_free(nq_walker *walker) {
    nq_planner_free(&walker->planner);
    for (size_t level = 0; level < NQ_MAX_WIDTH; level++) {
        nq_buffer_free(&walker->sums[level]);
        nq_buffer_free(&walker->differences[level]);
    }
    nq_buffer_free(&walker->runs);
    nq_buffer_free(&walker->branches);
    nq_buffer_free(&walker->counts);
    nq_buffer_free(&walker->look_up);
}

/* Its diagonals are numbered as nq_lattice_of numbers the start's. */
static nq_walk_row row_at(const nq_walk *walk, uint32_t index) {
    const uint32_t centre = walk->n ? (walk->n - 1) / 2 : 0;
    return (nq_walk_row){(index + 1) % NQ_DIFFERENCES, (centre - index) % NQ_DIFFERENCES};
}

/* Where the paths end that take the same row as path `first` after `level` others. */
static uint32_t end_of_child(const nq_walk *walk, uint32_t level, uint32_t first, uint32_t end) {
    uint32_t next = first + 1;
    while (next < end && walk->path[next].row[level] == walk->path[first].row[level]) next++;
    return next;
}

/* The lists of the level before that lead to a stop, each with the column that it lacks. */
typedef struct arrivals {
    nq_source source[NQ_MAX_WIDTH];
    uint32_t column[NQ_MAX_WIDTH];
    size_t sources, partials;
} arrivals;

static nq_partials lists_of(const trip *t, uint32_t level) {
    return (nq_partials){t->walker->sums[level].data, t->walker->differences[level].data};
}

/* Most lists are too short for the processor to see them coming. */
static void fetch_start(nq_partials list) {
    enum { LINE = 16, LINES = 3 };
    _Static_assert(LINE * LINES <= NQ_TAIL_LANES, "a list has room for that many");
    for (size_t line = 0; line < LINES; line++) {
        NQ_PREFETCH(list.sums + line * LINE);
        NQ_PREFETCH(list.differences + line * LINE);
    }
}

static void find_arrivals(const trip *t, uint32_t level, const nq_stop *stop, arrivals *a) {
    const nq_partials before = lists_of(t, level - 1);
    const uint32_t *link = t->walk->routes->link + stop->first_link;
    size_t sources = 0, partials = 0;
    for (uint32_t rest = stop->used; rest; rest &= rest - 1) {
        const run from = t->run[*link++];
        a->source[sources] =
            (nq_source){.list = nq_partials_from(before, from.first), .count = from.count};
        fetch_start(a->source[sources].list);
        a->column[sources] = nq_lowest(rest);
        sources += from.count != 0;
        partials += from.count;
    }
    a->sources = sources;
    a->partials = partials;
}

/* Gives the row a queen in every arrival that can take one, and returns how many those are. */
static uint32_t extend(const trip *t, arrivals *a, nq_walk_row row, nq_partials list) {
    for (size_t i = 0; i < a->sources; i++) {
        a->source[i].queen =
            (nq_queen){1U << nq_walk_sum(row, a->column[i]),
                       1U << (nq_walk_difference(row, a->column[i]) - NQ_DIFFERENCES)};
    }
    return t->kernel->extend(a->source, a->sources, list, t->scratch);
}

/* Makes room for `more` entries in a level's lists, after the first `kept`. */
static bool make_room(const trip *t, uint32_t level, size_t kept, size_t more) {
    const size_t room = kept + more + NQ_TAIL_LANES;
    return room <= UINT32_MAX / 2 &&
           nq_buffer_reserve(&t->walker->sums[level], room, sizeof(uint32_t), kept) &&
           nq_buffer_reserve(&t->walker->differences[level], room, sizeof(uint32_t), kept);
}

static nq_status poll_at(const trip *t, uint32_t stop) {
    return stop % 256 ? NQ_OK : nq_control_poll(t->control);
}

/* Makes a node's lists, and sets `kept` to the room that they take. */
static nq_status make_lists(const trip *t, uint32_t level, nq_walk_row row, uint32_t *kept) {
    const nq_routes *routes = t->walk->routes;
    nq_status status = NQ_OK;
    *kept = 0;
    for (uint32_t i = routes->level_start[level]; i < routes->level_end[level] && status == NQ_OK;
         i++) {
        arrivals a;
        find_arrivals(t, level, &routes->stop[i], &a);
        if (!make_room(t, level, *kept, a.partials)) return NQ_NO_MEMORY;
        const nq_partials list = nq_partials_from(lists_of(t, level), *kept);
        t->run[i] = (run){*kept, extend(t, &a, row, list)};
        *kept += nq_divide_up(t->run[i].count, NQ_MOST_PARTIALS) * NQ_MOST_PARTIALS;
        status = poll_at(t, i);
    }
    return status;
}

static void lay_out_tails(const nq_walk *walk, uint32_t first, uint32_t count, nq_tails *tails) {
    const uint32_t level = walk->routes->last_level;
    const nq_path *path = walk->path + first;
    uint32_t rows = 0;
    tails->count = count;
    if (walk->routes->queens < NQ_TAIL_ROWS) return;
    memset(tails->spared, 0, sizeof tails->spared);
    for (uint32_t i = 0; i < count; i++)
        rows |= 1U << path[i].row[level] | 1U << path[i].row[level + 1];
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *row = path[i].row + level;
        for (uint32_t j = 0; j < NQ_TAIL_ROWS; j++)
            tails->place[i][j] = nq_popcount(rows & nq_low_bits(row[j]));
        for (uint32_t apart = 1; apart < NQ_MAX_WIDTH; apart++)
            tails->spared[apart][i] = apart == nq_distance(row[0], row[1]) ? 0 : UINT32_MAX;
    }
    for (tails->rows = 0; rows; rows &= rows - 1)
        tails->row[tails->rows++] = row_at(walk, nq_lowest(rows));
}

/* Lists the branches of some paths that agree until just before the last level. */
static branch *list_branches(const trip *t, uint32_t first, uint32_t end, uint32_t *count) {
    const uint32_t level = t->walk->routes->last_level;
    const size_t most = NQ_WALK_LINES + (end - first) / NQ_MOST_TAILS;
    branch *list = nq_buffer_reserve(&t->walker->branches, most, sizeof *list, 0);
    for (*count = 0; list && first < end; ++*count) {
        const uint32_t next = level ? end_of_child(t->walk, level - 1, first, end) : end;
        branch *b = &list[*count];
        b->first = first;
        if (level) b->row = row_at(t->walk, t->walk->path[first].row[level - 1]);
        lay_out_tails(t->walk, first, nq_min(next - first, NQ_MOST_TAILS), &b->tails);
        first += b->tails.count;
    }
    return list;
}

static void finish(trip *t, const branch *b, const nq_stop *stop, nq_partials list,
                   uint32_t count) {
    const nq_routes *routes = t->walk->routes;
    const nq_finish job = {&b->tails,
                           stop->reach,
                           routes->ending + stop->first_ending,
                           stop->endings,
                           t->counts.entry + b->first,
                           t->counts.columns};
    if (count > t->longest) t->longest = count;
    if (routes->queens >= NQ_TAIL_ROWS)
        t->kernel->finish(&job, list, count, t->scratch);
    else
        job.counts[job.ending->cell * job.stride] += count;
}

/* The lists of the last level are used up as they are made. A stop's arrivals serve every branch in
 * turn, while they are in the cache. */
static nq_status finish_branches(trip *t, uint32_t first, uint32_t end) {
    const nq_routes *routes = t->walk->routes;
    const uint32_t level = routes->last_level;
    uint32_t branches = 0;
    const branch *list_of_branches = list_branches(t, first, end, &branches);
    nq_status status = list_of_branches ? NQ_OK : NQ_NO_MEMORY;
    for (uint32_t i = routes->level_start[level]; i < routes->level_end[level] && status == NQ_OK;
         i++) {
        arrivals a;
        if (level) find_arrivals(t, level, &routes->stop[i], &a);
        if (level && !make_room(t, level, 0, a.partials)) return NQ_NO_MEMORY;
        const nq_partials list = lists_of(t, level);
        for (const branch *b = list_of_branches; b < list_of_branches + branches; b++) {
            const uint32_t count = level ? extend(t, &a, b->row, list) : t->run[i].count;
            if (count) finish(t, b, &routes->stop[i], list, count);
        }
        status = poll_at(t, i);
    }
    return status;
}

/* The paths from `first` to `end` have the same first `level` rows, whose lists have been made. */
static nq_status descend(trip *t, uint32_t level, uint32_t first, uint32_t end) {
    if (level + 1 >= t->walk->routes->last_level) return finish_branches(t, first, end);
    nq_status status = NQ_OK;
    for (uint32_t next = 0, kept = 0; first < end && status == NQ_OK; first = next) {
        next = end_of_child(t->walk, level, first, end);
        status = make_lists(t, level + 1, row_at(t->walk, t->walk->path[first].row[level]), &kept);
        if (status == NQ_OK && kept) status = descend(t, level + 1, first, next);
    }
    return status;
}

/* A batch adds to a count at most two for each of its cell's endings and each partial placement
 * there. That shows that no count which was in range before the batch has wrapped. */
static nq_status check_counts(const trip *t) {
    const uint32_t queens = t->walk->routes->queens;
    uint32_t every_count = 0;
    for (size_t i = 0; i < (size_t)t->counts.rows * t->counts.columns; i++)
        every_count |= t->counts.entry[i];
    const bool may_have_wrapped = t->longest * nq_max(1, queens * queens) > INT32_MAX;
    return may_have_wrapped || every_count >= NQ_MOST_PAIRS ? NQ_OVERFLOW : NQ_OK;
}

static nq_status walk_batch(trip *t, const nq_piece *piece, uint32_t count) {
    if (!make_room(t, 0, 0, count)) return NQ_NO_MEMORY;
    const nq_partials list = lists_of(t, 0);
    for (uint32_t i = 0; i < count; i++) {
        list.sums[i] = (uint32_t)piece[i].diagonals;
        list.differences[i] = (uint32_t)(piece[i].diagonals >> NQ_DIFFERENCES);
    }
    nq_partials_pad(nq_partials_from(list, count), NQ_MOST_PARTIALS);
    t->run[t->walk->routes->level_start[0]] = (run){0, count};
    const nq_status status = descend(t, 0, 0, t->walk->paths);
    return status == NQ_OK ? check_counts(t) : status;
}

nq_status nq_walk_count(nq_joiner *joiner, nq_walker *walker, const nq_walk *walk,
                        nq_matrix *counts, nq_control *control) {
    assert(walk->paths > 0);
    *counts = (nq_matrix){.rows = walk->routes->cells, .columns = nq_padded(walk->paths)};
    const size_t entries = (size_t)counts->rows * counts->columns + NQ_WORDS;
    counts->entry = nq_buffer_reserve(&walker->counts, entries, sizeof *counts->entry, 0);
    trip t = {.walk = walk,
              .kernel = joiner->kernel,
              .scratch = joiner->scratch,
              .walker = walker,
              .control = control,
              .run = nq_buffer_reserve(&walker->runs, walk->routes->stops, sizeof *t.run, 0),
              .counts = *counts};
    if (!counts->entry || !t.run) return NQ_NO_MEMORY;
    memset(counts->entry, 0, entries * sizeof *counts->entry);

    nq_pieces *pieces = &joiner->pieces;
    const nq_lattice start = nq_lattice_of(walk->n, NULL, walk->start_rows, NQ_EVEN, NQ_EVEN);
    nq_pieces_start(pieces, 1);
    nq_status status = nq_pieces_add(
        pieces, &start, (nq_cells){.sets = &walk->start_columns, .count = 1}, 0, control);
    uint32_t batches = nq_divide_up(pieces->count, batch_size(walk));
    for (uint32_t first = 0; batches && status == NQ_OK; batches--) {
        const uint32_t count = (pieces->count - first) / batches;
        status = walk_batch(&t, pieces->piece + first, count);
        first += count;
    }
    return status;
}
