/* The units of the schemes "necklace-1" and "necklace-2". Frozen: see necklaces.h. */
#ifndef NQ_METHODS_PARITY_NECKLACE_SCHEMES_H
#define NQ_METHODS_PARITY_NECKLACE_SCHEMES_H

#include "methods/parity/necklace/necklaces.h"

/* ---- necklace-1 ---- */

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

/* ---- necklace-2 ---- */

#define NQ_NECKLACE_2_SCHEME "necklace-2"

/* A setting's relative word is its second word, rotated back by as many lines as its first word is
 * rotated from A's name, and by one more on side 1. Sliding a setting leaves that alone, so
 * settings that share a count are in the same class: they agree on the relative word at these
 * lines.
 */
uint32_t nq_class_mask(uint32_t n);

/* A unit fixes A and one necklace of the columns, and takes one class of the settings of the rows.
 * So it has many words of A2, which can share their walks. Units that differ only in their class
 * are neighbours, and form a family. */
typedef struct nq_class_unit {
    const nq_necklace_stratum *stratum;
    const nq_necklace *a, *column; /* the second is of the stratum's fixed word */
    uint32_t mask, value;          /* of the class */
    uint64_t family_first, family_end;
} nq_class_unit;

/* Free the scheme whatever the result. */
nq_status nq_necklace_2_init(nq_necklaces *scheme, uint32_t n);
nq_class_unit nq_necklace_2_unit(const nq_necklaces *scheme, uint64_t number);

/* For the self-check: from the necklaces alone, without the settings that are made of them. */
uint64_t nq_necklace_2_weight(const nq_class_unit *unit);

#endif
