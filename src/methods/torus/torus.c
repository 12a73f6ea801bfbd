/* The method "torus", and its scheme "torus-1". Frozen: see docs/formats.md.
 *
 * Every placement has a first class of steps that occurs in it, and so has images with queens at
 * 0,0 and at the least step of that class. Only such boards are searched, and the least of a
 * placement's images counts for them all. The first class has nearly all the work: the later ones
 * are barred from so many steps that their searches die at once. */
#include "base/random.h"
#include "methods/method.h"
#include "methods/torus/search.h"
#include "platform/machine.h"

#include <stdlib.h>

#define SCHEME "torus-1"

/* A unit fixes one more queen for so many rows, up to a limit. */
enum { ROWS_PER_FIXED_QUEEN = 6, MOST_FIXED_QUEENS = 5 };

/* A forecast times the search of so many last rows, for so long in all. */
enum { TIMED_ROWS = 17 };
#define SAMPLING_SECONDS 3.0

typedef struct plan {
    nq_torus torus;
    uint32_t fixed;
    uint64_t class_units; /* n to the power `fixed` */
} plan;

/* Places a unit's queens: in the first open row, in the row that a half turn about the first two
 * queens swaps with it, and in the next open ones. False if the unit has no share. */
static bool set_up(const plan *p, uint64_t unit, nq_torus_search *search, nq_torus_state *state) {
    const uint32_t n = p->torus.n;
    search->torus = &p->torus;
    search->class = (uint32_t)(unit / p->class_units);
    const nq_torus_step step = p->torus.least[search->class];
    const uint32_t first = step.down == 1 ? 2 : 1, opposite = (step.down + n - first) % n;
    *state = nq_torus_empty(n);
    if (!nq_torus_try(search, state, 0, 0) || !nq_torus_try(search, state, step.down, step.across))
        return false;
    uint64_t digit = p->class_units;
    for (uint32_t i = 0; i < p->fixed; i++) {
        const uint32_t row = i == 1 && opposite != first ? opposite : state->row[0];
        digit /= n;
        if (!nq_torus_try(search, state, row, (uint32_t)(unit / digit % n))) return false;
    }
    /* That half turn must not give a lesser image. */
    return p->fixed < 2 ||
           search->columns[first] <= (step.across + n - search->columns[opposite]) % n;
}

static nq_status run(void *argument, uint64_t unit, nq_control *control, nq_tally *tally) {
    nq_torus_search search = {.control = control, .tally = tally};
    nq_torus_state state;
    return set_up(argument, unit, &search, &state) ? nq_torus_count(&search, &state) : NQ_OK;
}

/* A board of at most one square has no steps, and its one placement has no other image. */
static nq_status run_tiny(void *argument, uint64_t unit, nq_control *control, nq_tally *tally) {
    (void)argument, (void)unit, (void)control;
    nq_u128_accumulate(&tally->part[NQ_TOTAL], 1);
    return NQ_OK;
}

static double cost(const void *argument, uint64_t unit) {
    nq_torus_search search = {0};
    nq_torus_state state;
    return set_up(argument, unit, &search, &state) && search.class == 0 ? 1 : 1e-5;
}

/* Goes down at random until few rows are left, and times the rest. */
static nq_status sample(void *argument, uint64_t unit, uint64_t seed, nq_control *control,
                        nq_sample *result) {
    const plan *p = argument;
    nq_random random = nq_random_new(seed, 0);
    nq_tally unused = {0};
    nq_torus_search search = {.control = control, .tally = &unused};
    nq_torus_state state = {0};
    double paths = p->torus.n > 1 && set_up(p, unit, &search, &state);
    while (paths > 0 && state.open > TIMED_ROWS) {
        uint32_t row = 0;
        const uint64_t choices = nq_torus_choices(&state, p->torus.n, &row);
        paths *= nq_popcount(choices);
        if (choices)
            nq_torus_try(&search, &state, row,
                         nq_lowest(nq_random_bit(&random, choices, nq_popcount(choices))));
    }
    const double began = nq_now();
    nq_status status = paths > 0 ? nq_torus_count(&search, &state) : NQ_OK;
    result->seconds = (nq_now() - began) * paths;
    return status;
}

static nq_status count(nq_call *call, nq_board *board, nq_job *job) {
    (void)call;
    const uint32_t n = board->n;
    plan *p = calloc(1, sizeof *p);
    if (!p) return NQ_NO_MEMORY;
    *job = (nq_job){.scheme = SCHEME,
                    .counts_nodes = true,
                    .plan = p,
                    .free_plan = free,
                    .units = n <= 1,
                    .block = 1,
                    .run = run_tiny,
                    .sampling_seconds = SAMPLING_SECONDS,
                    .sample = sample};
    if (n <= 1 || nq_torus_forbids(n, NQ_TOROIDAL)) return NQ_OK;
    nq_torus_init(&p->torus, n);
    p->fixed = nq_min(n / ROWS_PER_FIXED_QUEEN, MOST_FIXED_QUEENS);
    p->class_units = 1;
    for (uint32_t i = 0; i < p->fixed; i++) p->class_units *= n;
    job->units = p->torus.classes * p->class_units;
    job->run = run;
    job->cost = cost;
    return NQ_OK;
}

static const char *objection(const nq_problem *problem) {
    return problem->rules & NQ_TOROIDAL ? NULL : "count a board without --toroidal";
}

const nq_method nq_method_torus = {
    .name = "torus",
    .largest = NQ_TORUS_SIZE,
    .rules = NQ_TOROIDAL,
    .objection = objection,
    .scheme = SCHEME,
    .count = count,
};
