/* The one reader of boards and placements. docs/formats.md has its rules, and forms.h its parts. */
#ifndef NQ_TEXT_READ_READER_H
#define NQ_TEXT_READ_READER_H

#include "text/read/source.h"

/* A list that grows. */
typedef struct numbers {
    uint32_t *at;
    uint32_t count, room;
} numbers;

/* One board as the file gives it, not yet judged. Squares count from 0, and a queen may lie off the
 * board: one before the first line is at UINT32_MAX. The lists last for the call to `found`. */
typedef struct figure {
    uint64_t line;
    const char *quote; /* of that line */
    uint32_t n;
    uint32_t base;         /* what the file calls the first row or column */
    bool late_zero;        /* it holds a 0, though the file's first placement did not */
    bool drawn, algebraic; /* as a grid; as squares such as b4 */
    numbers rows, columns; /* of the queens; no rows means that queen i is in row i */
    numbers blocked;       /* each is row * n + column; only for a board */
} figure;

static inline uint32_t figure_row(const figure *f, uint32_t queen) {
    return f->rows.count ? f->rows.at[queen] : queen;
}

/* What a line of 0s and 1s, or of two numbers, is taken for. */
typedef enum preference { PREFER_NOTHING, PREFER_GRID, PREFER_LIST } preference;

/* The names that --input-format takes; NULL past the last. */
const char *input_format_name(size_t index);
preference input_format_preference(size_t index);

typedef struct reader_settings {
    preference prefer;
    bool zero_based;
    bool board;        /* one board with givens, rather than any number of placements */
    bool strict;       /* text is refused */
    bool may_be_empty; /* a file of nothing but text is no error */
    bool sized;        /* then placements should have a size from n to last_n */
    uint32_t n, last_n;
    bool (*found)(void *context, const figure *f); /* false ends the reading */
    void *context;
} reader_settings;

typedef struct reader_tally {
    uint64_t figures, text_lines;
} reader_tally;

/* Adds what it read to `tally`. If it refuses the file, the source has failed. */
void read_figures(source *in, const reader_settings *settings, reader_tally *tally);

/* Reads a square such as "b4" in either case, and moves past it. Its rank counts upwards from 1. */
bool scan_algebraic(const char **text, uint32_t *column, uint32_t *rank);

#endif
