/* The method "necklace": presents the scheme "necklace-1" as a job. */
#include "methods/method.h"
#include "methods/parity/joins/cost.h"
#include "methods/parity/necklace/worker.h"
#include "platform/machine.h"

#include <stdlib.h>

/* From this size on the cells are large enough for the walked join to win. A little below it, so
 * are those of a colour with many queens, whose lanes would also take gigabytes. */
enum { WALKED_SIZE = 27, WALKED_SIZE_PLUS_QUEENS = 42 };

/* A forecast thins a unit's joins until they should take about this long. */
#define SAMPLE_SECONDS 0.25

static nq_join_kind kind_for(uint32_t queens, uint32_t n) {
    bool walked = n >= WALKED_SIZE || n + nq_max(queens, n - queens) >= WALKED_SIZE_PLUS_QUEENS;
    return walked ? NQ_JOIN_WALKED : nq_listed_join_for(queens, n);
}

static void free_plan(void *argument) {
    nq_necklace_plan *plan = argument;
    nq_necklaces_free(&plan->scheme);
    free(plan);
}

static void *open_worker(const void *plan) { return nq_necklace_worker_new(plan); }
static void close_worker(void *worker) { nq_necklace_worker_free(worker); }

static nq_status run(void *argument, uint64_t number, nq_control *control, nq_tally *tally) {
    nq_necklace_worker *worker = argument;
    nq_necklace_unit unit = nq_necklaces_unit(&worker->plan->scheme, number);
    nq_audit_enter(&worker->audit, number);
    return nq_necklace_count_unit(worker, &unit, control, tally);
}

/* The share of the settings of an axis in which a colour has a slot. */
static double slot_share(uint32_t queens, uint32_t n) {
    double owns = n ? (double)queens / n : 1;
    return n % 2 ? owns * (2 - owns) : owns;
}

static double cost(const void *argument, uint64_t number) {
    const nq_necklace_plan *plan = argument;
    const nq_necklace_unit unit = nq_necklaces_unit(&plan->scheme, number);
    const uint32_t n = unit.stratum->n, black = nq_black_queens(unit.stratum);
    double b_words = 0;
    for (uint32_t i = 0; i < unit.b_count; i++)
        b_words += unit.b[i]->words * (unit.b[i]->word == unit.b[i]->mirror ? 0.6 : 1);
    double entries = (double)unit.a->words * unit.a2->words * b_words * unit.b2_count *
                     nq_max(1, unit.stratum->width[NQ_SECOND]) * (n % 2 ? 1 : 4);
    double seconds = 0;
    for (uint32_t colour = 0; colour < NQ_COLOURS; colour++) {
        uint32_t queens = colour == NQ_BLACK ? black : n - black;
        seconds += slot_share(queens, n) * slot_share(queens, n) *
                   nq_entry_seconds(kind_for(queens, n), queens, n);
    }
    return entries * seconds * nq_live_share(nq_max(black, n - black), n);
}

static nq_range family(const void *argument, uint64_t number) {
    const nq_necklace_plan *plan = argument;
    nq_necklace_unit unit = nq_necklaces_unit(&plan->scheme, number);
    return (nq_range){unit.family_first, unit.family_end};
}

static nq_status sample(void *argument, uint64_t number, uint64_t seed, nq_control *control,
                        nq_sample *result) {
    nq_necklace_worker *worker = argument;
    nq_random random = nq_random_new(seed, 0);
    nq_tally unused = {0};
    /* An odd step falls in with the joins' own patterns less often. */
    const uint32_t thinning = (uint32_t)(cost(worker->plan, number) / SAMPLE_SECONDS) | 1;
    worker->tabler.thinning = thinning;
    worker->tabler.joins = nq_random_below(&random, thinning);
    worker->audit.share = 0;
    worker->setup_seconds = 0;
    nq_necklace_worker_forget(worker);
    double began = nq_thread_seconds();
    nq_status status = run(worker, number, control, &unused);
    result->seconds = (nq_thread_seconds() - began - worker->setup_seconds) * thinning;
    result->setup_seconds = worker->setup_seconds;
    result->bytes = nq_necklace_worker_bytes(worker);
    return status;
}

static nq_status count(nq_call *call, nq_board *board, nq_job *job) {
    nq_necklace_plan *plan = calloc(1, sizeof *plan);
    if (!plan) return NQ_NO_MEMORY;
    if (nq_necklaces_init(&plan->scheme, board->n) != NQ_OK) {
        free_plan(plan);
        return NQ_NO_MEMORY;
    }
    plan->joins = nq_join_settings_of(&call->options, kind_for);
    *job = (nq_job){.scheme = NQ_NECKLACE_SCHEME,
                    .plan = plan,
                    .free_plan = free_plan,
                    .units = plan->scheme.units,
                    .block = 1,
                    .open = open_worker,
                    .close = close_worker,
                    .run = run,
                    .worker_bytes = nq_worker_bytes(board->n, 20, board->n <= 30 ? 900 : 1600),
                    .cost = cost,
                    .family = family,
                    .sampling_seconds = NQ_SAMPLING_SECONDS,
                    .sample = sample};
    return NQ_OK;
}

const nq_method nq_method_necklace = {
    .name = "necklace",
    .largest = NQ_MAX_COUNT_SIZE,
    .scheme = NQ_NECKLACE_SCHEME,
    .count = count,
};
