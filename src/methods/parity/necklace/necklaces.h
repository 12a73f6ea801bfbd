/* The necklaces and the weights of the schemes "necklace-1" and "necklace-2".
 *
 * Checkpoints and shard records depend on them, so nothing that this header and necklaces.c define
 * may change. docs/schemes.md states it as mathematics, and setting.h has a picture.
 *
 * A word is a set of lines of one parity, and its necklace is all its rotations. The black queens
 * stand on A x B and A2 x B2, where A and A2 are words of rows and B and B2 of columns. */
#ifndef NQ_METHODS_PARITY_NECKLACE_NECKLACES_H
#define NQ_METHODS_PARITY_NECKLACE_NECKLACES_H

#include "methods/parity/data/sets.h"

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
    uint32_t fixed;       /* the word of the columns that a family of units has few necklaces of */
    uint64_t *first_unit; /* for each necklace of A, and the end */
} nq_necklace_stratum;

typedef struct nq_necklaces {
    uint32_t strata;
    nq_necklace_stratum stratum[NQ_MAX_WIDTH + 1];
    uint64_t units;
} nq_necklaces;

/* How many units a scheme has with one necklace of A. */
typedef uint64_t nq_units_fn(const nq_necklace_stratum *stratum, const nq_necklace *a);

/* With `white_may_lead`, a stratum in which white has more queens fixes B2 rather than B. Free the
 * scheme whatever the result. */
nq_status nq_necklaces_init(nq_necklaces *scheme, uint32_t n, bool white_may_lead,
                            nq_units_fn *units_with);
void nq_necklaces_free(nq_necklaces *scheme);

/* Finds a unit's stratum and its A, and returns its number among the units of that A. */
uint64_t nq_necklaces_locate(const nq_necklaces *scheme, uint64_t unit,
                             const nq_necklace_stratum **stratum, const nq_necklace **a);

/* How many of the stratum's first or second necklaces, from the start of their list, go with A. */
uint32_t nq_necklaces_with(const nq_necklace_stratum *stratum, const nq_necklace *a,
                           uint32_t which);

/* Moves every line down by one; the last becomes the first. */
static inline uint32_t nq_word_rotate(uint32_t word, uint32_t width) {
    return (word << 1 | word << 1 >> width) & ((1U << width) - 1);
}

/* An entry's weight is the product of these two, and at most 8. A side is the parity of the lines
 * that the first word lies on, which on an odd board is always 0. */
uint32_t nq_row_weight(const nq_necklace_stratum *stratum, const nq_necklace *a,
                       const nq_necklace *a2, uint32_t side);
uint32_t nq_column_weight(const nq_necklace_stratum *stratum, const nq_necklace *a, bool a2_ties,
                          const nq_necklace *b, const nq_necklace *b2, uint32_t side);

static inline uint32_t nq_queens_of(const nq_necklace_stratum *stratum, uint32_t colour) {
    const uint32_t black = 2 * stratum->k - stratum->n % 2;
    return colour == NQ_BLACK ? black : stratum->n - black;
}

static inline uint32_t nq_sides(const nq_necklace_stratum *stratum) { return 2 - stratum->n % 2; }

#endif
