/* Finds the cells of a grid's row, and knows the lines that only look like one. */
#include "text/read/forms.h"

/* Stands for any number above 1, until it is known to be the row's number or a queen. */
#define NUMBER_CELL '2'

/* The cell that a field spells, or 0. Its mark may be padded, as in ### or _Q_. */
static char cell_of(const char *text, size_t length) {
    for (; length && is_one_of(*text, BLANKS QUOTES); length--) text++;
    while (length && is_one_of(text[length - 1], BLANKS QUOTES)) length--;
    if (!length) return ' ';
    if (is_digit(text[*text == '-'])) {
        const token t = scan_token(text, text);
        if (t.kind != TOKEN_NUMBER || t.length != length) return 0;
        return (char)(t.value > 1 ? NUMBER_CELL : '0' + t.value);
    }
    if (length == 1)
        return (char)((*text & 0x80) || is_one_of(*text, "?" SIGNS BRACKETS) ? 0 : *text);
    if (is_among(text, length, " true false ")) return *text == 't' ? '1' : '0';
    const bool padded = length <= 3 && text[length - 1] == *text && strspn(text, MARKS) >= length;
    return (char)(padded ? text[1] : 0);
}

static bool add_cell(row *to, const char *text, size_t length) {
    const char cell = cell_of(text, length);
    /* A row has its number at each end, at most. */
    if (cell == NUMBER_CELL && to->width > 1 && memchr(to->cells + 1, cell, to->width - 1))
        return false;
    if (!cell || to->width == sizeof to->cells - 1) return false;
    to->cells[to->width++] = cell;
    to->cells[to->width] = '\0';
    return true;
}

static void drop_cells(row *from, uint32_t first, uint32_t last) {
    from->width -= first + last;
    memmove(from->cells, from->cells + first, from->width);
    from->cells[from->width] = '\0';
}

/* An empty field is a blank cell. But bars also frame a row; and where a row spells its empty
 * squares, the empty fields around it are padding. */
static bool split_at(row *to, const char *text, const char *delimiter, bool board) {
    to->width = 0;
    for (const char *at = text; at == text || at[-1];) {
        const size_t length = strcspn(at, delimiter);
        if (!add_cell(to, at, length)) return false;
        at += length + 1;
    }
    if (*delimiter == '|') {
        drop_cells(to, to->cells[0] == ' ', to->cells[to->width - 1] == ' ');
        return true;
    }
    const uint32_t before = (uint32_t)strspn(to->cells, " ");
    const uint32_t filled = (uint32_t)strcspn(to->cells + before, " ");
    const bool spelt = filled >= 3 && (!board || strpbrk(to->cells, ".-_0"));
    if (spelt && !*past(to->cells + before + filled, " "))
        drop_cells(to, before, to->width - before - filled);
    return true;
}

/* What stands between separators, or within quotes. NULL past the last. */
const char *next_field(const char **at, size_t *length) {
    const char *start = *at;
    while (is_one_of(*start, BLANKS ",;|")) start++;
    if (!*start) return NULL;
    const char *closing = is_one_of(*start, QUOTES) ? strchr(start + 1, *start) : NULL;
    if (is_one_of(*start, QUOTES)) start++;
    const char *end = closing ? closing : start;
    while (*end && !is_one_of(*end, SEPARATORS)) end++;
    *length = (size_t)(end - start);
    *at = end + (closing != NULL);
    return start;
}

static bool split_into_cells(row *to, const char *text, bool board) {
    static const char *const delimiters[] = {"|", ",", ";", "\t"};
    const bool delimited = strpbrk(text, "|,;\t") != NULL;
    for (size_t i = 0; delimited && i < sizeof delimiters / sizeof *delimiters; i++)
        if (strchr(text, *delimiters[i]) && split_at(to, text, delimiters[i], board)) return true;
    size_t length = 0;
    to->width = 0;
    for (const char *field; (field = next_field(&text, &length));)
        if (!add_cell(to, field, length)) return false;
    return true;
}

static inline uint32_t count_cells(const char *cells, const char *set) {
    uint32_t count = 0;
    for (size_t i = 0, width = strlen(cells); i < width; i++) count += is_one_of(cells[i], set);
    return count;
}

/* A row may have its number or letter before it, after it, or both. Under a ruler that is plain to
 * see. Else the number must stand out, among marks that have a queen of their own. */
static void drop_row_number(row *from, uint32_t ruler_width) {
    const char *cells = from->cells;
    const uint32_t width = from->width;
    const bool at_start = is_digit(cells[0]) || (cells[0] >= 'a' && cells[0] < 'o'),
               at_end = is_digit(cells[width - 1]);
    if (ruler_width && width == ruler_width + 2 && cells[0] == cells[width - 1]) {
        drop_cells(from, 1, 1);
    } else if (ruler_width && width == ruler_width + 1 && (at_start || is_letter(cells[0]))) {
        drop_cells(from, 1, 0);
    } else if (width > LEAST_SIZE && (at_start || at_end)) {
        const char *inner = cells + at_start;
        const char number[] = {cells[at_start ? 0 : width - 1], '\0'}, first[] = {*inner, '\0'};
        const bool twice = at_start && cells[width - 1] == *number;
        const uint32_t last = twice || !at_start, rest = width - at_start - last;
        const bool stands_out = count_cells(cells, number) == width - rest;
        const bool has_queen = strspn(inner, first) < rest || *number == NUMBER_CELL;
        if (stands_out && has_queen && count_cells(cells, "012") < width)
            drop_cells(from, at_start, last);
    }
}

/* Numbers are a row if some are 0 and the others 1, or if only one is not 0. */
static bool accept_numbers(reader *r) {
    char *cells = r->row.cells, *large = strchr(cells, NUMBER_CELL);
    if (!strpbrk(cells, "012")) return true;
    const uint32_t width = r->row.width, zeros = count_cells(cells, "0");
    const uint32_t digits = count_cells(cells, "012"), blanks = count_cells(cells, " ");
    if (large && zeros != width - 1) return false;
    if (large) *large = '1';
    if (digits + blanks < width) return true;
    if (r->settings.prefer != PREFER_NOTHING) return r->settings.prefer == PREFER_GRID;
    return width > 2 && digits != 2 && (zeros || blanks);
}

/* Single letters can also spell a title. */
static bool has_few_letters(const char *cells) {
    uint64_t letters = 0;
    for (; *cells; cells++)
        if (is_letter(*cells)) letters |= nq_bit((uint32_t)(*cells - 'a'));
    return nq_popcount(letters) <= 3;
}

/* A board is alone in its file, so a small one is no accident. Nor is a drawn queen of n = 1. */
bool may_be_grid(const reader *r, uint32_t n) {
    if (n == 1) return r->settings.sized && r->settings.n <= 1;
    return n && is_large_enough(r, n, r->settings.board ? 2 : LEAST_SIZE);
}

/* Fills the reader's row, if the text is cells with separators between them. */
bool find_cells(reader *r, const char *text) {
    if (!split_into_cells(&r->row, text, r->settings.board) || r->row.width < 2) return false;
    drop_row_number(&r->row, r->grid.ruler_width);
    return may_be_grid(r, r->row.width) && accept_numbers(r) && has_few_letters(r->row.cells);
}

/* Whether a field is marks side by side, as .Q.. and 0100 are, but 0.01 and -1.0 are not. */
bool is_tight_row(const char *text, size_t length) {
    if (length > LARGEST_GRID || strspn(text, MARKS) < length) return false;
    if (length == 1) return *text == 'q';
    const token t = scan_token(text, text);
    return !is_value(&t) || t.length != length || strspn(text, "01") >= length;
}

/* Such as +---+, |---|---| or =====. One mark alone, as in ----, could also be a row. */
bool is_frame(const char *line) {
    if (*past(line, "-+=|:`" BLANKS)) return false;
    return strpbrk(line, "+=`") || (strstr(line, "--") && strpbrk(line, "|:"));
}

/* Among three or more, not all of them letters. */
bool has_queen_among_marks(const char *text) {
    for (const char *at = strchr(text, 'q'); at; at = strchr(at + 1, 'q')) {
        const char *first = at;
        while (first > text && is_one_of(first[-1], ".-_*#%$+@~?0" SEPARATORS)) first--;
        if (!is_mark_at(at) || (first == at && at > text && is_letter(at[-1]))) continue;
        uint32_t marks = 0;
        for (; first <= at || is_one_of(*first, ".-_*#%$+@~?" SEPARATORS); first++)
            marks += !is_one_of(*first, SEPARATORS "0");
        if (marks >= 3) return true;
    }
    return false;
}

/* A row that a crash has cut short begins with the queen, or with empty squares and then the queen.
 * This makes a label of those one or two marks, to compare with the labels that grids leave. */
void label_as_row(const char *line, char label[LABEL_BYTES]) {
    const char *at = past(line, SEPARATORS BRACKETS);
    const bool numbered = *at >= '1' && *at <= '9';
    if (numbered) at = past(past(at, DIGITS), SEPARATORS);
    label[0] = '\0';
    if (!is_mark_at(at) || *at == '1') return;
    const char *second = past(at + 1, SEPARATORS BRACKETS), *other = second;
    while (*other == *at) other = past(other + 1, SEPARATORS BRACKETS);
    const bool has_other = is_mark_at(other) && !is_digit(*other);
    const char *queen = has_other && (other > second || *at != 'q') ? other : at;
    if (queen == at && (numbered || other > second)) return;
    /* These are names, as in Q1, Q(8), x = 3 and #1. */
    if (queen[1] == '(' || is_one_of(queen[1], "123456789") ||
        is_one_of(*past(queen + 1, BLANKS), SIGNS))
        return;
    const char marks[] = {' ', *at, (char)(queen == at ? '\0' : *queen), '\0'};
    memcpy(label, marks, sizeof marks);
}
