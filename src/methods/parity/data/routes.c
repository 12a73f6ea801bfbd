/* Finds the stops from the cells backwards, a level at a time. */
#include "methods/parity/data/routes.h"

#include "platform/compiler.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* A set of columns is its lowest one, and the 15 that may follow. */
enum { KEYS = (NQ_WALK_LINES << (NQ_MAX_WIDTH - 1)) + 1 };

enum { MOST_CELLS = 1 << 22 }; /* that an ending can name */

typedef struct builder {
    nq_routes *routes;
    uint32_t *index_of; /* by key. An entry counts only if that stop has those columns. */
} builder;

static uint32_t key_of(uint32_t columns) {
    if (!columns) return KEYS - 1;
    uint32_t lowest = nq_lowest(columns);
    assert(columns >> lowest >> NQ_MAX_WIDTH == 0);
    return lowest << (NQ_MAX_WIDTH - 1) | columns >> lowest >> 1;
}

/* Finds or adds a stop. There is room for it. */
static nq_stop *stop_at(const builder *b, uint32_t used) {
    nq_routes *r = b->routes;
    uint32_t *index = &b->index_of[key_of(used)];
    if (*index >= r->stops || r->stop[*index].used != used) {
        *index = r->stops++;
        r->stop[*index] = (nq_stop){.used = used};
    }
    return &r->stop[*index];
}

static bool make_room(nq_routes *r, uint32_t more) {
    r->stop = nq_buffer_reserve(&r->stop_buffer, r->stops + more, sizeof *r->stop, r->stops);
    return r->stop != NULL;
}

static int ascending(const void *a, const void *b) {
    uint32_t first = ((const nq_stop *)a)->used, second = ((const nq_stop *)b)->used;
    return (first > second) - (first < second);
}

/* In order, neighbouring stops read mostly the same lists, which stay in the cache. */
static void close_level(const builder *b, uint32_t level, uint32_t start) {
    nq_routes *r = b->routes;
    r->level_start[level] = start;
    r->level_end[level] = r->stops;
    qsort(r->stop + start, r->stops - start, sizeof *r->stop, ascending);
    for (uint32_t i = start; i < r->stops; i++) b->index_of[key_of(r->stop[i].used)] = i;
}

/* Counts an ending at its stop, and if `store` also writes it there. */
static void add_ending(const builder *b, uint32_t used, uint32_t reach, nq_ending ending,
                       bool store) {
    nq_stop *stop = stop_at(b, used);
    if (store) b->routes->ending[stop->first_ending + stop->endings] = ending;
    stop->endings++;
    stop->reach |= reach;
}

/* A cell with too few queens for a tail is its own stop. */
static void add_endings(const builder *b, uint32_t columns, uint32_t cell, bool store) {
    nq_ending ending = {.cell = cell & (MOST_CELLS - 1)};
    if (b->routes->queens < NQ_TAIL_ROWS) add_ending(b, columns, 0, ending, store);
    for (uint32_t first = columns; first; first &= first - 1)
        for (uint32_t second = first & (first - 1); second; second &= second - 1) {
            const uint32_t two = (first & -first) | (second & -second);
            ending.first = nq_lowest(first) % NQ_WALK_LINES;
            ending.second = nq_lowest(second) % NQ_WALK_LINES;
            add_ending(b, columns ^ two, two, ending, store);
        }
}

static nq_status build_last_level(const builder *b, const uint32_t *cells) {
    nq_routes *r = b->routes;
    uint32_t each = nq_binomial(r->queens, r->last_level);
    r->ending = nq_buffer_reserve(&r->ending_buffer, (size_t)r->cells * each, sizeof *r->ending, 0);
    for (uint32_t cell = 0; cell < r->cells; cell++) {
        if (!make_room(r, each)) return NQ_NO_MEMORY;
        add_endings(b, cells[cell], cell, false);
    }
    if (!r->ending) return NQ_NO_MEMORY;
    close_level(b, r->last_level, 0);
    for (uint32_t i = 0, next = 0; i < r->stops; i++) {
        r->stop[i].first_ending = next;
        next += r->stop[i].endings;
        r->stop[i].endings = 0;
    }
    for (uint32_t cell = 0; cell < r->cells; cell++) add_endings(b, cells[cell], cell, true);
    return NQ_OK;
}

/* Adds the level before `level`, and links the two. */
static nq_status link_back(const builder *b, uint32_t level, uint32_t *links) {
    nq_routes *r = b->routes;
    uint32_t start = r->level_start[level], end = r->level_end[level];
    for (uint32_t i = start; i < end; i++) {
        if (!make_room(r, level)) return NQ_NO_MEMORY;
        const nq_stop later = r->stop[i];
        for (uint32_t rest = later.used; rest; rest &= rest - 1)
            stop_at(b, later.used ^ (rest & -rest));
    }
    close_level(b, level - 1, end);

    r->link = nq_buffer_reserve(&r->link_buffer, *links + (size_t)(end - start) * level,
                                sizeof *r->link, *links);
    if (!r->link) return NQ_NO_MEMORY;
    for (nq_stop *later = r->stop + start; later < r->stop + end; later++) {
        later->first_link = *links;
        for (uint32_t rest = later->used; rest; rest &= rest - 1)
            r->link[(*links)++] = b->index_of[key_of(later->used ^ (rest & -rest))];
    }
    return NQ_OK;
}

nq_status nq_routes_build(nq_routes *routes, const uint32_t *cells, uint32_t count, uint32_t queens,
                          nq_buffer *look_up) {
    assert(count > 0 && count <= MOST_CELLS && queens <= NQ_MAX_WIDTH);
    bool fresh = !look_up->data;
    builder b = {routes, nq_buffer_reserve(look_up, KEYS, sizeof *b.index_of, 0)};
    if (!b.index_of) return NQ_NO_MEMORY;
    if (fresh) memset(b.index_of, 0, KEYS * sizeof *b.index_of);

    routes->cells = count;
    routes->queens = queens;
    routes->last_level = queens < NQ_TAIL_ROWS ? queens : queens - NQ_TAIL_ROWS;
    routes->stops = 0;
    nq_status status = build_last_level(&b, cells);
    for (uint32_t level = routes->last_level, links = 0; level && status == NQ_OK; level--)
        status = link_back(&b, level, &links);
    return status;
}

size_t nq_routes_bytes(const nq_routes *routes) {
    return routes->stop_buffer.used + routes->link_buffer.used + routes->ending_buffer.used;
}

void nq_routes_free(nq_routes *routes) {
    nq_buffer_free(&routes->stop_buffer);
    nq_buffer_free(&routes->link_buffer);
    nq_buffer_free(&routes->ending_buffer);
}
