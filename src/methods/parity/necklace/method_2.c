/* The method "necklace-2": presents the scheme of that name as a job. */
#include "methods/method.h"
#include "methods/parity/joins/cost.h"
#include "methods/parity/necklace/worker.h"

#include <stdlib.h>

/* The most that a process should take, and how much more for each further thread. */
#define PROCESS_BYTES 8e9
#define THREAD_BYTES 3e8

/* With a smaller table, too few rows would share their walks to be worth going on. */
enum { LEAST_TABLE_BYTES = 16000000 };

/* A forecast thins the joins of each colour until they should take about this long. */
#define SAMPLE_SECONDS 0.25

static nq_status run(void *argument, uint64_t number, nq_control *control, nq_tally *tally) {
    nq_necklace_worker *worker = argument;
    nq_class_unit unit = nq_necklace_2_unit(&worker->plan->scheme, number);
    nq_audit_enter(&worker->audit, number);
    return nq_necklace_2_count(worker, &unit, control, tally);
}

static double cost(const void *argument, uint64_t number) {
    const nq_necklace_plan *plan = argument;
    const nq_class_unit unit = nq_necklace_2_unit(&plan->scheme, number);
    const nq_necklace_stratum *stratum = unit.stratum;
    const uint32_t n = stratum->n, black = nq_queens_of(stratum, NQ_BLACK);
    double settings =
        (double)unit.a->words * unit.column->words * nq_sides(stratum) * nq_sides(stratum);
    settings *= (double)nq_necklaces_with(stratum, unit.a, NQ_SECOND) *
                nq_max(1, stratum->width[NQ_SECOND]);
    settings *= (double)nq_necklaces_with(stratum, unit.a, !stratum->fixed) *
                nq_max(1, stratum->width[!stratum->fixed]);
    settings /= (double)(unit.family_end - unit.family_first);
    if (unit.column->word == unit.column->mirror) settings *= 0.6;
    double seconds = 0;
    for (uint32_t colour = 0; colour < NQ_COLOURS; colour++) {
        const uint32_t queens = nq_queens_of(stratum, colour);
        const double share = nq_slot_share(queens, n);
        seconds += share * share * nq_shared_walk_seconds(queens, n);
    }
    return settings * seconds * nq_live_share(nq_max(black, n - black), n);
}

static nq_range family(const void *argument, uint64_t number) {
    const nq_necklace_plan *plan = argument;
    nq_class_unit unit = nq_necklace_2_unit(&plan->scheme, number);
    return (nq_range){unit.family_first, unit.family_end};
}

/* The lead has few walks, and long ones. No step passes their number, lest a sample miss them all.
 */
static nq_status sample(void *argument, uint64_t number, uint64_t seed, nq_control *control,
                        nq_sample *result) {
    nq_necklace_worker *worker = argument;
    const nq_class_unit unit = nq_necklace_2_unit(&worker->plan->scheme, number);
    const uint32_t step = (uint32_t)(cost(worker->plan, number) / 2 / SAMPLE_SECONDS);
    const uint32_t lead_step = nq_min(step, unit.a->words * unit.column->words / 4);
    return nq_necklace_sample(worker, run, number, (const uint32_t[]){step, lead_step}, seed,
                              control, result);
}

/* What each thread's table may take, beside lists of `list_bytes`. */
static uint64_t table_share(nq_call *call, double list_bytes) {
    const double threads = call->options.threads;
    const double allowed = PROCESS_BYTES + THREAD_BYTES * (threads - 1);
    const double there = 0.8 * (double)nq_memory_limit();
    const double share = (there < allowed ? there : allowed) / threads - list_bytes;
    if (there < allowed && share < list_bytes) nq_control_note(&call->control, NQ_SHORT_OF_MEMORY);
    return share > LEAST_TABLE_BYTES ? (uint64_t)share : LEAST_TABLE_BYTES;
}

static bool halve_table(void *argument, uint64_t table_bytes) {
    nq_necklace_plan *plan = argument;
    if (table_bytes <= LEAST_TABLE_BYTES || table_bytes > plan->table_bytes) return false;
    plan->table_bytes = table_bytes / 2;
    return true;
}

static nq_status count(nq_call *call, nq_board *board, nq_job *job) {
    nq_necklace_plan *plan = calloc(1, sizeof *plan);
    if (!plan) return NQ_NO_MEMORY;
    if (nq_necklace_2_init(&plan->scheme, board->n) != NQ_OK) {
        nq_necklace_plan_free(plan);
        return NQ_NO_MEMORY;
    }
    const uint64_t list_bytes =
        nq_worker_bytes(board->n > 8 ? board->n - 8 : 0, 15, board->n <= 30 ? 200 : 400);
    plan->joins = nq_join_settings_of(&call->options, NULL);
    plan->table_bytes = table_share(call, (double)list_bytes);
    *job = (nq_job){.scheme = NQ_NECKLACE_2_SCHEME,
                    .plan = plan,
                    .free_plan = nq_necklace_plan_free,
                    .units = plan->scheme.units,
                    .block = 1,
                    .open = nq_necklace_worker_new,
                    .close = nq_necklace_worker_free,
                    .run = run,
                    .worker_bytes = list_bytes + list_bytes / 2,
                    .halve_table = halve_table,
                    .cost = cost,
                    .cost_is_seconds = true,
                    .family = family,
                    .sampling_seconds = NQ_SAMPLING_SECONDS,
                    .sample = sample};
    return NQ_OK;
}

const nq_method nq_method_necklace_2 = {
    .name = "necklace-2",
    .largest = NQ_MAX_COUNT_SIZE,
    .scheme = NQ_NECKLACE_2_SCHEME,
    .count = count,
};
