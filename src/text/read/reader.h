/* The one reader of boards and placements. docs/formats.md has its rules. */
#ifndef NQ_TEXT_READER_H
#define NQ_TEXT_READER_H

#include "text/read/source.h"

/* What lines of nothing but 0s and 1s, or of two numbers, are taken for. */
typedef enum form { FORM_ANY, FORM_GRID, FORM_LIST } form;

/* The names that --input-format takes; NULL past the last. */
const char *form_name(size_t index);
form form_named(size_t index);

typedef struct numbers {
    uint32_t *at;
    uint32_t count, room;
} numbers;

/* One board as the file draws it, not yet judged. Squares count from 0, and a queen may lie off the
 * board: one before the first line is at UINT32_MAX. */
typedef struct figure {
    uint64_t line;
    uint32_t n;
    uint32_t base;         /* what the file calls the first row or column */
    bool late_zero;        /* it holds a 0, though the file's first placement did not */
    numbers rows, columns; /* of the queens; no rows means that queen i is in row i */
    numbers blocked;       /* row << 16 | column; kept only for a --board */
} figure;

static inline uint32_t figure_row(const figure *f, uint32_t queen) {
    return f->rows.count ? f->rows.at[queen] : queen;
}

/* SETTLE fixes the file's size and base as those of this figure. */
typedef enum reply { STOP, GO_ON, SETTLE } reply;

typedef struct reader_settings {
    form form;
    bool zero_based;
    bool board; /* one board with givens, rather than any number of placements */
    bool sized; /* then `n` is the size, for the forms that do not state one */
    bool may_be_empty;
    uint32_t n;
    reply (*found)(void *context, const figure *figure);
    void *context;
} reader_settings;

/* False if the source failed, which includes holding no figure at all, or if `found` stopped it. */
bool read_figures(source *in, const reader_settings *settings);

/* Reads a square such as "b4" in either case, and moves past it. Its rank counts upwards from 1. */
bool scan_algebraic(const char **text, uint32_t *column, uint32_t *rank);

#endif
