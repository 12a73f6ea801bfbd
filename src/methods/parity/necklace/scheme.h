/* The partition scheme "necklace-1": which numbered unit counts what, and with which weights.
 *
 * Checkpoints and shard records name these units, so nothing that this header and scheme.c
 * define may change under that name. docs/formats.md states it as mathematics.
 *
 * A word is a set of lines of one parity, and its necklace is all its rotations. The black queens
 * stand on A x B and A2 x B2, where A and A2 are words of rows and B and B2 of columns. */
#ifndef NQ_METHODS_PARITY_NECKLACE_SCHEME_H
#define NQ_METHODS_PARITY_NECKLACE_SCHEME_H

#include "methods/parity/data/sets.h"

#define NQ_NECKLACE_SCHEME "necklace-1"

/* A and B are first words; A2 and B2 are second words. */
enum { NQ_FIRST, NQ_SECOND };

typedef struct nq_necklace {
    uint16_t word;        /* its least rotation */
    uint16_t mirror;      /* that of its reverse */
    uint16_t opposite[2]; /* those of its complement, and of its reverse's complement */
    uint32_t words;       /* how many rotations differ */
    uint32_t rank;        /* the same for all that a symmetry of the board can turn it into */
} nq_necklace;

/* All the work with k lines in a first word. */
typedef struct nq_necklace_stratum {
    uint32_t n, k;
    bool twin;                   /* the colours have equally many queens, and can be swapped */
    uint32_t width[2], count[2]; /* for first and second words: lines, and necklaces */
    nq_necklace *necklace[2];    /* by rank, and then by word */
    uint32_t range;              /* necklaces of B in a unit */
    uint64_t *first_unit;        /* for each necklace of A, and the end */
} nq_necklace_stratum;

typedef struct nq_necklaces {
    uint32_t strata;
    nq_necklace_stratum stratum[NQ_MAX_WIDTH + 1];
    uint64_t units;
} nq_necklaces;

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
nq_status nq_necklaces_init(nq_necklaces *scheme, uint32_t n);
void nq_necklaces_free(nq_necklaces *scheme);
nq_necklace_unit nq_necklaces_unit(const nq_necklaces *scheme, uint64_t unit);

/* Moves every line down by one; the last becomes the first. */
static inline uint32_t nq_word_rotate(uint32_t word, uint32_t width) {
    return (word << 1 | word << 1 >> width) & ((1U << width) - 1);
}

/* Whether a pair of column necklaces is at most its mirror image. */
static inline bool nq_columns_have_weight(const nq_necklace *b, const nq_necklace *b2) {
    return b->word != b->mirror ? b->word < b->mirror : b2->word <= b2->mirror;
}

/* An entry's weight is the product of these two, and at most 8. A side is the parity of the lines
 * that the first word lies on, which on an odd board is always 0. */
uint32_t nq_row_weight(const nq_necklace_stratum *stratum, const nq_necklace *a,
                       const nq_necklace *a2, uint32_t side);
uint32_t nq_column_weight(const nq_necklace_stratum *stratum, const nq_necklace *a, bool a2_ties,
                          const nq_necklace *b, const nq_necklace *b2, uint32_t side);

static inline uint32_t nq_black_queens(const nq_necklace_stratum *stratum) {
    return 2 * stratum->k - stratum->n % 2;
}

#endif
