/* Where the cost of some work lies, and how long the rest of it will take. */
#ifndef NQ_RUN_PACE_H
#define NQ_RUN_PACE_H

#include "base/moments.h"
#include "run/work.h"

#include <stdbool.h>

/* ---- The cost, by the jobs' models ---- */

/* The work may have billions of units, so
 * they are cut into equal stretches, and a few units stand for each. */

enum { NQ_MOST_STRETCHES = 2048 };

typedef struct nq_cost_map {
    uint32_t stretches;
    uint64_t first[NQ_MOST_STRETCHES + NQ_PARTS + 1]; /* each stretch's first unit, and the end */
    double before[NQ_MOST_STRETCHES + NQ_PARTS + 1];  /* the share of the cost before it: rising */
    uint32_t main_stretches;                          /* those of the first job */
    double cost;                                      /* of those, on the scale of its model */
} nq_cost_map;

void nq_cost_map_init(nq_cost_map *map, const nq_work *work);

/* The share of the cost that lies before a unit, from 0 to 1. */
double nq_cost_map_before(const nq_cost_map *map, uint64_t unit);

static inline double nq_cost_map_share(const nq_cost_map *map, nq_range units) {
    return nq_cost_map_before(map, units.end) - nq_cost_map_before(map, units.first);
}

/* The stretch in which a share of the cost is reached. The map is not empty. */
uint32_t nq_cost_map_stretch(const nq_cost_map *map, double share);

/* ---- The time left, by the pace of the parts that are done ---- */

/* The pool takes its chunks in scattered order, so those that are done are a fair sample of the
 * rest, and the model of their cost need be right only roughly. */

typedef struct nq_pace {
    double left_at_start; /* the share of the whole cost that this run began with */
    nq_moments chunks;    /* seconds per cost, of each chunk that it has finished */
    bool trusted;         /* once it is, it stays so */
} nq_pace;

/* `seconds` went into the work that is done, and `pending` into units that are not yet. Negative
 * while there is too little to go on. */
double nq_pace_seconds_left(nq_pace *pace, double left, double seconds, double pending);

#endif
