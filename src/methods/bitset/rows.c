/* The core's three occupancy arrays as three masks, seen from the row being filled: the columns
 * taken, and the diagonals that run down to the right and down to the left.
 *
 * A plain recursion spends most of its time on mispredicted branches. This one moves a batch of
 * partial boards down a row at a time, in order, and looks ahead for a whole batch in a loop
 * without branches, which compilers vectorise. */
#include "methods/bitset/rows.h"

#include "platform/compiler.h"

#include <assert.h>

/* A row's batch is passed down once it holds this many. More wastes work when the caller stops. */
enum { BATCH = 128, ROOM = BATCH + NQ_ROWS_LIMIT };

/* Rows past the next that are looked at. More prune little that these do not. */
enum { AHEAD = 3 };

/* Partial boards with the same number of rows filled. */
typedef struct batch {
    uint32_t columns[ROOM], rightward[ROOM], leftward[ROOM];
    uint32_t safe[ROOM];  /* the squares worth trying in the next row */
    uint32_t queen[ROOM]; /* in the last row filled */
    uint8_t parent[ROOM]; /* a place in the batch above */
    uint8_t alive[ROOM];  /* the places of the boards with a square to try */
} batch;

typedef struct shape {
    uint32_t n, all;
    unsigned rules;
} shape;

typedef struct descent {
    nq_rows *search;
    uint32_t fixed;
    uint64_t batches;
    batch batch[NQ_ROWS_LIMIT];
} descent;

NQ_ALWAYS_INLINE uint32_t right(uint32_t bits, shape s) {
    return s.rules & NQ_TOROIDAL ? (bits << 1 | bits >> (s.n - 1)) & s.all : bits << 1;
}

NQ_ALWAYS_INLINE uint32_t left(uint32_t bits, shape s) {
    return s.rules & NQ_TOROIDAL ? (bits >> 1 | bits << (s.n - 1)) & s.all : bits >> 1;
}

/* Adds a queen to board i above, as board j below. */
NQ_ALWAYS_INLINE void place(const batch *restrict above, size_t i, uint32_t queen,
                            batch *restrict below, size_t j, shape s) {
    below->columns[j] = above->columns[i] | queen;
    below->rightward[j] = right(above->rightward[i] | queen, s);
    below->leftward[j] = left(above->leftward[i] | queen, s);
    below->queen[j] = queen;
    below->parent[j] = (uint8_t)i;
    if (s.rules & NQ_KNIGHT)
        below->safe[j] = ~(right(right(queen, s) | above->queen[i], s) |
                           left(left(queen, s) | above->queen[i], s));
}

/* The squares from which a queen would attack all that is left of a row further down. Only rows
 * with at most two squares left are looked at. */
NQ_ALWAYS_INLINE uint32_t fatal_squares(uint32_t squares, uint32_t down) {
    uint32_t first = squares & -squares, second = squares ^ first;
    uint32_t fatal = first | first << down | first >> down;
    fatal &= second | second << down | second >> down | -(uint32_t)(second == 0);
    return (fatal & -(uint32_t)((second & (second - 1)) == 0)) | -(uint32_t)(squares == 0);
}

/* Sets `safe` and `alive`, looking `ahead` rows past the next, and returns how many are alive. */
NQ_ALWAYS_INLINE uint32_t look_ahead(batch *b, uint32_t count, uint32_t allowed, uint32_t ahead,
                                     shape s) {
    for (size_t i = 0; i < count; i++) {
        uint32_t open = s.all & ~b->columns[i], rightward = b->rightward[i],
                 leftward = b->leftward[i];
        uint32_t safe = allowed & open & ~(rightward | leftward);
        for (uint32_t down = 1; down <= ahead; down++) {
            rightward = right(rightward, s);
            leftward = left(leftward, s);
            safe &= ~fatal_squares(open & ~(rightward | leftward), down);
        }
        b->safe[i] = s.rules & NQ_KNIGHT ? b->safe[i] & safe : safe;
    }
    size_t alive = 0;
    for (size_t i = 0; i < count; i++) {
        b->alive[alive] = (uint8_t)i;
        alive += b->safe[i] != 0;
    }
    return (uint32_t)alive;
}

/* On the torus, knights in the last two rows also reach the first two. */
static bool knights_wrap(const nq_rows *search) {
    uint32_t n = search->board->n, columns[NQ_ROWS_LIMIT];
    if (search->board->rules != (NQ_TOROIDAL | NQ_KNIGHT) || search->depth < n) return false;
    for (uint32_t row = 0; row < n; row++) columns[row] = search->columns[row];
    for (uint32_t row = 0; row < nq_min(n, 2); row++)
        if (nq_knight_attackers(n, search->board->rules, columns, row, columns[row], NULL))
            return true;
    return false;
}

static nq_status reach_depth(nq_rows *search) {
    if (knights_wrap(search)) return NQ_OK;
    nq_u128_accumulate(&search->tally.part[NQ_TOTAL], 1);
    return search->found ? search->found(search->context, search->columns) : NQ_OK;
}

/* Traces each board's queens back, and adds the last. */
static nq_status finish(const descent *d, uint32_t row, uint32_t alive) {
    nq_rows *search = d->search;
    nq_status status = NQ_OK;
    for (uint32_t k = 0; k < alive && status == NQ_OK; k++) {
        uint32_t i = d->batch[row].alive[k];
        for (uint32_t filled = row, at = i; filled > d->fixed; at = d->batch[filled--].parent[at])
            search->columns[filled - 1] = (uint8_t)nq_lowest(d->batch[filled].queen[at]);
        for (uint32_t safe = d->batch[row].safe[i]; safe && status == NQ_OK; safe &= safe - 1) {
            search->columns[row] = (uint8_t)nq_lowest(safe);
            status = reach_depth(search);
        }
    }
    return status;
}

static nq_status descend(descent *d, uint32_t row, uint32_t count);

NQ_ALWAYS_INLINE nq_status fill_row(descent *d, uint32_t row, uint32_t count, shape s) {
    batch *b = &d->batch[row];
    uint32_t allowed = (uint32_t)d->search->board->candidates[row], rows_after = s.n - 1 - row;
    uint32_t alive = rows_after >= AHEAD ? look_ahead(b, count, allowed, AHEAD, s)
                                         : look_ahead(b, count, allowed, 0, s);
    if (row + 1 == d->search->depth) return finish(d, row, alive);
    nq_status status = NQ_OK;
    for (size_t k = 0; k < alive && status == NQ_OK;) {
        size_t made = 0;
        for (; k < alive && made < BATCH; k++) {
            size_t i = b->alive[k];
            uint32_t safe = b->safe[i];
            do place(b, i, safe & -safe, b + 1, made++, s);
            while (safe &= safe - 1);
        }
        status = descend(d, row + 1, (uint32_t)made);
    }
    return status;
}

static shape shape_of(const nq_board *board) {
    return (shape){board->n, (uint32_t)nq_low_bits(board->n), board->rules};
}

static nq_status descend(descent *d, uint32_t row, uint32_t count) {
    shape s = shape_of(d->search->board);
    d->search->tally.nodes += count;
    nq_status status = ++d->batches % 512 ? NQ_OK : nq_control_poll(d->search->control);
    if (status != NQ_OK) return status;
    /* The plain rules get a copy of the code with the variants compiled out. */
    return s.rules ? fill_row(d, row, count, s) : fill_row(d, row, count, (shape){s.n, s.all, 0});
}

nq_status nq_rows_search(nq_rows *search, uint32_t fixed) {
    assert(search->board->open == search->board->n && search->board->n <= NQ_ROWS_LIMIT);
    assert(fixed <= search->depth && search->depth <= search->board->n);
    if (fixed == search->depth) return reach_depth(search);
    descent d;
    d.search = search;
    d.fixed = fixed;
    d.batches = 0;
    batch *top = d.batch;
    top->columns[0] = top->rightward[0] = top->leftward[0] = top->queen[0] = 0;
    top->safe[0] = UINT32_MAX;
    for (uint32_t row = 0; row < fixed; row++)
        place(&d.batch[row], 0, 1U << search->columns[row], &d.batch[row + 1], 0,
              shape_of(search->board));
    return descend(&d, fixed, 1);
}
