/* The budget for checks, and the plain count that the joins are held to. */
#include "methods/parity/joins/audit.h"

#include "platform/compiler.h"
#include "platform/machine.h"

/* Checks start once this much time has been earned for them, so that short counts pay nothing. */
#define GRACE_SECONDS 0.003

nq_audit nq_audit_new(double share, uint64_t seed) {
    return (nq_audit){.share = share, .seed = seed, .began = nq_thread_seconds()};
}

bool nq_audit_open(nq_audit *audit, nq_audit_kind kind) {
    double now = nq_thread_seconds();
    double earned = (now - audit->began) * audit->share - GRACE_SECONDS;
    if (earned < audit->spent[kind] * (double)NQ_AUDIT_KINDS) return false;
    audit->spent[kind] -= now;
    return true;
}

nq_status nq_audit_close(nq_audit *audit, nq_audit_kind kind, bool passed, const char *what,
                         nq_tally *tally) {
    audit->spent[kind] += nq_thread_seconds();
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
} plain_search;

static uint64_t place(const plain_search *s, uint32_t depth, uint32_t columns, uint64_t sums,
                      uint64_t differences) {
    if (depth == s->rows) return 1;
    const uint32_t row = s->row[depth], from_bottom = NQ_MAX_COUNT_SIZE - 1 - row;
    uint64_t ways = 0,
             safe = columns & s->allowed[depth] & ~(sums >> row | differences >> from_bottom);
    for (; safe; safe &= safe - 1) {
        uint64_t queen = safe & -safe;
        ways += place(s, depth + 1, columns ^ (uint32_t)queen, sums | queen << row,
                      differences | queen << from_bottom);
    }
    return ways;
}

/* Rows are filled from the middle outwards, which meets dead ends soonest. */
uint64_t nq_plain_count(uint32_t rows, uint32_t columns, uint32_t parity, const uint32_t *squares) {
    uint32_t ascending[NQ_MAX_COUNT_SIZE] = {0};
    plain_search s = {.rows = 0};
    for (; rows; rows &= rows - 1) ascending[s.rows++] = nq_lowest(rows);
    for (uint32_t i = 0; i < s.rows; i++) {
        uint32_t row = ascending[i % 2 ? s.rows / 2 - 1 - i / 2 : s.rows / 2 + i / 2];
        s.row[i] = row;
        s.allowed[i] = (0x55555555U << (row + parity) % 2) & (squares ? squares[row] : UINT32_MAX);
    }
    return place(&s, 0, columns, 0, 0);
}
