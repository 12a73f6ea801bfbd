/* Finds a row's label, and then its cells: either fields between delimiters, or single marks. */
#include "text/read/lines/rows.h"

#include "text/read/chars.h"

#include <assert.h>

#define DELIMITERS "|,;\t]"
#define WRAPPING QUOTES "[]"

typedef struct span {
    const char *start, *end;
} span;

static size_t length_of(span s) { return (size_t)(s.end - s.start); }
static bool holds_any(span s, const char *set) { return strcspn(s.start, set) < length_of(s); }

/* Moves past "Row 3:", unless the line is a banner such as "*** Board: ***". */
static bool drop_title(span *row) {
    if (is_one_of(*past(row->start, BLANKS "|"), "*-=#~+")) return false;
    for (const char *at = row->end; at > row->start; at--)
        if (at[-1] == ':') {
            row->start = at;
            return true;
        }
    return false;
}

/* What may stand before a row's cells, other than a title. */
typedef enum index_kind {
    NO_INDEX,
    INDEX_ORDINAL, /* "1)" or "1.", which may instead number the whole board */
    INDEX_PLAIN,   /* "8" or "b" */
    INDEX_OR_MARK  /* 0, 1, o, q or x */
} index_kind;

/* Moves past the index, and before its twin on the right. */
static index_kind drop_index(span *row) {
    const char *index = past(row->start, BLANKS "|"), *end = row->end;
    const size_t length = is_digit(*index) ? strspn(index, DIGITS) : is_letter(*index);
    const char *rest = index + length;
    const bool ordinal = *rest == ')' || starts_with(rest, ". ");
    rest += ordinal;
    if (!length || rest >= end || !is_one_of(*rest, BLANKS "|,;")) return NO_INDEX;
    while (end > rest + 1 && is_one_of(end[-1], BLANKS)) end--;
    if ((size_t)(end - rest) > length + 1) {
        const char *twin = end - length;
        if (memcmp(twin, index, length) == 0 && is_one_of(twin[-1], BLANKS "|")) end = twin;
    }
    *row = (span){rest + is_one_of(*rest, ",;\t"), end};
    if (ordinal) return INDEX_ORDINAL;
    return length == 1 && is_one_of(*index, MARKS) ? INDEX_OR_MARK : INDEX_PLAIN;
}

/* Leaves out what lies outside the first and the last field. */
static span trim_fields(span row, char delimiter) {
    while (delimiter != '\t' && row.end > row.start && is_one_of(row.end[-1], BLANKS)) row.end--;
    const char *first = past(row.start, BLANKS);
    const bool closed = row.end > row.start && row.end[-1] == delimiter;
    const bool bordered = delimiter == '|' && *first == '|' && row.end - first > 1 && closed;
    if (bordered) row.start = first + 1;
    if (closed && (bordered || delimiter == ']')) row.end--;
    return row;
}

/* 0 if some field holds more than one cell, and so the delimiter is only decoration. Between bars,
 * a cell may be drawn wide, with shading around any queen. */
static uint32_t split_fields(span row, char delimiter, char *to) {
    uint32_t last = 0;
    bool any_wide = false;
    row = trim_fields(row, delimiter);
    to[0] = BLANK_CELL;
    for (const char *at = row.start; at < row.end && last < LARGEST_GRID; at++) {
        if (*at == delimiter) to[++last] = BLANK_CELL;
        if (*at == delimiter || is_one_of(*at, WRAPPING BLANKS)) continue;
        const bool wide = to[last] != BLANK_CELL;
        if (is_one_of(*at, DELIMITERS)) return 0;
        if (wide && (delimiter != '|' || !is_one_of(at[-1], MARKS))) return 0;
        any_wide |= wide;
        if (to[last] != 'q') to[last] = (char)(wide && *at == '#' ? '~' : *at);
    }
    return any_wide && last < 3 ? 0 : last + 1;
}

static cells split_cells(span row, char *to) {
    const char *delimiter = DELIMITERS;
    while (*delimiter && !memchr(row.start, *delimiter, length_of(row))) delimiter++;
    cells found = {.at = to, .width = *delimiter ? split_fields(row, *delimiter, to) : 0};
    found.in_fields = found.width != 0;
    for (const char *at = row.start; !found.in_fields && at < row.end; at++)
        if (!is_one_of(*at, DELIMITERS WRAPPING " ") && found.width <= LARGEST_GRID)
            to[found.width++] = *at;
    assert(found.width < ROW_ROOM);
    to[found.width] = '\0';
    return found;
}

/* ".Q.. ...Q" */
static bool is_rows_side_by_side(span row) {
    const char *word = past(row.start, SEPARATORS);
    const size_t width = strspn(word, MARKS);
    const char *second = past(word + width, " ," QUOTES);
    return width >= 4 && second < row.end && strspn(second, MARKS) == width;
}

/* "0 1 0 0", "0. 1. 0. 0." and "-1 -1", but not "[0][1][0]" or ",1,,". */
static bool is_numbers(span row, cells found) {
    if (*row.start == '[' && length_of(row) > 3 && row.start[2] == ']') return false;
    if (*row.start != '[' && strchr(found.at, BLANK_CELL)) return false;
    for (const char *at = row.start; at < row.end; at++) {
        const bool minus = *at == '-' && is_digit(at[1]);
        const bool point = *at == '.' && at > row.start && is_digit(at[-1]);
        if (is_one_of(*at, MARKS) && !is_digit(*at) && !minus && !point) return false;
    }
    return holds_any(row, DIGITS);
}

/* "# 1" and "#10" more likely number a placement. */
static bool is_number_sign(cells found) {
    return found.at[0] == '#' && is_digit(found.at[1]) && has_only(past(found.at + 1, "01"), ".");
}

/* "10x10", and a frame after a title. */
static bool is_size_or_frame(cells found) {
    const size_t digits = strspn(found.at, DIGITS);
    if (digits && found.width == 2 * digits + 1 && found.at[digits] == 'x')
        return found.at[0] == '1' && memcmp(found.at, found.at + digits + 1, digits) == 0;
    return starts_with(found.at, "+-") && has_only(found.at, "+-") &&
           found.at[found.width - 1] == '+';
}

/* A digit is surely none of the cells if the rest of the row has no digit, and has a queen of its
 * own. A row that starts with 0 needs no queen. */
static bool is_surely_index(const row_splitter *s, char mark, span rest) {
    if (!is_digit(mark) || holds_any(rest, DIGITS)) return false;
    if (mark == '0') return holds_any(rest, MARKS);
    return holds_any(rest, s->board ? "q" : "qx*@o");
}

static bool is_wide_enough(const row_splitter *s, cells found, bool labelled) {
    if (labelled) return found.width >= 3;
    return found.width >= 2 || (found.width == 1 && (found.at[0] == 'q' || s->board));
}

bool split_row(row_splitter *s, const char *text, const char *end, row_piece *row, label *before) {
    assert(text <= end);
    span marks = {text, end}, rest = marks;
    const index_kind index = drop_title(&marks) ? NO_INDEX : drop_index(&rest);
    if (index == INDEX_ORDINAL || index == INDEX_PLAIN) marks = rest;
    if (strspn(marks.start, MARKS SEPARATORS WRAPPING) < length_of(marks)) return false;
    if (is_rows_side_by_side(marks)) return false;

    *row = (row_piece){.cells = split_cells(marks, s->cells),
                       .indent = (uint32_t)strspn(text, BLANKS),
                       .numbered = index == INDEX_PLAIN,
                       .ends_in_comma = end > text && is_one_of(end[-1], ",;")};
    if (index == INDEX_OR_MARK) {
        row->past_mark = split_cells(rest, s->past_mark);
        row->mark_is_label = is_surely_index(s, *past(text, BLANKS "|"), rest);
    }
    if (row->mark_is_label && row->past_mark.width < 3) return false;
    if (!is_wide_enough(s, row->cells, marks.start > text)) return false;
    if (is_numbers(marks, row->cells) || is_size_or_frame(row->cells)) return false;
    row->may_be_text = is_number_sign(row->cells);
    *before = extend_label(*before, text, (size_t)(marks.start - text));
    return true;
}
