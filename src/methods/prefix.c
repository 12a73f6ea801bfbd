/* Numbers the prefixes of a search, and times samples of it for the forecast. */
#include "methods/prefix.h"

#include "base/random.h"
#include "platform/machine.h"

#include <stdlib.h>

/* A prefix has one row for so many open rows, and stops short of this many units. */
enum { ROWS_PER_PREFIX_ROW = 4, ROWS_PER_TURN_PREFIX_ROW = 8, MOST_PREFIXES = 1 << 24 };

/* A forecast times the search of this many last rows: more vary less, but take longer. */
enum { TIMED_ROWS = 13 };

/* Such samples take microseconds, so this is time for thousands. */
#define SAMPLING_SECONDS 3.0

static void free_plan(void *argument) {
    free(((nq_prefix_plan *)argument)->attacks);
    free(argument);
}

/* A mirror halves the first row's squares. The torus slides any of them onto the first. */
static uint32_t images_of(const nq_prefix_plan *plan, const nq_board *board) {
    if (!plan->folded || !plan->prefix_rows) return 1;
    uint32_t column = nq_lowest(board->candidates[0]), mirrored = board->n - 1 - column;
    if (board->rules & NQ_TOROIDAL) return column == 0 ? board->n : 0;
    return (uint32_t)(column <= mirrored) + (column < mirrored);
}

/* Narrows a copy of the board to a unit's prefix. Returns the nodes on the way down that an earlier
 * unit has counted. */
static uint32_t narrow(const nq_prefix_plan *plan, uint64_t unit, nq_board *board) {
    uint32_t shared_nodes = 0;
    *board = plan->attacks->board;
    for (uint32_t i = plan->prefix_rows; i--;) {
        uint64_t rest = board->candidates[i];
        uint32_t choices = nq_popcount(rest), digit = (uint32_t)(unit % choices);
        unit /= choices;
        if (digit && !shared_nodes) shared_nodes = i + 1;
        while (digit--) rest &= rest - 1;
        board->candidates[i] = rest & -rest;
    }
    return shared_nodes;
}

/* A unit costs next to nothing if its prefix clashes, and else is taken to be like any other. */
static double cost(const void *argument, uint64_t unit) {
    const nq_prefix_plan *plan = argument;
    nq_board board;
    narrow(plan, unit, &board);
    if (!images_of(plan, &board)) return 0;
    nq_state state = nq_state_of(&board);
    for (uint32_t row = 0; row < plan->prefix_rows; row++) {
        if (!state.squares[row]) return 1e-6;
        nq_state_place(plan->attacks, &state, row, nq_lowest(state.squares[row]), &state);
    }
    return 1;
}

static nq_status run_prefix(void *argument, uint64_t unit, nq_control *control, nq_tally *tally) {
    const nq_prefix_plan *plan = argument;
    nq_board board;
    uint32_t shared_nodes = narrow(plan, unit, &board), images = images_of(plan, &board);
    nq_status status = images ? plan->search(plan, &board, control, tally) : NQ_OK;
    tally->nodes -= tally->nodes < shared_nodes ? tally->nodes : shared_nodes;
    for (nq_u128 one = tally->part[NQ_TOTAL]; images > 1; images--)
        if (!nq_u128_add(&tally->part[NQ_TOTAL], one)) return NQ_OVERFLOW;
    return status;
}

/* Goes down the search's tree at random until few rows are left, and narrows the board to that
 * path. Returns how many such paths it stands for, or 0 at a dead end. `nodes` gets Knuth's
 * estimate of the nodes passed, per step taken. */
static double descend_at_random(const nq_prefix_plan *plan, uint64_t seed, nq_board *board,
                                double *nodes) {
    nq_state state = nq_state_of(board);
    nq_random random = nq_random_new(seed, 0);
    double paths = 1, passed = 0;
    for (uint32_t steps = 1; nq_popcount(state.rows) > nq_max(TIMED_ROWS, board->open / 3);
         steps++) {
        uint32_t top = nq_lowest(state.rows);
        nq_line line = {
            .index = top, .count = nq_popcount(state.squares[top]), .choices = state.squares[top]};
        if (!plan->by_rows) line = nq_state_tightest(&state);
        passed += paths;
        *nodes = passed / steps;
        if (!line.count) return 0;
        uint32_t choice = nq_lowest(nq_random_bit(&random, line.choices, line.count));
        uint32_t row = nq_line_row(line, choice), column = nq_line_column(line, choice);
        nq_state_place(plan->attacks, &state, row, column, &state);
        board->candidates[row] = nq_bit(column);
        paths *= line.count;
    }
    return paths;
}

/* The top of the tree is priced by the steps of the descent, and the bottom by the real search. */
nq_status nq_prefix_sample(void *argument, uint64_t unit, uint64_t seed, nq_control *control,
                           nq_sample *result) {
    const nq_prefix_plan *plan = argument;
    nq_board board;
    narrow(plan, unit, &board);
    nq_tally unused = {0};
    double nodes = 0, began = nq_now(), paths = descend_at_random(plan, seed, &board, &nodes);
    double descended = nq_now();
    nq_status status = paths > 0 ? plan->search(plan, &board, control, &unused) : NQ_OK;
    result->seconds = (descended - began) * nodes + (nq_now() - descended) * paths;
    result->bytes = sizeof(uint64_t) * board.open * board.open * board.open;
    return status;
}

nq_status nq_prefix_job(const nq_board *board, nq_prefix_plan settings, nq_job *job) {
    nq_prefix_plan *plan = malloc(sizeof *plan);
    settings.attacks = plan ? nq_attacks_new(board) : NULL;
    if (!settings.attacks) {
        free(plan);
        return NQ_NO_MEMORY;
    }
    *plan = settings;
    *job = (nq_job){.scheme = plan->folded ? NULL : NQ_PREFIX_SCHEME,
                    .counts_nodes = true,
                    .plan = plan,
                    .free_plan = free_plan,
                    .units = !board->hopeless,
                    .block = 1,
                    .run = run_prefix,
                    .cost = cost,
                    .sampling_seconds = SAMPLING_SECONDS,
                    .sample = nq_prefix_sample};
    uint32_t rows =
        board->open / (plan->part == NQ_TOTAL ? ROWS_PER_PREFIX_ROW : ROWS_PER_TURN_PREFIX_ROW);
    while (plan->prefix_rows < rows &&
           job->units * nq_popcount(board->candidates[plan->prefix_rows]) <= MOST_PREFIXES)
        job->units *= nq_popcount(board->candidates[plan->prefix_rows++]);
    return NQ_OK;
}
