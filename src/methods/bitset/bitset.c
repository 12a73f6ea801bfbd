/* The method "bitset": picks the search by rows or by the tightest line, for each task. */
#include "methods/bitset/bitset.h"

#include "methods/bitset/fewest.h"
#include "methods/bitset/rows.h"
#include "methods/prefix.h"

#include <stdlib.h>

/* Pieces of the tightest-line tree: enough to keep many threads busy on a lopsided one. */
enum { TREE_UNITS = 1 << 14 };

/* Up to this size a bare board has few dead ends, and listing by rows is the faster. */
enum { ROW_LISTING_SIZE = 26 };

static nq_status count_by_rows(const nq_prefix_plan *plan, const nq_board *board,
                               nq_control *control, nq_tally *tally) {
    (void)plan;
    nq_rows rows = {.board = board, .control = control, .depth = board->n};
    nq_status status = nq_rows_search(&rows, 0);
    *tally = rows.tally;
    return status;
}

static nq_status count_by_fewest(const nq_prefix_plan *plan, const nq_board *board,
                                 nq_control *control, nq_tally *tally) {
    nq_fewest fewest = {
        .attacks = plan->attacks, .control = control, .tally = tally, .part = plan->part};
    nq_state state = nq_state_of(board);
    return nq_fewest_count(&fewest, &state, 0, 1);
}

static nq_status run_subtree(void *argument, uint64_t unit, nq_control *control, nq_tally *tally) {
    const nq_prefix_plan *plan = argument;
    nq_fewest fewest = {.attacks = plan->attacks, .control = control, .tally = tally};
    nq_state state = nq_state_of(&plan->attacks->board);
    return nq_fewest_count(&fewest, &state, (uint32_t)unit, TREE_UNITS);
}

/* Any unit is taken to be the mean of them all. */
static nq_status sample_subtree(void *plan, uint64_t unit, uint64_t seed, nq_control *control,
                                nq_sample *sample) {
    nq_status status = nq_prefix_sample(plan, unit, seed, control, sample);
    sample->seconds /= (double)TREE_UNITS;
    return status;
}

/* A quarter turn moves the queens in fours, but for one in the centre. */
static bool turn_forbids(uint32_t n, uint64_t turn) { return turn == NQ_TURN_QUARTER && n % 4 > 1; }

/* A count that will not be stored is free to cut its work in whatever way is fastest. */
static nq_status count(nq_call *call, nq_board *board, nq_job *job) {
    if (!call->stored && nq_torus_forbids(board->n, board->rules)) board->hopeless = true;
    if (call->options.symmetry) {
        if (turn_forbids(board->n, call->options.symmetry)) board->hopeless = true;
        nq_board_reopen(board);
        return nq_turn_job(board, (uint32_t)call->options.symmetry, job);
    }
    bool by_rows = board->bare && board->n <= NQ_ROWS_LIMIT;
    nq_prefix_plan plan = {.search = by_rows ? count_by_rows : count_by_fewest,
                           .by_rows = by_rows,
                           .folded = board->bare && !call->stored};
    nq_status status = nq_prefix_job(board, plan, job);
    if (status == NQ_OK && !board->bare && !call->stored && job->units > 1) {
        nq_prefix_plan *whole = job->plan;
        whole->prefix_rows = 0;
        job->scheme = NULL;
        job->cost = NULL;
        job->sample = sample_subtree;
        job->units = TREE_UNITS;
        job->run = run_subtree;
    }
    return status;
}

nq_status nq_turn_job(const nq_board *board, uint32_t part, nq_job *job) {
    return nq_prefix_job(board, (nq_prefix_plan){.search = count_by_fewest, .part = part}, job);
}

static nq_status enumerate(nq_call *call, const nq_board *board, nq_visitor v) {
    const uint32_t turn = (uint32_t)call->options.symmetry;
    if (nq_torus_forbids(board->n, board->rules) || turn_forbids(board->n, turn)) return NQ_OK;
    if (board->bare && board->n <= ROW_LISTING_SIZE && !turn) {
        uint32_t threads = call->options.threads;
        nq_status status = nq_rows_stream(board, &threads, v.visit, v.context, v.control, v.tally);
        call->report.threads = threads;
        return status;
    }
    nq_board searched = *board;
    if (turn) nq_board_reopen(&searched);
    nq_attacks *attacks = nq_attacks_new(&searched);
    nq_fewest search = {.attacks = attacks, .control = v.control, .tally = v.tally, .part = turn};
    nq_status status = attacks ? nq_fewest_enumerate(&search, v.visit, v.context) : NQ_NO_MEMORY;
    free(attacks);
    return status;
}

nq_status nq_bitset_complete(const nq_board *board, nq_control *control, nq_tally *tally,
                             uint32_t *columns) {
    nq_attacks *attacks = nq_attacks_new(board);
    nq_fewest search = {.attacks = attacks, .control = control, .tally = tally};
    nq_state state = nq_state_of(board);
    nq_status status = attacks ? nq_fewest_find(&search, &state) : NQ_NO_MEMORY;
    if (status == NQ_OK) nq_fewest_fill(&search, columns);
    free(attacks);
    return status;
}

static nq_status find_one(nq_call *call, nq_rows_fn *visit, void *context) {
    return nq_find_by_search(call, nq_bitset_complete, visit, context);
}

const nq_method nq_method_bitset = {
    .name = "bitset",
    .largest = NQ_MAX_SIZE,
    .takes_givens = true,
    .rules = NQ_TOROIDAL | NQ_KNIGHT,
    .scheme = NQ_PREFIX_SCHEME,
    .count = count,
    .enumerate = enumerate,
    .find_one = find_one,
};
