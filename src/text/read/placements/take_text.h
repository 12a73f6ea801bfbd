/* Stage 4: lines without data. */
#ifndef NQ_TEXT_READ_PLACEMENTS_TAKE_TEXT_H
#define NQ_TEXT_READ_PLACEMENTS_TAKE_TEXT_H

#include "text/read/placements/gatherer.h"

bool take_aside(gatherer *g, const piece *p);

bool take_text(gatherer *g, const piece *p);

#endif
