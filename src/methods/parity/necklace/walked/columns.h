/* All that walks need to know of the columns. It serves a whole family of units.
 *
 * A unit fixes the necklace A of the rows, and one necklace of the columns: B, or B2. The colour
 * that has a cell on those two leads. It has few starts, and each is walked over very many row
 * sets. The other colour is tabled: its counts are all made first, and kept. */
#ifndef NQ_METHODS_PARITY_NECKLACE_WALKED_COLUMNS_H
#define NQ_METHODS_PARITY_NECKLACE_WALKED_COLUMNS_H

#include "methods/parity/joins/walk.h"
#include "methods/parity/necklace/walked/shapes.h"

typedef struct nq_fixed_pair {
    const nq_necklace_stratum *stratum;
    const nq_necklace *a, *column;
    uint32_t which; /* word of the columns `column` is */
} nq_fixed_pair;

static inline uint32_t nq_lead_colour(const nq_fixed_pair *pair) {
    return pair->which == NQ_FIRST ? NQ_BLACK : NQ_WHITE;
}

/* A setting of the columns, as the fold reads it. */
typedef struct nq_column_term {
    uint32_t tabled_slot;
    uint32_t cell;     /* the lead's slot, from the first of its shape */
    uint8_t weight[2]; /* by whether A2 ties with A */
} nq_column_term;

typedef struct nq_columns {
    nq_fixed_pair pair;
    nq_setting *setting; /* those with any weight */
    uint32_t settings;
    uint64_t weight[2];          /* of them all, by whether A2 ties with A */
    uint32_t widest[NQ_COLOURS]; /* the greatest nq_spread_of */
    /* The rest is made only when some row needs it. */
    nq_shapes shapes[NQ_COLOURS];
    nq_routes routes[NQ_COLOURS][NQ_MAX_WIDTH]; /* for each shape */
    nq_column_term *term;                       /* in the order of the lead's users; or NULL */
    nq_buffer setting_buffer, term_buffer;
} nq_columns;

/* Lists the settings. The columns start zeroed, and can be listed again. */
nq_status nq_columns_list(nq_columns *columns, nq_fixed_pair pair);

/* Makes the rest, unless that has been done. */
nq_status nq_columns_prepare(nq_columns *columns, nq_walker *walker, nq_control *control);

size_t nq_columns_bytes(const nq_columns *columns);
void nq_columns_free(nq_columns *columns);

#endif
