/* The budget for checks, and the plain count that the joins are held to. */
#include "methods/parity/joins/audit.h"

#include "platform/compiler.h"
#include "platform/machine.h"

/* A thread opens with this many checks of its joins, so that even a short run has some. It makes do
 * with fewer once they have taken this long. */
enum { MOST_OPENING_CHECKS = 128, LEAST_OPENING_CHECKS = 4 };
#define OPENING_SECONDS 0.002

/* A search of an entry that was ruled out could take hours, so it ends after this many nodes. Such
 * entries are very many, so only one in so many looks at the clock. */
enum { RULED_OUT_NODES = 20000, RULED_OUT_ONE_IN = 32 };

nq_audit nq_audit_new(double share, uint64_t seed) {
    return (nq_audit){.share = share, .seed = seed, .began = nq_thread_seconds(), .opening = true};
}

bool nq_audit_open(nq_audit *audit, nq_audit_kind kind) {
    if (!(audit->share > 0)) return false;
    const double now = nq_thread_seconds(), earned = (now - audit->began) * audit->share;
    const bool is_owed = kind == NQ_AUDIT_JOINS && audit->opening;
    if (!is_owed && earned < audit->spent[kind] * (double)NQ_AUDIT_KINDS) return false;
    audit->spent[kind] -= now;
    return true;
}

nq_status nq_audit_close(nq_audit *audit, nq_audit_kind kind, bool passed, const char *what,
                         nq_tally *tally) {
    audit->spent[kind] += nq_thread_seconds();
    audit->joins += kind == NQ_AUDIT_JOINS;
    const bool is_slow = audit->spent[NQ_AUDIT_JOINS] > OPENING_SECONDS;
    if (audit->joins >= (is_slow ? LEAST_OPENING_CHECKS : MOST_OPENING_CHECKS))
        audit->opening = false;
    tally->checks++;
    if (!passed) tally->fault = what;
    return passed ? NQ_OK : NQ_CHECK_FAILED;
}

nq_status nq_audit_weight(const nq_audit *audit, uint64_t defined, nq_tally *tally) {
    if (audit->weight == defined) return NQ_OK;
    tally->fault = "the weight that was folded";
    return NQ_CHECK_FAILED;
}

typedef struct plain_search {
    uint32_t rows, row[NQ_MAX_COUNT_SIZE], allowed[NQ_MAX_COUNT_SIZE];
    uint64_t nodes_left;
} plain_search;

static uint64_t place(plain_search *s, uint32_t depth, uint32_t columns, uint64_t sums,
                      uint64_t differences) {
    if (depth == s->rows) return 1;
    const uint32_t row = s->row[depth], from_bottom = NQ_MAX_COUNT_SIZE - 1 - row;
    uint64_t ways = 0,
             safe = columns & s->allowed[depth] & ~(sums >> row | differences >> from_bottom);
    for (; safe && s->nodes_left; safe &= safe - 1) {
        s->nodes_left--;
        uint64_t queen = safe & -safe;
        ways += place(s, depth + 1, columns ^ (uint32_t)queen, sums | queen << row,
                      differences | queen << from_bottom);
    }
    return ways;
}

/* Rows are filled from the middle outwards, which meets dead ends soonest. */
static uint64_t search_plainly(uint32_t rows, uint32_t columns, uint32_t parity,
                               const uint32_t *squares, uint64_t most_nodes) {
    uint32_t ascending[NQ_MAX_COUNT_SIZE] = {0};
    plain_search s = {.nodes_left = most_nodes};
    for (; rows; rows &= rows - 1) ascending[s.rows++] = nq_lowest(rows);
    for (uint32_t i = 0; i < s.rows; i++) {
        uint32_t row = ascending[i % 2 ? s.rows / 2 - 1 - i / 2 : s.rows / 2 + i / 2];
        s.row[i] = row;
        s.allowed[i] = (0x55555555U << (row + parity) % 2) & (squares ? squares[row] : UINT32_MAX);
    }
    return place(&s, 0, columns, 0, 0);
}

uint64_t nq_plain_count(uint32_t rows, uint32_t columns, uint32_t parity, const uint32_t *squares) {
    return search_plainly(rows, columns, parity, squares, UINT64_MAX);
}

/* The sum of the squares of the distances between each two of the lines. */
static uint32_t scatter_of(uint64_t lines) {
    uint32_t scatter = 0, earlier = 0, sum = 0, squares = 0;
    for (; lines; lines &= lines - 1, earlier++) {
        const uint32_t line = nq_lowest(lines);
        scatter += earlier * line * line - 2 * line * sum + squares;
        sum += line;
        squares += line * line;
    }
    return scatter;
}

/* The spread bound of cost.h, made again without its code: the rows and columns must scatter as
 * much as diagonals of one colour do that lie side by side. A sample is also searched. */
nq_status nq_audit_ruled_out(nq_audit *audit, uint32_t rows, uint32_t columns, uint32_t parity,
                             nq_tally *tally) {
    const char *what = "the work that was ruled out";
    const uint64_t side_by_side = 0x5555555555555555U & nq_low_bits(2 * nq_popcount(rows));
    if (scatter_of(rows) + scatter_of(columns) >= scatter_of(side_by_side)) {
        tally->fault = what;
        return NQ_CHECK_FAILED;
    }
    if (nq_random_below(&audit->random, RULED_OUT_ONE_IN) ||
        !nq_audit_open(audit, NQ_AUDIT_RULED_OUT))
        return NQ_OK;
    const bool is_empty = search_plainly(rows, columns, parity, NULL, RULED_OUT_NODES) == 0;
    return nq_audit_close(audit, NQ_AUDIT_RULED_OUT, is_empty, what, tally);
}
