/* The slots of an axis, as the dense and the sparse join want them. setting.h has the words. */
#ifndef NQ_METHODS_PARITY_NECKLACE_LISTED_AXIS_H
#define NQ_METHODS_PARITY_NECKLACE_LISTED_AXIS_H

#include "methods/parity/data/buffer.h"
#include "methods/parity/necklace/setting.h"

/* A colour has a slot wherever it cannot slide any nearer to line 0. Its slots form two products:
 * every pair from a list of first words and a list of second words. One kind of word is the pivot,
 * which a listed join has in its probes. Pivots in which the colour has the first line go in
 * product 0, and the others in product 1, so no list of probes is made twice.
 *
 *                            the other word:   has its first line   has not
 *     the pivot has its first line             product 0            product 0
 *     it has not                               product 1            slides to another slot
 *
 * On an even board the pivot is always put on the odd lines. Where it is really on the even ones,
 * the whole setting moves down a line, and so the board is taken to have n + 1. */
enum { NQ_PRODUCTS = 2 };

typedef struct nq_product {
    uint32_t *word[2]; /* the colour's own lines, so complemented for white */
    uint32_t parity[2], count[2];
    /* Words i and j have the slot first_slot + i * step[NQ_FIRST] + j * step[NQ_SECOND]. */
    uint32_t first_slot, step[2], slots;
} nq_product;

typedef struct nq_axis {
    nq_product product[NQ_COLOURS][NQ_PRODUCTS];
    uint32_t slots[NQ_COLOURS];
    uint32_t widest[NQ_COLOURS]; /* the greatest nq_spread_of, if it matters for the colour */
    nq_setting *setting;
    uint32_t settings;
    nq_buffer words, setting_buffer;
} nq_axis;

typedef struct nq_axis_plan {
    const nq_necklace_stratum *stratum;
    const nq_necklace *const *necklace[2];
    uint32_t count[2];
    uint32_t pivot[NQ_COLOURS];
    /* The slots of columns run along the pivots, and are padded. Those of rows run across them. */
    bool columns;
} nq_axis_plan;

/* The axis starts zeroed, and can be built again. */
nq_status nq_axis_build(nq_axis *axis, const nq_axis_plan *plan);
void nq_axis_free(nq_axis *axis);

static inline size_t nq_axis_bytes(const nq_axis *axis) {
    return axis->words.used + axis->setting_buffer.used;
}

#endif
