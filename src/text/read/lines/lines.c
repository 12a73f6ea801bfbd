/* A line is empty, a rule, a statement, a row of a grid, or else running text. To add a form that
 * fills a line, give it a line in classify. */
#include "text/read/lines/lines.h"

#include "nqueens/nqueens.h"
#include "text/read/chars.h"
#include "text/read/lines/phrases.h"

#include <stdlib.h>

typedef struct classifier {
    lexer lex;
    row_splitter rows;
    phrase_reader phrases;
    instance *statements;
} classifier;

static bool emit(const classifier *c, piece p) {
    p.line = c->lex.in->line;
    p.nested = c->phrases.outer[0] != '\0';
    return hand_on(&c->phrases.next, &p);
}

/* The common case, for speed: three or more short numbers with only spaces between them.
 * read_phrases would give the same piece. Leaves the list empty for any other line. */
static bool scan_bare_list(source *in, const char *at, numbers *list) {
    enum { MOST_DIGITS = 9 };
    while (is_digit(*at)) {
        uint32_t value = 0;
        const char *first = at;
        for (; is_digit(*at) && at - first < MOST_DIGITS; at++)
            value = 10 * value + (uint32_t)(*at - '0');
        if (is_digit(*at)) break;
        if (!numbers_push(in, list, value)) return false;
        while (*at == ' ') at++;
    }
    if (*at || list->count < 3 || in->continues) list->count = 0;
    return true;
}

static bool emit_bare_list(classifier *c) {
    const list_piece list = {.values = &c->phrases.values, .trust = SURE};
    const opening begins = {NO_LABEL, 1U << START_NUMBERS | 1U << START_ONE_NUMBER, '\0'};
    const bool going = emit(c, (piece){.kind = PIECE_LIST, .opening = begins, .as.list = &list});
    c->phrases.values.count = 0;
    return going;
}

/* "--- 2 ---" */
static bool is_numbered_rule(const char *text) {
    const char *rest = past(text, "-=*");
    return rest - text >= 2 && rest[0] == ' ' && is_one_of(rest[1], DIGITS "#") &&
           has_only(rest, DIGITS " #-=*") && strpbrk(rest, "-=*");
}

/* "a b c d" */
static bool is_file_letters(const char *text) {
    uint32_t count = 0;
    for (text = past(text, SEPARATORS); count < 26 && *text == 'a' + (int)count; count++)
        text = past(text + 1, SEPARATORS);
    return !*text && count >= 3;
}

/* "+---+", a Markdown table's "|---|", and the letters of the files. */
static bool is_frame(const char *text) {
    if (!has_only(text, "+-=|:" BLANKS)) return is_file_letters(text);
    return strchr(text, '+') || (strchr(text, '|') && (strstr(text, "--") || strchr(text, '=')));
}

/* Dashes alone could be a row. */
static bool is_rule(const char *text) { return has_only(text, "-=:" BLANKS) && strchr(text, '='); }

/* A line with brackets has its rows inside them, unless each holds one cell, as in [.][Q][.]. */
static bool may_be_one_row(const char *text) {
    const char *first = strchr(text, '['), *second = first ? strchr(first + 1, '[') : NULL;
    if (!first) return !strchr(text, ']');
    return second && second - first >= 3 && second - first <= 6 && !strchr(text, ',');
}

static bool classify(classifier *c) {
    source *in = c->lex.in;
    const char *line = c->lex.at, *text = past(line, BLANKS);
    if (!scan_bare_list(in, text, &c->phrases.values)) return false;
    if (c->phrases.values.count) return emit_bare_list(c);
    if (has_only(line, " ") && !in->continues) return emit(c, (piece){.kind = PIECE_GAP});
    if (is_numbered_rule(text))
        return emit(c, (piece){.kind = PIECE_BREAK}) &&
               emit(c, (piece){.kind = PIECE_TEXT, .as.text = &(text_piece){.clue_count = 0}});
    if (is_frame(text)) return emit(c, (piece){.kind = PIECE_FRAME});
    if (is_rule(text)) return emit(c, (piece){.kind = PIECE_RULE});
    if (!read_statements(c->statements, &c->lex, c->rows.board, &c->phrases.next)) return false;

    const bool whole = c->lex.at == line && !in->continues && !c->phrases.outer[0];
    row_piece row;
    opening begins = {.label = NO_LABEL};
    if (!whole || !may_be_one_row(line) ||
        !split_row(&c->rows, line, line + strlen(line), &row, &begins.label))
        return read_phrases(&c->phrases);
    if (strchr(row.cells.at, '1')) begins.starts = 1U << START_NUMBERS;
    if (*text == '[') begins.closer = ']';
    return emit(c, (piece){.kind = PIECE_ROW, .opening = begins, .as.row = &row});
}

bool classify_lines(source *in, const reader_settings *settings, instance *statements,
                    const piece_taker *next) {
    classifier c = {.lex = {.in = in, .one_square = settings->n == 1},
                    .rows.board = settings->board,
                    .statements = statements};
    c.phrases = (phrase_reader){.lex = &c.lex,
                                .next = *next,
                                .rows = &c.rows,
                                .size = settings->sized ? settings->n : 0,
                                .may_start_at_one = settings->may_start_at_one,
                                .values.most = settings->board ? MOST_GIVENS : NQ_MAX_SIZE};
    bool going = true;
    while (going && next_line(&c.lex)) going = classify(&c);
    free(c.phrases.values.at);
    if (!going || in->failed) return false;
    const size_t depth = strlen(c.phrases.outer);
    return !depth || source_fail(in, in->line - 1, "the file ends before the closing bracket '%c'",
                                 c.phrases.outer[depth - 1]);
}
