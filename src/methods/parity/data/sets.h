/* A set is a bit mask over the even, or the odd, rows or columns: bit i is line 2i, or 2i + 1. */
#ifndef NQ_METHODS_PARITY_DATA_SETS_H
#define NQ_METHODS_PARITY_DATA_SETS_H

#include "base/number.h"
#include "platform/compiler.h"

enum { NQ_EVEN, NQ_ODD };
enum { NQ_BLACK, NQ_WHITE, NQ_COLOURS };

/* Lines of one parity. */
enum { NQ_MAX_WIDTH = NQ_MAX_COUNT_SIZE / 2 };

/* How many lines of a parity a board has. */
static inline uint32_t nq_width(uint32_t n, uint32_t parity) { return (n + 1 - parity) / 2; }

/* Lists of sets are padded to whole vectors of counts. */
static inline uint32_t nq_padded(uint32_t count) { return nq_divide_up(count, 8) * 8; }

static inline uint32_t nq_set_reverse(uint32_t set, uint32_t width) {
    set = (set & 0x5555) << 1 | (set >> 1 & 0x5555);
    set = (set & 0x3333) << 2 | (set >> 2 & 0x3333);
    set = (set & 0x0f0f) << 4 | (set >> 4 & 0x0f0f);
    return ((set & 0xff) << 8 | set >> 8) >> (NQ_MAX_WIDTH - width);
}

/* The same lines as a mask over the whole board: bit i is line i. */
static inline uint32_t nq_set_lines(uint32_t set, uint32_t parity) {
    set = (set | set << 8) & 0x00ff00ffU;
    set = (set | set << 4) & 0x0f0f0f0fU;
    set = (set | set << 2) & 0x33333333U;
    return ((set | set << 1) & 0x55555555U) << parity;
}

/* The reverse: the set of the lines that have a parity. */
static inline uint32_t nq_lines_set(uint32_t lines, uint32_t parity) {
    lines = lines >> parity & 0x55555555U;
    lines = (lines | lines >> 1) & 0x33333333U;
    lines = (lines | lines >> 2) & 0x0f0f0f0fU;
    lines = (lines | lines >> 4) & 0x00ff00ffU;
    return (lines | lines >> 8) & 0xffffU;
}

/* How many sets have `size` of `width` lines. */
static inline uint32_t nq_binomial(uint32_t width, uint32_t size) {
    uint32_t result = 1;
    for (uint32_t i = 0; i < size; i++) result = result * (width - i) / (i + 1);
    return result;
}

#endif
