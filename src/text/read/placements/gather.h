/* Stage 4 of the reader: pieces become figures. Only here does one line's meaning depend on the
 * lines around it. Each function returns false when reading must stop. */
#ifndef NQ_TEXT_READ_PLACEMENTS_GATHER_H
#define NQ_TEXT_READ_PLACEMENTS_GATHER_H

#include "text/read/placements/gatherer.h"

/* Takes a gatherer, as a piece_taker. */
bool gather(void *context, const piece *p);

/* For a figure that was made elsewhere. */
bool gather_figure(gatherer *g, figure *f);

bool gather_end(gatherer *g);

#endif
