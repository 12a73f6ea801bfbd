/* The method "parity": presents the scheme "parity-1" as a job. */
#include "base/random.h"
#include "methods/method.h"
#include "methods/parity/schemes/cost.h"
#include "methods/parity/schemes/tile_worker.h"
#include "platform/machine.h"

#include <stdlib.h>

static void free_plan(void *argument) {
    nq_parity_plan *plan = argument;
    nq_scheme_free(&plan->scheme);
    free(plan->position);
    free(plan);
}

static void *open_worker(const void *plan) { return nq_parity_worker_new(plan); }
static void close_worker(void *worker) { nq_parity_worker_free(worker); }

static nq_status run(void *argument, uint64_t unit, nq_watch *watch, nq_tally *tally) {
    nq_parity_worker *worker = argument;
    return nq_parity_count_unit(worker, nq_scheme_unit(&worker->plan->scheme, unit), watch,
                                &tally->part[NQ_TOTAL]);
}

static double position(const void *argument, uint64_t unit) {
    const nq_parity_plan *plan = argument;
    const nq_tile *tile = nq_scheme_tile(&plan->scheme, unit);
    const double *at = &plan->position[tile - plan->scheme.tile];
    return at[0] + (at[1] - at[0]) * (double)(unit - tile->first_unit) /
                       (double)(tile[1].first_unit - tile->first_unit);
}

/* Moves a unit to column ranges drawn in proportion to their length, as the last ones are short.
 * Returns how many such pairs of ranges would make up the tile. */
static double pick_ranges(nq_unit *unit, nq_random *random) {
    const nq_stratum *stratum = unit->tile->stratum;
    double ranges = 1;
    for (uint32_t parity = 0; parity < 2; parity++) {
        uint32_t sets = nq_tile_limit(unit->tile, parity);
        uint32_t first = nq_random_below(random, sets) / stratum->range * stratum->range;
        unit->first_column[parity] = first;
        ranges *= (double)sets / nq_min(stratum->range, sets - first);
    }
    return ranges;
}

/* Picks a unit's lanes in proportion to their modelled cost, builds them, and runs them against
 * random Ro sets for about as long again. A real count builds them once for all the Ro sets. */
static nq_status sample(void *argument, uint32_t index, double where, uint64_t seed,
                        nq_watch *watch, nq_sample *result) {
    nq_parity_worker *worker = argument;
    const nq_parity_plan *plan = worker->plan;
    const nq_stratum *stratum = &plan->scheme.stratum[index];
    const nq_tile *tile = nq_scheme_tile(&plan->scheme, stratum->first_unit);
    const double *at = &plan->position[tile - plan->scheme.tile];
    double cost = position(plan, stratum->first_unit + stratum->units) - at[0];
    double target = at[0] + where * cost;
    while (tile[1].stratum == stratum && at[1] <= target) tile++, at++;

    nq_random random = nq_random_new(seed, 0);
    nq_unit unit = nq_scheme_unit(&plan->scheme, tile->first_unit);
    double ranges = pick_ranges(&unit, &random);
    uint32_t odd_sets = nq_tile_limit(tile, NQ_ODD), runs = 0;
    double began = nq_thread_seconds(), joining = 0;
    worker->lane_seconds = 0;
    worker->lanes_built = 0;
    do {
        nq_u128 unused = {0, 0};
        unit.odd_rows = nq_random_below(&random, odd_sets);
        nq_status status = nq_parity_count_unit(worker, unit, watch, &unused);
        if (status != NQ_OK) return status;
        joining = nq_thread_seconds() - began - worker->lane_seconds;
    } while (++runs < odd_sets && joining < worker->lane_seconds);

    double tile_seconds = (worker->lane_seconds + joining / runs * odd_sets) * ranges;
    result->seconds = at[1] > at[0] ? tile_seconds * cost / (at[1] - at[0]) : 0;
    result->bytes = nq_parity_worker_bytes(worker);
    return NQ_OK;
}

static nq_status count(nq_call *call, nq_board *board, nq_job *job) {
    nq_parity_plan *plan = calloc(1, sizeof *plan);
    if (!plan) return NQ_NO_MEMORY;
    nq_status status = nq_scheme_init(&plan->scheme, board->n, board->bare);
    plan->position = status == NQ_OK ? nq_tile_positions(&plan->scheme) : NULL;
    if (!plan->position) {
        free_plan(plan);
        return NQ_NO_MEMORY;
    }
    plan->kernel = nq_kernel_find(call->options.kernel);
    plan->join_for = nq_join_for;
    for (uint32_t row = 0; row < board->n && board->given; row++)
        if (board->given[row] != NQ_NONE) plan->squares[row] = 1U << board->given[row];
    for (uint32_t i = 0; i < board->open; i++)
        for (uint32_t j = 0; j < board->open; j++)
            plan->squares[board->row[i]] |= (uint32_t)(board->candidates[i] >> j & 1)
                                            << board->column[j];

    *job = (nq_job){.scheme = NQ_PARITY_SCHEME,
                    .plan = plan,
                    .free_plan = free_plan,
                    .units = board->hopeless ? 0 : plan->scheme.units,
                    .block = NQ_BLOCK_UNITS,
                    .open = open_worker,
                    .close = close_worker,
                    .run = run,
                    .position = position,
                    .strata = plan->scheme.strata,
                    .sample = sample};
    return NQ_OK;
}

const nq_method nq_method_parity = {
    .name = "parity",
    .largest = NQ_MAX_COUNT_SIZE,
    .takes_givens = true,
    .scheme = NQ_PARITY_SCHEME,
    .count = count,
};
