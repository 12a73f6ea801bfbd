/* A list of numbers that grows as a file is read. */
#ifndef NQ_TEXT_READ_NUMBERS_H
#define NQ_TEXT_READ_NUMBERS_H

#include "text/read/source.h"

typedef struct numbers {
    uint32_t *at; /* release it with free() */
    uint32_t count, room;
    uint32_t most; /* a file that lists more is refused */
} numbers;

/* These fail the source, and return false, if the list cannot grow. */
bool numbers_grow(source *in, numbers *list);

static inline bool numbers_push(source *in, numbers *list, uint32_t value) {
    if (list->count == list->room && !numbers_grow(in, list)) return false;
    list->at[list->count++] = value;
    return true;
}

uint32_t count_below(const uint32_t *values, uint32_t count, uint32_t bound);

/* Whether the values are base, base + 1 and so on, in any order. */
bool is_permutation(const uint32_t *values, uint32_t count, uint32_t base);

/* Whether they are two or more permutations of one size, from 4 up, one after another. */
bool are_permutations(const uint32_t *values, uint32_t count);

/* Without leading zeros, so 0 has none. */
uint32_t count_digits(uint32_t value);

/* Whether a number of 4 to 9 digits has each column once, as 2413 and 1302 do. */
bool spells_columns(uint32_t value, uint32_t digits);

#endif
