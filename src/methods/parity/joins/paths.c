/* Builds the tree from its leaves. A node is a set of rows. Each needs a parent, which is the node
 * less its tail, or less one row. So each level is a problem of covering the nodes with few and
 * cheap parents, which is solved greedily. */
#include "methods/parity/joins/paths.h"

#include "base/number.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* What it costs to make a list, as a multiple of the cost of one tail, or one child, that uses it.
 * Larger values share more, and put up with longer lists. */
#define LIST_PER_TAIL 10.0
#define LIST_PER_CHILD 1.5

typedef struct node {
    uint32_t rows, parent;
    double least; /* the length of its shortest possible parent */
    bool covered;
} node;

/* A possible parent, and the nodes that it could serve: a run of `offer`. */
typedef struct choice {
    uint32_t rows, first, end;
    double length;
    uint32_t waiting; /* how many of those are not covered yet */
    double worth;     /* the sum of their `least` */
} choice;

typedef struct level {
    const double *freedom; /* of each row */
    node *node;
    uint32_t nodes;
    uint64_t *offer; /* a parent's rows, and below them the index of a node that it could serve */
    uint32_t offers;
    choice *choice;
    uint32_t choices;
} level;

/* About what share of a row's squares is free. The queens yet to come will stand much as the
 * start's do, and each attacks fewer squares of a row that is further away. */
static void estimate_freedom(uint32_t n, uint32_t start_rows, double freedom[NQ_WALK_LINES]) {
    const double lines = n + 8;
    for (uint32_t row = 0; row < NQ_WALK_LINES; row++) {
        freedom[row] = 1;
        for (uint32_t rest = start_rows; rest; rest &= rest - 1) {
            const uint32_t apart = nq_distance(2 * row + 1, 2 * (NQ_WALK_ORIGIN + nq_lowest(rest)));
            const double spared = 1 - 6.0 * (n - nq_min(apart, n)) / (lines * lines);
            freedom[row] *= spared * spared;
        }
    }
}

/* Of the lists of a node, on any scale. */
static double length_of(const level *l, uint32_t rows) {
    double length = 1;
    for (; rows; rows &= rows - 1) length *= l->freedom[nq_lowest(rows)];
    return length;
}

static int ascending(const void *a, const void *b) {
    const uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static void list_offers(level *l, bool tails) {
    l->offers = 0;
    for (uint32_t i = 0; i < l->nodes; i++)
        for (uint32_t first = l->node[i].rows; first; first &= first - 1) {
            const uint64_t rows = l->node[i].rows ^ (first & -first);
            if (!tails) l->offer[l->offers++] = rows << 32 | i;
            for (uint32_t second = first & (first - 1); second && tails; second &= second - 1)
                l->offer[l->offers++] = (rows ^ (second & -second)) << 32 | i;
        }
    qsort(l->offer, l->offers, sizeof *l->offer, ascending);
}

static node *offered(const level *l, uint32_t offer) { return &l->node[(uint32_t)l->offer[offer]]; }

static void list_choices(level *l) {
    l->choices = 0;
    for (uint32_t i = 0; i < l->offers; i++) {
        const uint32_t rows = (uint32_t)(l->offer[i] >> 32);
        if (!i || rows != l->choice[l->choices - 1].rows)
            l->choice[l->choices++] =
                (choice){.rows = rows, .first = i, .length = length_of(l, rows)};
        choice *c = &l->choice[l->choices - 1];
        c->end = i + 1;
        if (c->length < offered(l, i)->least) offered(l, i)->least = c->length;
    }
}

static void count_waiting(const level *l, choice *c) {
    c->waiting = 0;
    c->worth = 0;
    for (uint32_t i = c->first; i < c->end; i++) {
        if (offered(l, i)->covered) continue;
        c->waiting++;
        c->worth += offered(l, i)->least;
    }
}

/* How much cheaper its waiting nodes would be with it than each on its own. */
static double merit_of(const choice *c, double list_cost) {
    return c->worth / (c->length * (list_cost + c->waiting));
}

/* A merit only falls as nodes are covered, so a choice is counted again only when its old merit
 * would make it the best. NULL once every node is covered. */
static choice *best_choice(const level *l, double list_cost) {
    choice *best = NULL;
    double most = 0;
    for (choice *c = l->choice; c < l->choice + l->choices; c++) {
        if (c->worth <= most * c->length * (list_cost + c->waiting)) continue;
        count_waiting(l, c);
        if (merit_of(c, list_cost) <= most) continue;
        most = merit_of(c, list_cost);
        best = c;
    }
    return best;
}

/* Gives each node the shortest of the parents that were taken. */
static void choose_parents(level *l, double list_cost) {
    for (choice *c = l->choice; c < l->choice + l->choices; c++) count_waiting(l, c);
    for (choice *c; (c = best_choice(l, list_cost)) != NULL;)
        for (uint32_t i = c->first; i < c->end; i++) {
            node *child = offered(l, i);
            if (!child->covered || c->length < length_of(l, child->parent)) child->parent = c->rows;
            child->covered = true;
        }
}

static int by_rows(const void *a, const void *b) {
    const uint32_t first = ((const node *)a)->rows, second = ((const node *)b)->rows;
    return (first > second) - (first < second);
}

/* The nodes are what the paths still lack, which is `rest`. */
static void list_nodes(level *l, const uint32_t *rest, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) l->node[i] = (node){.rows = rest[i], .least = 2};
    qsort(l->node, count, sizeof *l->node, by_rows);
    l->nodes = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!i || l->node[i].rows != l->node[l->nodes - 1].rows) l->node[l->nodes++] = l->node[i];
}

/* Moves the rows that each path's parent lacks from `rest` into the path. */
static void step_back(const level *l, nq_path *path, uint32_t *rest, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const node *own =
            bsearch(&(node){.rows = rest[i]}, l->node, l->nodes, sizeof *own, by_rows);
        assert(own && own->covered);
        uint32_t depth = nq_popcount(own->parent);
        for (uint32_t last = rest[i] ^ own->parent; last; last &= last - 1)
            path[i].row[depth++] = (uint8_t)nq_lowest(last);
        rest[i] = own->parent;
    }
}

static int by_path(const void *a, const void *b) {
    return memcmp(((const nq_path *)a)->row, ((const nq_path *)b)->row, NQ_MAX_WIDTH);
}

const nq_path *nq_plan_paths(nq_planner *planner, uint32_t n, uint32_t start_rows,
                             const uint32_t *sets, uint32_t count) {
    assert(count > 0);
    const uint32_t queens = nq_popcount(sets[0]);
    const size_t most_offers = (size_t)count * nq_max(queens, queens * (queens - 1) / 2);
    double freedom[NQ_WALK_LINES];
    level l = {.freedom = freedom,
               .node = nq_buffer_reserve(&planner->nodes, count, sizeof(node) + sizeof *sets, 0),
               .offer = nq_buffer_reserve(&planner->offers, most_offers, sizeof *l.offer, 0),
               .choice = nq_buffer_reserve(&planner->choices, most_offers, sizeof *l.choice, 0)};
    nq_path *path = nq_buffer_reserve(&planner->paths, count, sizeof *path, 0);
    if (!l.node || !l.offer || !l.choice || !path) return NULL;

    uint32_t *rest = memcpy(l.node + count, sets, count * sizeof *sets);
    for (uint32_t i = 0; i < count; i++) path[i] = (nq_path){.set = i};
    estimate_freedom(n, start_rows, freedom);
    for (bool tails = queens >= NQ_TAIL_ROWS; rest[0]; tails = false) {
        list_nodes(&l, rest, count);
        list_offers(&l, tails);
        list_choices(&l);
        choose_parents(&l, tails ? LIST_PER_TAIL : LIST_PER_CHILD);
        step_back(&l, path, rest, count);
    }
    qsort(path, count, sizeof *path, by_path);
    return path;
}

size_t nq_planner_bytes(const nq_planner *planner) {
    return planner->paths.used + planner->nodes.used + planner->offers.used + planner->choices.used;
}

void nq_planner_free(nq_planner *planner) {
    nq_buffer_free(&planner->paths);
    nq_buffer_free(&planner->nodes);
    nq_buffer_free(&planner->offers);
    nq_buffer_free(&planner->choices);
}
