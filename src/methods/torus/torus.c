/* The method "torus", and its scheme "torus-1". Frozen: see docs/schemes.md.
 *
 * Every placement has a first class of steps that occurs in it, and so has images with queens at
 * 0,0 and at the least step of that class. Only such boards are searched, and the least of a
 * placement's images counts for them all. The first class has nearly all the work: the later ones
 * are barred from so many steps that their searches die at once. */
#include "base/random.h"
#include "methods/method.h"
#include "methods/torus/classes.h"
#include "platform/compiler.h"
#include "platform/machine.h"

#include <stdlib.h>

/* ---- The search ---- */

/* It completes a torus that has two queens a step of one class apart, and none of an earlier class.
 *
 * On the torus there are n diagonals of each kind, so every one must get a queen, as every row and
 * column must. A line of any of the four kinds with no free square ends the branch, and one with a
 * single free square forces it. */

enum { COLUMNS, SUMS, DIFFERENCES, KINDS };

/* The rows without a queen, ascending, and the free squares of each. */
typedef struct torus_state {
    uint32_t open;
    uint64_t free_lines[KINDS];
    uint8_t row[NQ_TORUS_SIZE];
    uint64_t squares[NQ_TORUS_SIZE];
} torus_state;

typedef struct torus_search {
    const nq_torus *torus;
    uint32_t class;
    nq_control *control;
    nq_tally *tally;
    uint8_t columns[NQ_TORUS_SIZE];
} torus_search;

/* Leaves stray bits above the n-th. 0 <= by <= n. */
static uint64_t rotate(uint64_t bits, uint32_t by, uint32_t n) {
    return bits << by | bits >> (n - by);
}

/* How far to rotate a row's squares to get the lines of a kind that they lie on. */
static uint32_t offset(uint32_t kind, uint32_t row, uint32_t n) {
    if (kind == COLUMNS) return 0;
    return kind == SUMS ? row : n - row;
}

static torus_state empty_torus(uint32_t n) {
    const uint64_t all = nq_low_bits(n);
    torus_state state = {.open = n, .free_lines = {all, all, all}};
    for (uint32_t row = 0; row < n; row++) {
        state.row[row] = (uint8_t)row;
        state.squares[row] = all;
    }
    return state;
}

/* `to` may be `from`. */
NQ_ALWAYS_INLINE void place(torus_search *search, const torus_state *from, uint32_t row,
                            uint32_t column, torus_state *to) {
    const uint32_t n = search->torus->n, open = from->open;
    const uint64_t *barred = search->torus->barred[search->class];
    uint32_t kept = 0;
    search->columns[row] = (uint8_t)column;
    for (uint32_t kind = 0; kind < KINDS; kind++)
        to->free_lines[kind] =
            from->free_lines[kind] & ~rotate(nq_bit(column), offset(kind, row, n), n);
    for (uint32_t i = 0; i < open; i++) {
        const uint32_t other = from->row[i];
        to->squares[kept] = from->squares[i] & ~rotate(barred[nq_distance(other, row)], column, n);
        to->row[kept] = (uint8_t)other;
        kept += other != row;
    }
    to->open = kept;
}

/* False if the square is not free, or the row is not open. */
static bool try_square(torus_search *search, torus_state *state, uint32_t row, uint32_t column) {
    for (uint32_t i = 0; i < state->open; i++)
        if (state->row[i] == row && (state->squares[i] >> column & 1)) {
            place(search, state, row, column, state);
            return true;
        }
    return false;
}

static uint64_t fewest(const torus_state *state, uint32_t *row) {
    uint32_t best = 0, least = UINT32_MAX;
    for (uint32_t i = 0; i < state->open; i++) {
        const uint32_t count = nq_popcount(state->squares[i]);
        best = count < least ? i : best;
        least = nq_min(count, least);
    }
    *row = state->row[best];
    return state->squares[best];
}

/* The one free square of a line. */
static uint64_t only_square(const torus_state *state, uint32_t n, uint32_t kind, uint64_t line,
                            uint32_t *row) {
    for (uint32_t i = 0;; i++) {
        *row = state->row[i];
        const uint64_t square = state->squares[i] & rotate(line, n - offset(kind, *row, n), n);
        if (square) return square;
    }
}

/* The squares of one open row among which the search would branch; that row goes to `row`. */
static uint64_t choices_in(const torus_state *state, uint32_t n, uint32_t *row) {
    uint64_t once[KINDS] = {0},
             twice[KINDS] = {0}; /* the lines with so many free squares, or more */
    uint32_t single = NQ_NONE;
    for (uint32_t i = 0; i < state->open; i++) {
        const uint64_t squares = state->squares[i];
        if (!squares) return 0;
        if (!(squares & (squares - 1))) single = i;
        for (uint32_t kind = 0; kind < KINDS; kind++) {
            const uint64_t lines = rotate(squares, offset(kind, state->row[i], n), n);
            twice[kind] |= once[kind] & lines;
            once[kind] |= lines;
        }
    }
    for (uint32_t kind = 0; kind < KINDS; kind++)
        if (state->free_lines[kind] & ~once[kind]) return 0;
    if (single != NQ_NONE) {
        *row = state->row[single];
        return state->squares[single];
    }
    for (uint32_t kind = 0; kind < KINDS; kind++) {
        const uint64_t forced = state->free_lines[kind] & ~twice[kind];
        if (forced) return only_square(state, n, kind, forced & -forced, row);
    }
    return fewest(state, row);
}

/* Adds the weight of each completion to the tally. */
static nq_status count_completions(torus_search *search, const torus_state *state) {
    const nq_torus *torus = search->torus;
    nq_status status = nq_control_step(search->control, ++search->tally->nodes);
    if (!state->open) {
        nq_u128_accumulate(&search->tally->part[NQ_TOTAL],
                           nq_torus_weight(torus, torus->least[search->class], search->columns));
        return status;
    }
    uint32_t row = 0;
    for (uint64_t rest = choices_in(state, torus->n, &row); rest && status == NQ_OK;
         rest &= rest - 1) {
        torus_state next;
        place(search, state, row, nq_lowest(rest), &next);
        status = count_completions(search, &next);
    }
    return status;
}

/* ---- The units ---- */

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
static bool set_up(const plan *p, uint64_t unit, torus_search *search, torus_state *state) {
    const uint32_t n = p->torus.n;
    search->torus = &p->torus;
    search->class = (uint32_t)(unit / p->class_units);
    const nq_torus_step step = p->torus.least[search->class];
    const uint32_t first = step.down == 1 ? 2 : 1, opposite = (step.down + n - first) % n;
    *state = empty_torus(n);
    if (!try_square(search, state, 0, 0) || !try_square(search, state, step.down, step.across))
        return false;
    uint64_t digit = p->class_units;
    for (uint32_t i = 0; i < p->fixed; i++) {
        const uint32_t row = i == 1 && opposite != first ? opposite : state->row[0];
        digit /= n;
        if (!try_square(search, state, row, (uint32_t)(unit / digit % n))) return false;
    }
    /* That half turn must not give a lesser image. */
    return p->fixed < 2 ||
           search->columns[first] <= (step.across + n - search->columns[opposite]) % n;
}

static nq_status run(void *argument, uint64_t unit, nq_control *control, nq_tally *tally) {
    torus_search search = {.control = control, .tally = tally};
    torus_state state;
    return set_up(argument, unit, &search, &state) ? count_completions(&search, &state) : NQ_OK;
}

/* A board of at most one square has no steps, and its one placement has no other image. */
static nq_status run_tiny(void *argument, uint64_t unit, nq_control *control, nq_tally *tally) {
    (void)argument, (void)unit, (void)control;
    nq_u128_accumulate(&tally->part[NQ_TOTAL], 1);
    return NQ_OK;
}

static double cost(const void *argument, uint64_t unit) {
    torus_search search = {0};
    torus_state state;
    return set_up(argument, unit, &search, &state) && search.class == 0 ? 1 : 1e-5;
}

/* Goes down at random until few rows are left, and times the rest. */
static nq_status sample(void *argument, uint64_t unit, uint64_t seed, nq_control *control,
                        nq_sample *result) {
    const plan *p = argument;
    nq_random random = nq_random_new(seed, 0);
    nq_tally unused = {0};
    torus_search search = {.torus = &p->torus, .control = control, .tally = &unused};
    torus_state state = {0};
    double paths = p->torus.n > 1 && set_up(p, unit, &search, &state);
    while (paths > 0 && state.open > TIMED_ROWS) {
        uint32_t row = 0;
        const uint64_t choices = choices_in(&state, p->torus.n, &row);
        paths *= nq_popcount(choices);
        if (choices)
            try_square(&search, &state, row,
                       nq_lowest(nq_random_bit(&random, choices, nq_popcount(choices))));
    }
    const double began = nq_now();
    nq_status status = paths > 0 ? count_completions(&search, &state) : NQ_OK;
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
