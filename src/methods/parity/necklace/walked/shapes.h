/* The slots of one colour on one axis, as a walk wants them.
 *
 * A walk starts from one of the colour's two words, slid to line 0: that is a shape. The other word
 * then lies wherever each setting puts it, perhaps before line 0. The slots of a shape are
 * neighbours, so one walk can serve them all. */
#ifndef NQ_METHODS_PARITY_NECKLACE_WALKED_SHAPES_H
#define NQ_METHODS_PARITY_NECKLACE_WALKED_SHAPES_H

#include "methods/parity/data/buffer.h"
#include "methods/parity/necklace/setting.h"

typedef struct nq_shape {
    uint32_t word;
    uint32_t first, count; /* slots */
} nq_shape;

typedef struct nq_shapes {
    nq_shape *shape;
    uint32_t count, slots;
    uint32_t *other; /* for each slot, the other word as a walk numbers its lines */
    /* The settings by their slots. Those of a slot run from first_user[slot] to the next one's. */
    uint32_t *user, *first_user;
    nq_buffer shape_buffer, list_buffer;
} nq_shapes;

/* Sets the colour's slot in each setting. `start` is the word that walks start from. The shapes
 * start zeroed, and can be found again. */
nq_status nq_shapes_find(nq_shapes *shapes, nq_setting *setting, uint32_t settings, uint32_t n,
                         uint32_t colour, uint32_t start);

size_t nq_shapes_bytes(const nq_shapes *shapes);
void nq_shapes_free(nq_shapes *shapes);

#endif
