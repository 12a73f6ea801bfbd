/* The method "necklace": presents the scheme "necklace-1" as a job. */
#include "methods/method.h"
#include "methods/parity/joins/cost.h"
#include "methods/parity/necklace/worker.h"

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

static nq_status run(void *argument, uint64_t number, nq_control *control, nq_tally *tally) {
    nq_necklace_worker *worker = argument;
    nq_necklace_unit unit = nq_necklace_1_unit(&worker->plan->scheme, number);
    nq_audit_enter(&worker->audit, number);
    return nq_necklace_1_count(worker, &unit, control, tally);
}

static double cost(const void *argument, uint64_t number) {
    const nq_necklace_plan *plan = argument;
    const nq_necklace_unit unit = nq_necklace_1_unit(&plan->scheme, number);
    const uint32_t n = unit.stratum->n, black = nq_queens_of(unit.stratum, NQ_BLACK);
    double b_words = 0;
    for (uint32_t i = 0; i < unit.b_count; i++)
        b_words += unit.b[i]->words * (unit.b[i]->word == unit.b[i]->mirror ? 0.6 : 1);
    double entries = (double)unit.a->words * unit.a2->words * b_words * unit.b2_count *
                     nq_max(1, unit.stratum->width[NQ_SECOND]) * (n % 2 ? 1 : 4);
    double seconds = 0;
    for (uint32_t colour = 0; colour < NQ_COLOURS; colour++) {
        uint32_t queens = colour == NQ_BLACK ? black : n - black;
        seconds += nq_slot_share(queens, n) * nq_slot_share(queens, n) *
                   nq_entry_seconds(kind_for(queens, n), queens, n);
    }
    return entries * seconds * nq_live_share(nq_max(black, n - black), n);
}

static nq_range family(const void *argument, uint64_t number) {
    const nq_necklace_plan *plan = argument;
    nq_necklace_unit unit = nq_necklace_1_unit(&plan->scheme, number);
    return (nq_range){unit.family_first, unit.family_end};
}

static nq_status sample(void *argument, uint64_t number, uint64_t seed, nq_control *control,
                        nq_sample *result) {
    nq_necklace_worker *worker = argument;
    const uint32_t step = (uint32_t)(cost(worker->plan, number) / SAMPLE_SECONDS);
    return nq_necklace_sample(worker, run, number, (const uint32_t[]){step, step}, seed, control,
                              result);
}

static nq_status count(nq_call *call, nq_board *board, nq_job *job) {
    nq_necklace_plan *plan = calloc(1, sizeof *plan);
    if (!plan) return NQ_NO_MEMORY;
    if (nq_necklace_1_init(&plan->scheme, board->n) != NQ_OK) {
        nq_necklace_plan_free(plan);
        return NQ_NO_MEMORY;
    }
    plan->joins = nq_join_settings_of(&call->options, kind_for);
    plan->table_bytes = UINT64_MAX; /* a unit has few rows */
    *job = (nq_job){.scheme = NQ_NECKLACE_1_SCHEME,
                    .plan = plan,
                    .free_plan = nq_necklace_plan_free,
                    .units = plan->scheme.units,
                    .block = 1,
                    .open = nq_necklace_worker_new,
                    .close = nq_necklace_worker_free,
                    .run = run,
                    .worker_bytes = nq_worker_bytes(board->n, 20, board->n <= 30 ? 900 : 1600),
                    .cost = cost,
                    .cost_is_seconds = true,
                    .family = family,
                    .sampling_seconds = NQ_SAMPLING_SECONDS,
                    .sample = sample};
    return NQ_OK;
}

const nq_method nq_method_necklace = {
    .name = "necklace",
    .largest = NQ_MAX_COUNT_SIZE,
    .scheme = NQ_NECKLACE_1_SCHEME,
    .count = count,
};
