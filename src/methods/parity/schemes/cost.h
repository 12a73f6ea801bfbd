/* A rough model of where a count's time goes. It steers progress, sampling and memory use, and
 * never a result. */
#ifndef NQ_METHODS_PARITY_SCHEMES_COST_H
#define NQ_METHODS_PARITY_SCHEMES_COST_H

#include "methods/parity/schemes/tiles.h"

/* About how many pieces a cell holds. */
double nq_typical_cell(uint32_t queens, uint32_t width);

/* For each tile, and the end, the share of the cost that lies before it. NULL if out of memory. */
double *nq_tile_positions(const nq_scheme *scheme);

#endif
