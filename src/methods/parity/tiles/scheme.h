/* The partition scheme "parity-1": which numbered unit counts what.
 *
 * Checkpoints and shard records name these units, so nothing that this header, scheme.c or
 * weights.c define may change under that name. docs/schemes.md states it as mathematics.
 *
 * Re, Ro, Ce and Co are the even and odd rows and columns whose queens stand on black squares. */
#ifndef NQ_METHODS_PARITY_TILES_SCHEME_H
#define NQ_METHODS_PARITY_TILES_SCHEME_H

#include "methods/parity/data/sets.h"

#define NQ_PARITY_SCHEME "parity-1"

enum {
    NQ_MAX_TILE = 32,    /* Re sets in a unit */
    NQ_MAX_RANGE = 1024, /* Ce sets, or Co sets, in a unit */
    NQ_BLOCK_UNITS = 16  /* units in a block: they differ only in Ro */
};

/* Which of the board's symmetries choose the sets, and how. */
typedef enum nq_folding {
    NQ_FOLD_NONE,
    NQ_FOLD_ODD,  /* odd n: Re and Ce up to reversal, and Ce <= Re */
    NQ_FOLD_EVEN, /* even n: Re is the greatest of the four sets */
    NQ_FOLD_TWIN  /* the same when 4k = n: sets come in complementary pairs, and Re is the later */
} nq_folding;

/* All the work with k = |Re|. */
typedef struct nq_stratum {
    uint32_t k;
    nq_folding folding;
    uint32_t width[2], count[2]; /* by parity: lines, and sets */
    uint32_t *sets[2];           /* in the scheme's order; rows and columns use the same lists */
    uint32_t range;              /* column sets in a unit */
    uint64_t first_unit, units;
} nq_stratum;

static inline uint32_t nq_colour_queens(const nq_stratum *stratum, uint32_t colour) {
    uint32_t n = stratum->width[NQ_EVEN] + stratum->width[NQ_ODD], black = 2 * stratum->k - n % 2;
    return colour == NQ_BLACK ? black : n - black;
}

/* The one with more queens, or black. */
static inline uint32_t nq_heavy_colour(const nq_stratum *stratum) {
    bool white = nq_colour_queens(stratum, NQ_WHITE) > nq_colour_queens(stratum, NQ_BLACK);
    return white ? NQ_WHITE : NQ_BLACK;
}

/* The sets name black's lines. XOR one with this to get a colour's own. */
static inline uint32_t nq_colour_flip(const nq_stratum *stratum, uint32_t colour, uint32_t parity) {
    return colour == NQ_WHITE ? (1U << stratum->width[parity]) - 1 : 0;
}

/* A colour's lines of one parity, over the whole board, for the set at an index. */
static inline uint32_t nq_colour_lines(const nq_stratum *stratum, uint32_t colour, uint32_t parity,
                                       uint32_t index) {
    return nq_set_lines(stratum->sets[parity][index] ^ nq_colour_flip(stratum, colour, parity),
                        parity);
}

/* A few neighbouring Re sets. */
typedef struct nq_tile {
    const nq_stratum *stratum;
    uint32_t first, step, count; /* their indexes in sets[NQ_EVEN] */
    uint64_t first_unit;
} nq_tile;

typedef struct nq_tiles {
    uint32_t n, strata, tiles;
    nq_stratum stratum[NQ_MAX_WIDTH + 1];
    nq_tile *tile; /* one more than `tiles`: the last only marks the end */
    uint64_t units;
} nq_tiles;

/* A tile against one Ro, over a range of Ce sets and a range of Co sets. */
typedef struct nq_unit {
    const nq_tile *tile;
    uint32_t odd_rows; /* an index in sets[NQ_ODD]; past the tile's limit the unit is empty */
    uint32_t first_column[2]; /* by parity: where the range starts */
} nq_unit;

nq_status nq_tiles_init(nq_tiles *scheme, uint32_t n, bool symmetric);
void nq_tiles_free(nq_tiles *scheme);
const nq_tile *nq_tiles_tile(const nq_tiles *scheme, uint64_t unit);
nq_unit nq_tiles_unit(const nq_tiles *scheme, uint64_t unit);

/* How many of the sets of a parity, from the first, go with the Re at index `even_rows`. */
uint32_t nq_set_limit(const nq_stratum *stratum, uint32_t even_rows, uint32_t parity);

static inline uint32_t nq_tile_member(const nq_tile *tile, uint32_t i) {
    return tile->first + i * tile->step;
}

/* The greatest nq_set_limit in a tile, which is its last member's. */
static inline uint32_t nq_tile_limit(const nq_tile *tile, uint32_t parity) {
    return nq_set_limit(tile->stratum, nq_tile_member(tile, tile->count - 1), parity);
}

/* How many neighbouring units of a tile differ only in Ro. */
static inline uint32_t nq_tile_family(const nq_tile *tile) {
    return nq_divide_up(nq_tile_limit(tile, NQ_ODD), NQ_BLOCK_UNITS) * NQ_BLOCK_UNITS;
}

/* A unit's weight, for the self-check. On an even board, an entry in which sets tie counts as if
 * none did. */
uint64_t nq_tiles_defined_weight(nq_unit unit);

#endif
