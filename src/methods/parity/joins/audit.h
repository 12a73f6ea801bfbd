/* Checks a seeded sample of a count's own work while it runs, by plain code that shares nothing
 * with the joins or the kernels. */
#ifndef NQ_METHODS_PARITY_JOINS_AUDIT_H
#define NQ_METHODS_PARITY_JOINS_AUDIT_H

#include "base/random.h"
#include "run/job.h"

/* The share of a thread's time that its checks may take. */
#define NQ_AUDIT_SHARE 0.009

/* Each kind of check has its own third of that, so that none can crowd another out. */
typedef enum nq_audit_kind {
    NQ_AUDIT_JOINS,
    NQ_AUDIT_FOLDING,
    NQ_AUDIT_RULED_OUT,
    NQ_AUDIT_KINDS
} nq_audit_kind;

typedef struct nq_audit {
    double share;
    uint64_t seed;
    nq_random random;
    double began, spent[NQ_AUDIT_KINDS]; /* on the thread's clock */
    uint64_t weight; /* of the entries that the unit has folded, or has shown to be empty */
    uint64_t joins;  /* checked so far; the colours alternate */
    bool opening;    /* the first few of those are still owed, whatever time there is */
} nq_audit;

/* In one table or matrix, however much time there is. */
enum { NQ_MOST_ENTRY_CHECKS = 1000 };

/* A sparse join's counts are mostly zeros, which show little. So every other check of a colour may
 * draw this many entries, in search of one that is not. */
static inline uint32_t nq_audit_draws(const nq_audit *audit) {
    return audit->joins / 2 % 2 ? 1 : 64;
}

/* Whose count the next check of a join takes. */
static inline uint32_t nq_audit_colour(const nq_audit *audit) {
    return (uint32_t)(audit->joins % 2);
}

nq_audit nq_audit_new(double share, uint64_t seed);

/* Makes what is sampled depend on the seed and the unit alone. */
static inline void nq_audit_enter(nq_audit *audit, uint64_t unit) {
    audit->random = nq_random_new(audit->seed, unit);
}

/* Ends every unit: holds its weight to what the scheme defines, which shows work left out. */
nq_status nq_audit_weight(const nq_audit *audit, uint64_t defined, nq_tally *tally);

/* Whether there is time for a check. If so, follow it with nq_audit_close. */
bool nq_audit_open(nq_audit *audit, nq_audit_kind kind);

/* Counts the check. If it failed, names `what` in the tally and returns NQ_CHECK_FAILED. */
nq_status nq_audit_close(nq_audit *audit, nq_audit_kind kind, bool passed, const char *what,
                         nq_tally *tally);

/* Checks an entry of some work that the spread bound has ruled out. These are the lines of the
 * colour with more queens, as nq_plain_count takes them. */
nq_status nq_audit_ruled_out(nq_audit *audit, uint32_t rows, uint32_t columns, uint32_t parity,
                             nq_tally *tally);

/* The ways to put queens on exactly these rows and columns, on squares whose row + column has the
 * given parity. `squares` is NULL, or has for each row the columns that may take a queen. */
uint64_t nq_plain_count(uint32_t rows, uint32_t columns, uint32_t parity, const uint32_t *squares);

#endif
