/* Hands on the pieces of a line. */
#include "text/read/lines/phrase.h"

#include "base/number.h"

#include <assert.h>
#include <string.h>

static piece piece_here(const phrase *s, piece_kind kind) {
    return (piece){.kind = kind, .line = s->in->line, .nested = is_nested(s)};
}

bool emit_plain(phrase *s, piece_kind kind) {
    const piece p = piece_here(s, kind);
    return hand_on(&s->reader->next, &p);
}

/* What came before the data was its label, and so is not text. */
static bool emit_data(phrase *s, piece *p, opening begins) {
    p->opening = begins;
    s->has_data = true;
    prose_restart(&s->prose);
    return hand_on(&s->reader->next, p);
}

bool emit_row(phrase *s, const row_piece *row, opening begins) {
    piece p = piece_here(s, PIECE_ROW);
    assert(row->cells.width > 0);
    p.as.row = row;
    s->has_row = true;
    return emit_data(s, &p, begins);
}

bool emit_marks(phrase *s, const char *marks, uint32_t width, opening begins) {
    char *copy = s->reader->rows->cells;
    width = nq_min(width, LARGEST_GRID + 1);
    memmove(copy, marks, width);
    copy[width] = '\0';
    return emit_row(s, &(row_piece){.cells = {.at = copy, .width = width}}, begins);
}

bool emit_list(phrase *s, trust how, opening begins) {
    const list_piece list = {s->run.values, how, s->prose.words != 0, s->prose.signs != 0};
    piece p = piece_here(s, PIECE_LIST);
    assert(list.values->count >= 2);
    p.as.list = &list;
    p.line = s->run.line;
    return emit_data(s, &p, begins);
}

bool emit_square(phrase *s, square_piece square, opening begins) {
    piece p = piece_here(s, PIECE_SQUARE);
    p.as.square = &square;
    s->squares++;
    s->squares_in_bracket++;
    s->spelling = square.spelling;
    return emit_data(s, &p, begins);
}

bool emit_clue(phrase *s, clue c, uint64_t line) {
    text_piece text = {.clue_count = 0};
    piece p = piece_here(s, PIECE_ASIDE);
    add_clue(&text, c);
    p.as.text = &text;
    p.line = line;
    return hand_on(&s->reader->next, &p);
}
