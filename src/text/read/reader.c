/* Joins the stages. */
#include "text/read/reader.h"

#include "text/read/lines/lines.h"
#include "text/read/placements/gather.h"

// clang-format off
static const struct { const char *name; form form; } forms[] = {
    {"auto", FORM_ANY},
    {"grid", FORM_GRID}, {"list", FORM_LIST}, {"algebraic", FORM_ANY}, {"fen", FORM_ANY}, {"essence", FORM_ANY},
    [FIRST_FORM_ALIAS] =
    {"board", FORM_GRID}, {"csv", FORM_GRID}, {"digits", FORM_LIST}, {"json", FORM_LIST},
    {"pairs", FORM_ANY}, {"leetcode", FORM_LIST}, {"minizinc", FORM_LIST}};
// clang-format on

const char *form_name(size_t index) {
    return index < sizeof forms / sizeof *forms ? forms[index].name : NULL;
}

form form_named(size_t index) { return forms[index].form; }

bool read_figures(source *in, const reader_settings *settings, reader_tally *tally) {
    gatherer g = gatherer_new(in, settings);
    instance statements = instance_new();
    figure stated;
    bool read = classify_lines(in, settings, &statements, &(piece_taker){gather, &g});
    if (read && statements.line)
        read = instance_figure(&statements, in, settings, &stated) && gather_figure(&g, &stated);
    read = read && gather_end(&g);
    tally->figures += g.out.figures;
    tally->text_lines += g.out.texts.lines;
    instance_free(&statements);
    gatherer_free(&g);
    return read;
}
