/* Passes each piece to the code for its kind, and settles what is in doubt at the end. */
#include "text/read/placements/gather.h"

#include "text/read/placements/lists.h"
#include "text/read/placements/take_numbers.h"
#include "text/read/placements/take_rows.h"
#include "text/read/placements/take_text.h"

static bool refuse_empty_list(gatherer *g) {
    return source_fail(g->out.in, g->empty_list_line, "an empty list is not a placement");
}

/* It may be the whole answer, where a list of placements may be empty. */
static bool take_empty_list(gatherer *g, const piece *p) {
    const bool may_be_all = g->out.settings.may_be_empty && !p->nested && !g->out.figures;
    if (!g->empty_list_line) g->empty_list_line = p->line;
    return may_be_all || refuse_empty_list(g);
}

bool gather(void *context, const piece *p) {
    gatherer *g = context;
    switch (p->kind) {
    case PIECE_GAP: return take_gap(g, p);
    case PIECE_BREAK: return break_off(g);
    case PIECE_FRAME:
    case PIECE_RULE: return take_frame(g, p);
    case PIECE_ROW: return take_row(g, p);
    case PIECE_LIST: return take_list(g, p);
    case PIECE_SQUARE: return take_square(g, p->as.square, p);
    case PIECE_LINE_END: return take_line_end(g, p);
    case PIECE_HALF_PAIR: return take_half_pair(g, p);
    case PIECE_EMPTY_LIST: return take_empty_list(g, p);
    case PIECE_TEXT: return take_text(g, p);
    case PIECE_ASIDE: return take_aside(g, p);
    case PIECE_SIZE: g->out.stated_n = p->as.size; break;
    }
    return true;
}

bool gather_figure(gatherer *g, figure *f) { return break_off(g) && deliver(&g->out, f); }

/* In a file with no other figure, one lone number or one line such as "Solution 1: 1" is it. */
static bool take_only_figure(gatherer *g) {
    outlet *out = &g->out;
    lone_number *lone = out->lone.waiting;
    const uint32_t fewest = lone[0].value <= 1 ? 1 : 4;
    const bool digits = lone[0].digits >= fewest && lone[0].digits <= MOST_DIGITS;
    if (lone[0].line && !lone[1].line && digits) {
        const uint64_t line = lone[0].line;
        lone[0].line = NO_LINE;
        out->texts.lines--;
        return deliver_digits(out, lone[0].value, lone[0].digits, line);
    }
    const reader_settings *s = &out->settings;
    const only_queen *queen = &g->only.queen;
    if (!g->only.line || (s->board && !queen->boxed) || (s->sized && s->n != 1)) return true;
    out->texts.lines--;
    return texts_add_placement(&out->texts, queen->opening, g->only.line, g->only.line) &&
           deliver_digits(out, queen->numbered ? queen->column : !s->zero_based, 1, g->only.line);
}

bool gather_end(gatherer *g) {
    outlet *out = &g->out;
    if (!break_off(g) || (!out->figures && !take_only_figure(g))) return false;
    if (out->figures && g->empty_list_line) return refuse_empty_list(g);
    const bool bare_lists = texts_knows(&out->texts, clue_of_label(NO_LABEL, START_ONE_NUMBER));
    if (!texts_end(&out->texts) || !lone_end(&out->lone, out->in, out->figures, bare_lists))
        return false;
    if (out->settings.board && g->had_squares && g->context.doubtful_text)
        return refuse_doubtful_text(out, g->context.doubtful_text);
    if (out->figures || out->settings.may_be_empty) return check_strict(out);
    return source_fail(out->in, g->context.numbered_text, "no %s found in it%s",
                       out->settings.board ? "board" : "placement",
                       g->context.numbered_text
                           ? "; a number or two among words, as here, is taken for text"
                           : "");
}
