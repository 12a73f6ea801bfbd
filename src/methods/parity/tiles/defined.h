/* The weight of a unit of "parity-1", for the self-check. */
#ifndef NQ_METHODS_PARITY_TILES_DEFINED_H
#define NQ_METHODS_PARITY_TILES_DEFINED_H

#include "methods/parity/tiles/scheme.h"

/* On an even board, an entry in which sets tie counts as if none did. */
uint64_t nq_tiles_defined_weight(nq_unit unit);

#endif
