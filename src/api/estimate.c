/* Knuth's estimate. Walk down a search tree at random: the product of the choices passed is an
 * unbiased estimate of the tree's width at that depth. Three things lower its variance and keep it
 * unbiased:
 *   - the walk for solutions branches on the tightest line, whose tree has few dead ends;
 *   - it looks one queen ahead, and favours the choices that leave the most room;
 *   - both walks stop some rows short of the bottom, and count the rest exactly. */
#include "api/call.h"
#include "base/moments.h"
#include "base/random.h"
#include "methods/bitset/fewest.h"
#include "run/pool.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    EXACT_ROWS = 9,      /* more vary less, but each about triples the time of a trial */
    EXACT_NODE_ROWS = 7, /* the same for the core's tree, which varies less */
    SMALL_BOARD = 11,    /* open rows: searching all of such a board is quicker than sampling it */
    BATCHES = 1024,    /* trials are summed in fixed batches, so threads cannot change the result */
    TRUSTED_HITS = 100 /* trials that must meet a solution for the error to mean much */
};

typedef struct batch {
    nq_moments solutions, nodes;
    uint64_t hits;
    bool guessed; /* some walk for solutions had a choice to make */
} batch;

typedef struct estimator {
    nq_attacks *attacks;
    uint64_t seed, trials, batches;
    batch *batch;
} estimator;

static bool must_guess(const nq_attacks *attacks, const nq_state *state, uint32_t exact_rows) {
    return attacks->board.open > SMALL_BOARD && nq_popcount(state->rows) > exact_rows;
}

/* How promising a state is: 1 + 8 log2 of the product of its rows' squares, or 0 at a dead end.
 * It steers random choices, so it is in integers, which are the same on every machine. */
static uint32_t room_in(const nq_state *state) {
    static const uint8_t logarithm[NQ_MAX_OPEN_ROWS + 1] = {
        0,  0,  8,  13, 16, 19, 21, 22, 24, 25, 27, 28, 29, 30, 30, 31, 32, 33, 33, 34, 35, 35,
        36, 36, 37, 37, 38, 38, 38, 39, 39, 40, 40, 40, 41, 41, 41, 42, 42, 42, 43, 43, 43, 43,
        44, 44, 44, 44, 45, 45, 45, 45, 46, 46, 46, 46, 46, 47, 47, 47, 47, 47, 48, 48, 48};
    uint32_t room = 1;
    uint64_t columns = 0;
    for (uint64_t rest = state->rows; rest; rest &= rest - 1) {
        uint64_t squares = state->squares[nq_lowest(rest)];
        if (!squares) return 0;
        room += logarithm[nq_popcount(squares)];
        columns |= squares;
    }
    return columns == state->columns ? room : 0;
}

/* A choice's odds go roughly as the square root of that product, and are never 0. */
static uint32_t tickets_for(uint32_t less_room) {
    return 1 + ((256 - 8 * (less_room % 16)) >> nq_min(less_room / 16, 9));
}

/* Places one queen, and returns 1 / the chance of that choice; 0 if every choice is a dead end. */
static double step_down(const nq_attacks *attacks, nq_state *state, nq_random *random,
                        bool *guessed) {
    nq_line line = nq_state_tightest(state);
    uint32_t choice[NQ_MAX_OPEN_ROWS] = {0}, room[NQ_MAX_OPEN_ROWS] = {0}, count = 0, most = 0;
    for (; line.choices; line.choices &= line.choices - 1) {
        nq_state next;
        choice[count] = nq_lowest(line.choices);
        nq_state_place(attacks, state, nq_line_row(line, choice[count]),
                       nq_line_column(line, choice[count]), &next);
        room[count] = room_in(&next);
        most = nq_max(most, room[count]);
        count += room[count] > 0;
    }
    if (!count) return 0;
    *guessed |= count > 1;
    uint32_t tickets[NQ_MAX_OPEN_ROWS] = {0}, all = 0;
    for (uint32_t i = 0; i < count; i++) all += tickets[i] = tickets_for(most - room[i]);
    uint32_t drawn = nq_random_below(random, all), i = 0;
    while (i + 1 < count && drawn >= tickets[i]) drawn -= tickets[i++];
    nq_state_place(attacks, state, nq_line_row(line, choice[i]), nq_line_column(line, choice[i]),
                   state);
    return (double)all / tickets[i];
}

static nq_status probe_solutions(const nq_attacks *attacks, nq_random *random, nq_control *control,
                                 batch *b) {
    nq_state state = nq_state_of(&attacks->board);
    double weight = 1;
    while (weight > 0 && must_guess(attacks, &state, EXACT_ROWS))
        weight *= step_down(attacks, &state, random, &b->guessed);
    nq_tally tally = {0};
    nq_fewest search = {.attacks = attacks, .control = control, .tally = &tally};
    nq_status status = weight > 0 ? nq_fewest_count(&search, &state, 0, 1) : NQ_OK;
    nq_moments_add(&b->solutions, weight * (double)tally.part[NQ_TOTAL].low);
    b->hits += tally.part[NQ_TOTAL].low != 0;
    return status;
}

/* The size of the core's tree below a state, with its root: exact near the bottom. */
static double probe_nodes(const nq_attacks *attacks, const nq_state *state, nq_random *random) {
    if (!state->rows) return 1;
    uint32_t row = nq_lowest(state->rows);
    uint64_t choices = state->squares[row];
    double nodes = 0, weight = 1;
    if (choices && must_guess(attacks, state, EXACT_NODE_ROWS)) {
        weight = nq_popcount(choices);
        choices = nq_random_bit(random, choices, nq_popcount(choices));
    }
    for (; choices; choices &= choices - 1) {
        nq_state next;
        nq_state_place(attacks, state, row, nq_lowest(choices), &next);
        nodes += probe_nodes(attacks, &next, random);
    }
    return 1 + weight * nodes;
}

static nq_status run_batch(void *argument, uint64_t unit, nq_control *control, nq_tally *unused) {
    (void)unused;
    const estimator *e = argument;
    const nq_state root = nq_state_of(&e->attacks->board);
    nq_random random = nq_random_new(e->seed, unit);
    batch b = {0};
    nq_status status = NQ_OK;
    for (uint64_t left = e->trials / e->batches + (unit < e->trials % e->batches);
         left && status == NQ_OK; left--) {
        nq_moments_add(&b.nodes, probe_nodes(e->attacks, &root, &random));
        status = probe_solutions(e->attacks, &random, control, &b);
        if (status == NQ_OK) status = nq_control_poll(control);
    }
    e->batch[unit] = b;
    return status;
}

static nq_status conclude(nq_call *call, const estimator *e, nq_estimates *estimates) {
    batch all = {0};
    for (const batch *b = e->batch; b < e->batch + e->batches; b++) {
        nq_moments_merge(&all.solutions, b->solutions);
        nq_moments_merge(&all.nodes, b->nodes);
        all.hits += b->hits;
        all.guessed |= b->guessed;
    }
    if (all.guessed && !all.hits)
        return nq_explain(
            &call->report, NQ_GAVE_UP,
            "none of %" PRIu64
            " trials reached a solution; there may be none, or more trials may find one",
            e->trials);
    if (all.guessed && all.hits < TRUSTED_HITS)
        nq_explain(&call->report, NQ_OK,
                   "only %" PRIu64 " of %" PRIu64
                   " trials reached a solution, too few to trust the error; try more trials",
                   all.hits, e->trials);
    bool exact_nodes = e->attacks->board.open <= SMALL_BOARD;
    *estimates = (nq_estimates){
        all.solutions.mean, all.guessed ? sqrt(nq_moments_uncertainty(all.solutions)) : 0,
        all.nodes.mean, exact_nodes ? 0 : sqrt(nq_moments_uncertainty(all.nodes))};
    return NQ_OK;
}

static nq_status estimate_board(nq_call *call, const nq_board *board, nq_estimates *estimates) {
    estimator e = {.attacks = nq_attacks_new(board),
                   .seed = call->options.seed,
                   .trials = call->options.trials};
    if (board->open <= SMALL_BOARD) e.trials = 1; /* all would be the same */
    e.batches = e.trials < BATCHES ? e.trials : BATCHES;
    e.batch = calloc(BATCHES, sizeof *e.batch);
    nq_work work = {.job = {{.plan = &e, .units = e.batches, .block = 1, .run = run_batch}},
                    .jobs = 1,
                    .shards = 1};
    nq_pool_run run = {.work = &work, .threads = call->options.threads};
    nq_tally unused;
    nq_status status = NQ_NO_MEMORY;
    if (e.attacks && e.batch) status = nq_pool_work_all(&run, &unused, &call->control);
    if (status == NQ_OK) status = conclude(call, &e, estimates);
    call->report.method = "knuth";
    call->report.threads = run.threads;
    call->report.steps = e.trials;
    call->report.seeded = true;
    free(e.attacks);
    free(e.batch);
    return status;
}

nq_status nq_estimate(const nq_problem *problem, const nq_options *options, nq_estimates *estimates,
                      nq_report *report) {
    nq_call call;
    nq_board board;
    nq_status status = nq_call_begin(&call, NQ_TASK_ESTIMATE, estimates ? problem : NULL, options);
    if (status == NQ_OK) status = nq_board_reduce(problem, &board);
    if (status == NQ_OK && estimates) status = estimate_board(&call, &board, estimates);
    return nq_call_end(&call, status, report);
}
