/* Reads a file a line at a time. A line is a statement, a row of a grid, a rule, or else phrases.
 */
#include "text/read/parser.h"

#include <stdlib.h>

// clang-format off
static const struct { const char *name; form form; } forms[] = {
    {"auto", FORM_ANY}, {"board", FORM_GRID}, {"grid", FORM_GRID}, {"csv", FORM_GRID}, {"list", FORM_LIST},
    {"digits", FORM_LIST}, {"json", FORM_LIST}, {"pairs", FORM_ANY}, {"leetcode", FORM_LIST},
    {"minizinc", FORM_LIST}, {"algebraic", FORM_ANY}, {"fen", FORM_ANY}, {"essence", FORM_ANY}};
// clang-format on

const char *form_name(size_t index) {
    return index < sizeof forms / sizeof *forms ? forms[index].name : NULL;
}
form form_named(size_t index) { return forms[index].form; }

/* '#' is also a square, a spreadsheet's error and a number sign. It starts a comment only on a line
 * that is more than marks, and only where none of those fits. */
static char *find_comment(const parser *p, char *text) {
    char *start = text + strspn(text, BLANKS), *at = strpbrk(start, "#%$/`");
    if (at == start && *at == '#' && has_only(at + 1, " ") && p->settings.n != 1) return at;
    if (!at || has_only(start + strspn(start, DIGITS ":"), MARKS SEPARATORS "[]")) return NULL;
    for (; at; at = strpbrk(at + 1, "#%$/`")) {
        if (at != start && (!is_one_of(at[-1], " \t;") || *at == '`')) continue;
        if (*at != '#' && (at[1] == *at || !is_one_of(*at, "/`"))) return at;
        if (*at != '#' || is_digit(at[1]) || starts_with(at, "#n/a")) continue;
        size_t length = strcspn(at, " \t,;");
        if (length > 4 && is_one_of(at[length - 1], "!?") && is_letter(at[1]) &&
            is_one_of(at[length], "\t,;"))
            continue;
        if (at == start || !(is_one_of(at[1 + strspn(at + 1, BLANKS)], "#._*q") ||
                             at[1 + strspn(at + 1, DIGITS " ")] == ':'))
            return at;
    }
    return NULL;
}

/* A line that is only a comment is passed over, so that it does not end a figure. */
bool next_line(parser *p) {
    source *in = p->in;
    for (bool commented = false; p->at = in->text, source_next(in); commented &= in->continues) {
        char *comment = commented ? in->text : find_comment(p, in->text);
        if (!comment) return true;
        *comment = '\0';
        commented = true;
        if (!has_only(in->text, BLANKS) && !in->continues) return true;
        if (!has_only(in->text, BLANKS))
            return source_fail(in, in->line, "the comment is too long");
    }
    return false;
}

/* "--- 2 ---" */
static bool is_numbered_rule(const char *text) {
    size_t run = strspn(text, "-=*");
    return run >= 2 && text[run] == ' ' && is_one_of(text[run + 1], DIGITS "#") &&
           has_only(text + run, DIGITS " #-=*") && strpbrk(text + run, "-=*");
}

/* "+---+", "=====" and a Markdown table's "|---|". Dashes alone could be a row. */
static bool is_rule(const char *text) {
    return has_only(text, "+-=|: \t") &&
           (strpbrk(text, "+=") || (strchr(text, '|') && strstr(text, "--")));
}

/* How many of a, b, c, ... the line has, if it has nothing else. */
static uint32_t count_files(const char *text) {
    uint32_t count = 0;
    for (; *(text += strspn(text, SEPARATORS)) == 'a' + (int)count && count < 26; text++) count++;
    return *text || count < 3 ? 0 : count;
}

static bool read_line(parser *p) {
    const char *text = p->at + strspn(p->at, BLANKS);
    grid *g = &p->grid;
    if (has_only(p->at, " ") && !p->in->continues) {
        /* An empty line ends a figure, unless it is the only board, or has one after every row. */
        g->spaced |= p->shape == GRID && g->rows == 1 && !g->below && !g->numeric;
        bool within = p->shape == RULER || p->outer[0] ||
                      (p->settings.board && p->shape != NOTHING) ||
                      (p->shape == GRID && (g->spaced || g->rows == 1));
        g->spaced |= within;
        return within || begin_figure(p, NOTHING);
    }
    if (is_digit(*text) && strpbrk(text, "23456789") && has_only(text, DIGITS " ,"))
        return read_phrases(p); /* the common case */
    if (is_numbered_rule(text)) return begin_figure(p, NOTHING);
    if (is_rule(text) || count_files(text))
        return p->shape == GRID || p->shape == RULER || p->outer[0] || begin_figure(p, NOTHING);
    const char *start = p->at;
    if (!read_statements(p)) return false;
    /* A line with nested or listed brackets has its rows inside them. */
    const char *bracket = strchr(p->at, '['), *second = bracket ? strchr(bracket + 1, '[') : NULL;
    bool whole =
        p->at == start && !p->in->continues && !p->outer[0] &&
        (bracket ? second && second - bracket >= 3 && second - bracket <= 6 && !strchr(text, ',')
                 : !strchr(text, ']'));
    uint32_t width = whole ? split_row(p, p->at, p->at + strlen(p->at)) : 0;
    return width ? add_row(p, width, false) : read_phrases(p);
}

/* A square of blank rows is a board with nothing on it. */
static bool take_empty_board(parser *p) {
    const uint32_t n = p->blank_width;
    if (p->shape == GRID || p->blank_rows != n || n < 2 || (!p->settings.board && !p->blank_marked))
        return true;
    if (!begin_figure(p, NOTHING)) return false;
    p->figure.line -= n - 1;
    p->figure.n = n;
    return emit_figure(p);
}

bool read_figures(source *in, const reader_settings *settings) {
    parser p = {.in = in, .settings = *settings, .at = "", .column_base = !settings->zero_based};
    bool read = true;
    while (read && next_line(&p)) read = read_line(&p) && take_empty_board(&p);
    read = read && !in->failed && finish_file(&p);
    numbers *lists[] = {&p.figure.rows, &p.figure.columns, &p.figure.blocked, &p.run, &p.marks};
    for (size_t i = 0; i < 5; i++) free(lists[i]->at);
    return read;
}
