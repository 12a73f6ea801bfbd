/* Slashes part the rows, and a number stands for so many empty squares. */
#include "text/read/lines/fen.h"

#include "text/read/chars.h"

#include <stdlib.h>

/* Moves past one row, and returns its width. */
static uint32_t expand_row(const char **at, char *to) {
    uint32_t width = 0;
    while (width <= LARGEST_GRID && (**at == 'q' || is_digit(**at))) {
        char *end = NULL;
        unsigned long empty = strtoul(*at, &end, 10);
        if (**at == 'q') to[width++] = *end++;
        for (; empty && width <= LARGEST_GRID; empty--) to[width++] = '.';
        *at = end;
    }
    return width;
}

/* A full FEN goes on with the side to move, and so on. */
static bool is_rest_of_fen(const char *at) {
    return at[0] == ' ' && is_one_of(at[1], "wb") && has_only(at + 2, SEPARATORS DIGITS "-kq");
}

bool read_fen(phrase *s, const token *t) {
    const opening begins = {s->prose.label,
                            1U << START_FEN | 1U << START_ONE_NUMBER | 1U << START_MARKS, '\0'};
    char *row = s->reader->rows->cells;
    lexer *lex = s->reader->lex;
    if (!emit_plain(s, PIECE_BREAK)) return false;
    for (const char *at = t->text; at < t->text + t->length; at += *at == '/') {
        const uint32_t width = expand_row(&at, row);
        if (!width) return source_expected(s->in, at, "only queens and empty squares in this FEN");
        if (!emit_marks(s, row, width, begins)) return false;
    }
    if (is_rest_of_fen(lex->at)) lex->at += strlen(lex->at);
    return emit_plain(s, PIECE_BREAK);
}
