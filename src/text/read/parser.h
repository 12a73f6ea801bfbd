/* What the parts of the reader share. Each function that returns bool returns false when reading
 * must stop, unless its name asks a question. */
#ifndef NQ_TEXT_PARSER_H
#define NQ_TEXT_PARSER_H

#include "text/read/reader.h"

#include <string.h>

#define BLANKS " \t"
#define DIGITS "0123456789"
#define SEPARATORS " \t,;|\"'"
#define RARE_MARKS "q1x*@o+#~0" /* any of which may be the queens */
#define MARKS RARE_MARKS "._-"

enum { LARGEST_GRID = 10000, DEEPEST = 4 };

/* The figure that is being gathered. RULER is 1 2 3 ..., which may label a grid's columns. */
typedef enum shape { NOTHING, GRID, PAIRS, SQUARES, RULER, INSTANCE } shape;

/* How surely some numbers are meant as a placement. The less so, the more they must look like one.
 */
typedef enum trust { DOUBTFUL, LABELLED, SURE } trust;

typedef struct grid {
    uint32_t rows, above, below; /* the last two are blank rows, which it may or may not need */
    uint32_t kinds[sizeof RARE_MARKS], empty_marks;
    bool labelled, spaced, numeric, trailing_comma;
} grid;

typedef struct parser {
    source *in;
    reader_settings settings;
    const char *at; /* the part of the line not yet read */
    uint64_t figures;
    figure figure;
    shape shape;
    trust trust;
    grid grid;
    numbers run, marks; /* the numbers in a row; and kind << 28 | row << 14 | column */
    uint32_t row_base, column_base;
    bool settled, first_had_zero, had_list, had_digits, had_squares;
    uint32_t labels; /* how many a ruler next to here had */
    uint32_t blank_rows, blank_width;
    bool blank_marked;       /* those rows were dashes or the like, not empty fields */
    char outer[DEEPEST + 1]; /* the closers of the brackets around the innermost */
    struct {
        uint64_t line;
        uint32_t value, digits;
    } lone[2]; /* numbers not yet explained */
    struct {
        uint64_t line;
        uint32_t fields;
    } suspect; /* text shaped like a list */
    struct {
        uint64_t line, seen;
        uint32_t column;
        bool may_be_heading;
    } only_queen; /* text that may be the placement of n = 1 */
    uint64_t numbered_text,
        doubtful_text; /* lines: the first with a number, or that a board must not have */
    uint32_t stated_n, statements, diagonals_used;
    char cells[LARGEST_GRID + 2];
} parser;

static inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
static inline bool is_letter(char c) { return c >= 'a' && c <= 'z'; }
static inline bool is_one_of(char c, const char *set) { return c && strchr(set, c); }
static inline bool has_only(const char *text, const char *set) { return !text[strspn(text, set)]; }
static inline bool starts_with(const char *text, const char *word) {
    return strncmp(text, word, strlen(word)) == 0;
}

/* figure.c */
bool fail_at(parser *p, const char *at, const char *expected);
bool push(parser *p, numbers *list, uint32_t value);
bool is_permutation(const numbers *list, uint32_t base);
bool begin_figure(parser *p, shape next); /* after finishing the last */
bool emit_figure(parser *p);
bool emit_list(parser *p, trust how, uint64_t line); /* from `run` */
bool spells_columns(uint32_t value, uint32_t digits);
bool take_lone(parser *p, uint32_t value, uint32_t digits);
bool finish_file(parser *p);

/* grid.c */
uint32_t split_row(parser *p, const char *text,
                   const char *end); /* into `cells`; 0 if it is none */
bool add_row(parser *p, uint32_t width, bool numeric);
bool finish_grid(parser *p);

/* phrases.c */
bool read_phrases(parser *p);

/* essence.c */
bool read_statements(parser *p);
bool finish_instance(parser *p);

/* reader.c */
bool next_line(parser *p);

#endif
