/* A count for each square, as an SVG heat map. */
#ifndef NQ_TEXT_WRITE_HEAT_H
#define NQ_TEXT_WRITE_HEAT_H

#include "nqueens/nqueens.h"
#include "text/write/sink.h"

void write_heat_map(sink *out, const nq_u128 *counts, uint32_t n, uint32_t base);

#endif
