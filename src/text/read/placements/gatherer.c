/* Ends figures. */
#include "text/read/placements/gatherer.h"

#include "nqueens/nqueens.h"

#include <assert.h>
#include <stdlib.h>

gatherer gatherer_new(source *in, const reader_settings *settings) {
    const numbers list = {.most = settings->board ? MOST_GIVENS : NQ_MAX_SIZE};
    return (gatherer){.out = {.in = in,
                              .settings = *settings,
                              .column_base = !settings->zero_based,
                              .texts.in = in},
                      .grid.marks = marks_new(settings->board),
                      .squares = {.rows = list, .columns = list}};
}

void gatherer_free(gatherer *g) {
    texts_free(&g->out.texts);
    marks_free(&g->grid.marks);
    free(g->squares.rows.at);
    free(g->squares.columns.at);
}

static bool finish_ruler(gatherer *g) {
    const ruler r = g->ruler;
    numbers list = {.most = NQ_MAX_SIZE};
    bool going = add_placement(g, r.opening, r.line);
    g->ruler.length = 0;
    while (going && list.count < r.length)
        going = numbers_push(g->out.in, &list, r.first + list.count);
    going = going &&
            deliver_numbered(&g->out, &(figure){.line = r.line, .n = r.length, .columns = list});
    free(list.at);
    return going;
}

bool finish_grid(gatherer *g) {
    if (g->grid.may_be_text) {
        if (!marks_count(&g->grid.marks, '#')) texts_count_line(&g->out.texts, g->grid.line);
        g->grid.width = 0;
        const label before = g->grid.opening.label;
        return before == NO_LABEL ||
               texts_add_clue(&g->out.texts, clue_of_label(before, START_ANYTHING), g->grid.line);
    }
    if (g->grid.rows > 1) g->had_list = false;
    g->columns_numbered = g->grid.width;
    g->after_grid = true;
    return grid_finish(&g->grid, &g->out);
}

static bool finish_squares(gatherer *g) {
    g->had_list = false;
    g->had_squares = true;
    return squares_finish(&g->squares, &g->out, g->context);
}

bool finish_figure(gatherer *g) {
    assert((g->ruler.length != 0) + grid_is_open(&g->grid) + has_squares(g) <= 1);
    if (g->ruler.length) return finish_ruler(g);
    if (grid_is_open(&g->grid)) return finish_grid(g);
    return !has_squares(g) || finish_squares(g);
}

bool break_off(gatherer *g) {
    const bool going = finish_figure(g);
    for (; g->frame_count; g->frame_count--) texts_count_line(&g->out.texts, g->frame_line);
    g->columns_numbered = g->grid.blanks.count = 0;
    g->after_grid = false;
    return going;
}
