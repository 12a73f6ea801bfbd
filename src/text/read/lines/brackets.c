/* Keeps the innermost bracket in the run, and those around it in the reader. */
#include "text/read/lines/brackets.h"

#include "text/read/chars.h"
#include "text/read/lines/run_forms.h"
#include "text/read/lines/square_forms.h"

static char closer_of(char opener) {
    const char *const openers = "[({", *known = strchr(openers, opener);
    return (char)(known ? "])}"[known - openers] : opener);
}

/* Whether the bracket closes on this line, around a row such as ['.', 'Q', '.', '.']. */
static bool holds_row(phrase *s, const token *t, row_piece *row, label *before) {
    const char *inside = t->text + 1, *end = inside + strcspn(inside, "[](){}");
    if (is_one_of(t->first, QUOTES) || end == inside || *end != closer_of(t->first)) return false;
    if (!split_row(s->reader->rows, inside, end, row, before)) return false;
    const cells *found = &row->cells;
    if (found->at[0] == BLANK_CELL || (found->width < 3 && found->at[0] != 'q')) return false;
    s->reader->lex->at = end + 1;
    return true;
}

/* In a list of placements, what a bracket leaves behind is no label of the next. */
static bool note_remains_in_list(phrase *s) {
    const remains *left = &s->prose.remains;
    if (!is_nested(s) || !left->tokens) return true;
    const bool broken = left->start == START_SQUARE || left->start == START_MARKS ||
                        (left->has_hole && left->tokens > 1);
    return !broken || emit_clue(s, clue_of_scraps(), s->in->line);
}

bool open_bracket(phrase *s, const token *t) {
    char *outer = s->reader->outer;
    const size_t depth = strlen(outer);
    if (s->last.kind == TOKEN_OPEN && s->run.closer) {
        if (depth == DEEPEST) return source_expected(s->in, t->text, "a number");
        outer[depth] = s->run.closer;
        s->run.closer = '\0';
    }
    if (!end_run(s, t) || !note_hole_before_square(s) || !note_remains_in_list(s)) return false;
    row_piece row;
    label before = s->prose.label;
    if (holds_row(s, t, &row, &before))
        return emit_row(s, &row, (opening){.label = before, .closer = closer_of(t->first)});
    s->run.closer = closer_of(t->first);
    s->squares_in_bracket = 0;
    s->bracket_after_colon = s->prose.after_colon;
    s->bracket_is_subscript = s->last.kind == TOKEN_WORD && !t->spaced && !t->commas;
    prose_add(&s->prose, t);
    return true;
}

bool close_bracket(phrase *s, const token *t) {
    char *outer = s->reader->outer;
    const size_t depth = strlen(outer);
    const bool innermost = s->run.closer == t->first;
    if (!end_run(s, t) || !note_remains_in_list(s)) return false;
    prose_add(&s->prose, t);
    const bool held_squares =
        s->spelling == AS_VARIABLE || (s->spelling == AS_ALGEBRAIC && s->squares_in_bracket >= 3);
    if (s->squares && held_squares && !emit_plain(s, PIECE_BREAK)) return false;
    if (innermost || !depth || outer[depth - 1] != t->first) return true;
    outer[depth - 1] = '\0';
    return emit_plain(s, PIECE_BREAK);
}
