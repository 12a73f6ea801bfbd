/* The units of the scheme "necklace-1". Frozen: see necklaces.h. */
#ifndef NQ_METHODS_PARITY_NECKLACE_SCHEME_1_H
#define NQ_METHODS_PARITY_NECKLACE_SCHEME_1_H

#include "methods/parity/necklace/necklaces.h"

#define NQ_NECKLACE_1_SCHEME "necklace-1"

enum { NQ_MAX_NECKLACE_RANGE = 32 };

/* A necklace of A and one of A2, over a range of necklaces of B and all those of B2 that go with A.
 * Units that differ only in A2 are neighbours, and form a family. */
typedef struct nq_necklace_unit {
    const nq_necklace_stratum *stratum;
    const nq_necklace *a, *a2;
    const nq_necklace *b[NQ_MAX_NECKLACE_RANGE];
    uint32_t b_count, b2_count; /* the B2 are the stratum's first so many */
    uint64_t family_first, family_end;
} nq_necklace_unit;

/* Free the scheme whatever the result. */
nq_status nq_necklace_1_init(nq_necklaces *scheme, uint32_t n);
nq_necklace_unit nq_necklace_1_unit(const nq_necklaces *scheme, uint64_t number);

/* For the self-check: from the necklaces alone, without the settings that are made of them. */
uint64_t nq_necklace_1_weight(const nq_necklace_unit *unit);

#endif
