/* What the parts of the reader share.
 *
 *     reader.c    cuts each line into groups, and offers each group to the three forms
 *     grid.c      rows, rulers and FEN become grids; row.c finds the cells of a row
 *     list.c      values in a row become lists
 *     squares.c   pairs and names such as b4 become sets of squares
 *     essence.c   statements become a board
 *     scraps.c    hands on what is whole, and refuses a file in which something may be broken
 *
 * A refusal is recorded in the source, and nothing is handed on after it. */
#ifndef NQ_TEXT_READ_FORMS_H
#define NQ_TEXT_READ_FORMS_H

#include "nqueens/nqueens.h"
#include "text/read/reader.h"
#include "text/read/tokens.h"

enum {
    LEAST_SIZE = 4, /* of a grid or a set of squares, unless a smaller one was asked for */
    LARGEST_GRID = NQ_MAX_SIZE_WITH_GIVENS,
    MOST_GIVENS = 1000000, /* queens that a board lists */
    GROUP_BYTES = 1 << 18, /* the longest row fits; a longer group comes in parts */
    LABEL_BYTES = 64,
    LABELS = 256 /* of each kind are remembered */
};

/* A scrap matters only in a file that has a whole placement in one of its forms. */
enum {
    FORM_GRID = 1,
    FORM_NUMBER_GRID = 2, /* a grid whose empty squares are 0 is both */
    FORM_LIST = 4,
    FORM_SQUARES = 8,
    FORM_DIGITS = 16, /* a word of digits is a list too */
    FORMS = 5,
    EVERY_FORM = (1 << FORMS) - 1
};

/* A line, as far as it is remembered. Line 0 is none. */
typedef struct place {
    uint64_t line;
    char quote[QUOTE_BYTES];
    char label[LABEL_BYTES]; /* its letters and signs up to any data, with 0 for each number */
} place;

/* The inside of an innermost bracket, or a stretch of a line between brackets. */
typedef struct group {
    const char *text;
    const token *tokens; /* up to a TOKEN_END */
    uint32_t count;
    bool bracketed;
    bool before_bracket;
    bool whole_line;
    bool continues; /* in the next group */
} group;

/* One character for each cell: its mark, a space if it is blank, or 0 or 1 for a number. */
typedef struct row {
    char cells[LARGEST_GRID + 5];
    uint32_t width;
} row;

enum { ASCII = 128 };

typedef struct grid {
    place start;
    uint64_t last_line;
    uint32_t width, rows, lines;
    uint32_t above, below; /* rows of blank cells, which may be a spreadsheet's padding */
    bool double_spaced, last_column_used;
    uint32_t counts[ASCII]; /* of each mark */
    numbers squares[ASCII]; /* of each mark that may be queens, or blocks */
    numbers queen_rows, queen_columns, blocked;
    uint32_t last_width; /* of the last whole grid */
    bool touches;        /* only frames have come since it */

    /* A ruler and frames are held until it is known whether a grid follows. */
    place ruler, frame;
    uint32_t ruler_width, ruler_start, frames;
    enum { RULER_OF_LETTERS, RULER_AFTER_WORD, RULER_OR_LIST } ruler_kind;
} grid;

/* Values in a row. */
typedef struct run {
    numbers values;
    bool continues; /* from the last group */
    bool sound;     /* no holes, and the same number of commas between all */
    bool after_word, alone;
    uint32_t commas;
} run;

typedef enum spelling { AS_PAIR, AS_VARIABLE, AS_ALGEBRAIC } spelling;

typedef struct squares {
    place start;
    numbers rows, columns;
    uint64_t last_line;
    uint32_t lines, on_line;
    spelling spelling;
    bool bare, double_spaced;
    bool may_be_list;  /* if they are not whole, a pair may be a list that was cut short */
    bool column_first; /* as a header has said */
    numbers taken;     /* a bit for each row */
    place other_word;  /* for a board: the first that could change what they mean */
} squares;

typedef struct essence {
    place start;
    unsigned given; /* a bit for each statement */
    uint32_t diagonals_used;
    numbers rows, columns, blocked, diagonals;
} essence;

typedef struct scrap {
    place place;
    char cause[160];
} scrap;

/* The latest different labels. */
typedef struct labels {
    place ring[LABELS];
    uint64_t count;
} labels;

typedef struct lone_number {
    place place;
    uint32_t value;
} lone_number;

typedef struct findings {
    uint64_t figures, text_lines;
    unsigned forms; /* of the whole placements */
    scrap scraps[FORMS];
    labels of_placements, of_text;
    place first_text;
    bool has_base;
    uint32_t base;
    uint64_t bare; /* lists and pairs that stand alone on their lines */
    uint32_t largest_bare;
    lone_number held, least; /* one that may be a size or a count; the least that is neither */
} findings;

typedef struct reader {
    source *in;
    reader_settings settings;
    bool stopped;      /* by `found` */
    uint32_t n;        /* of -n, or of the first placement; 0 while unknown, and in a range */
    uint32_t stated_n; /* by a line of a board, if `states_n` */
    bool states_n;
    place here;                         /* the line being read, with any lines that it wraps onto */
    bool has_data, has_words, has_list; /* that line does, so far */
    uint32_t depth;                     /* of the brackets that are open */
    row row;
    grid grid;
    run run;
    squares squares;
    essence essence;
    findings found;
    numbers seen; /* bits, for takes_each_once */
} reader;

/* scraps.c */

bool numbers_grow(reader *r, numbers *list);

static inline void numbers_push(reader *r, numbers *list, uint32_t value) {
    if (list->count < list->room || numbers_grow(r, list)) list->at[list->count++] = value;
}

/* Sets a bit, and returns whether it was set before. `index` is at most NQ_MAX_SIZE. */
bool test_and_set(reader *r, numbers *bits, uint32_t index);

/* Whether the values are each of 0 to count - 1, or each of 1 to count. */
bool takes_each_once(reader *r, const uint32_t *values, uint32_t count);

/* Whether a placement of this size can be whole, where `least` is the least that is by default. */
bool is_large_enough(const reader *r, uint32_t size, uint32_t least);

/* Adds text to the line's label, unless the line's data has begun. */
void extend_label(reader *r, const char *text, const char *end);

/* Says that the line's data begins at `at` in the group, if not before. */
void begin_data(reader *r, const group *g, const char *at);

/* The message is the line, and then the cause. */
NQ_PRINTF(3, 4) void refuse_line(reader *r, const place *where, const char *cause, ...);

void note_scrap(reader *r, unsigned forms, const place *where, const char *cause);
void note_text(reader *r, const place *where, uint32_t lines);
void note_text_label(reader *r, const place *where);
void note_placement_label(reader *r, const place *where);
void note_lone_number(reader *r, uint32_t value);
void note_bare(reader *r, uint32_t size);

/* Hands on a whole placement. One that is written in numbers must be made to count from 0 first. */
void count_from_zero(reader *r, figure *f);
void deliver(reader *r, unsigned forms, const place *where, figure *f);

/* Refuses what only the end of the file shows. */
void end_findings(reader *r);

/* reader.c: ends whatever is waiting for more lines. */
void end_pending(reader *r);

/* Each `take` says whether the group was wholly of its form. */

/* row.c */
bool may_be_grid(const reader *r, uint32_t n);
bool find_cells(reader *r, const char *text);
bool is_tight_row(const char *text, size_t length);
const char *next_field(const char **at, size_t *length);
bool is_frame(const char *line);
bool has_queen_among_marks(const char *text);
void label_as_row(const char *line, char label[LABEL_BYTES]);

/* grid.c */
bool take_plain_row(reader *r);
bool take_rows(reader *r, const group *g);
void take_frame(reader *r);
void grid_meets_empty_line(reader *r);
void end_grid(reader *r);

/* list.c */
bool take_plain_list(reader *r);
void take_lists(reader *r, const group *g);

/* squares.c */
bool take_squares(reader *r, const group *g);
void squares_meet_list(reader *r);
void squares_meet_line_end(reader *r);
void squares_meet_empty_line(reader *r);
void end_squares(reader *r);
void end_board_of_squares(reader *r);

/* essence.c: takes the statements that start on this line, if there are any. */
bool take_statements(reader *r);
void end_essence(reader *r);

#endif
