/* The units that are left, as ranges that threads claim.
 *
 * A thread works through its range in order, so that neighbouring units share what they can. Then
 * it takes a range that nobody has, or else the back half of the longest. Nothing here locks. */
#ifndef NQ_RUN_CLAIMS_H
#define NQ_RUN_CLAIMS_H

#include "run/pace.h"
#include "run/work.h"

typedef struct nq_claim {
    nq_range range;
    bool owned;               /* then its first unit is being worked on */
    double position, share;   /* of the cost before it and in it, when it was cut; else 0 */
    nq_range whole;           /* the range as its owner took it */
    double taken, unit_began; /* on the wall clock */
} nq_claim;

typedef struct nq_claims {
    nq_claim *claim;
    uint32_t used, room, threads;
    double where; /* the position that was looked for last */
} nq_claims;

/* False if memory ran out. Release `claim` with free(). */
bool nq_claims_init(nq_claims *claims, const nq_ledger *ledger, uint32_t threads);

/* A range for a thread, or NULL if there is no more work to give. */
nq_claim *nq_claims_take(nq_claims *claims);

/* Cuts the ranges into chunks of about equal cost, which are then taken in scattered order, but
 * the last few dearest first. No cut splits a family. */
void nq_claims_scatter(nq_claims *claims, const nq_work *work, const nq_cost_map *map);

/* The share of the whole cost that is left. */
double nq_claims_left(const nq_claims *claims, const nq_cost_map *map);

/* Sets the ledger's ranges. */
void nq_claims_write(const nq_claims *claims, nq_ledger *ledger);

#endif
