/* Lists the settings of the columns, and builds the routes to their slots. */
#include "methods/parity/necklace/walked/columns.h"

#include "methods/parity/joins/cost.h"

#include <assert.h>

static uint32_t weight_of(const nq_columns *columns, const nq_setting *setting, bool ties) {
    return nq_weight_of_columns(columns->pair.stratum, columns->pair.a, ties, setting);
}

/* Adds every rotation of two necklaces on one side. */
static void add_settings(nq_columns *columns, nq_setting setting) {
    const nq_necklace_stratum *stratum = columns->pair.stratum;
    const nq_necklace *b = setting.necklace[NQ_FIRST], *b2 = setting.necklace[NQ_SECOND];
    const uint32_t weight[2] = {weight_of(columns, &setting, false),
                                weight_of(columns, &setting, true)};
    uint32_t first = b->word, second = b2->word;
    for (uint32_t i = 0; i < b->words && (weight[0] || weight[1]); i++) {
        for (uint32_t j = 0; j < b2->words; j++) {
            setting.lines = nq_set_lines(first, setting.side) | nq_set_lines(second, !setting.side);
            columns->setting[columns->settings++] = setting;
            columns->weight[0] += weight[0];
            columns->weight[1] += weight[1];
            second = nq_word_rotate(second, stratum->width[NQ_SECOND]);
        }
        first = nq_word_rotate(first, stratum->width[NQ_FIRST]);
    }
}

static uint32_t widest_spread(const nq_columns *columns, uint32_t colour) {
    const nq_necklace_stratum *stratum = columns->pair.stratum;
    uint32_t widest = 0;
    if (!nq_spread_matters(nq_queens_of(stratum, colour), stratum->n)) return NQ_ANY_SPREAD;
    for (uint32_t i = 0; i < columns->settings; i++)
        widest = nq_max(widest,
                        nq_spread_of(nq_setting_lines(&columns->setting[i], colour, stratum->n)));
    return widest;
}

nq_status nq_columns_list(nq_columns *columns, nq_fixed_pair pair) {
    const nq_necklace_stratum *stratum = pair.stratum;
    const uint32_t other = !pair.which, others = nq_necklaces_with(stratum, pair.a, other);
    const size_t most =
        (size_t)pair.column->words * others * nq_max(1, stratum->width[other]) * nq_sides(stratum);
    columns->pair = (nq_fixed_pair){0};
    columns->term = NULL;
    columns->setting = nq_buffer_reserve(&columns->setting_buffer, most, sizeof(nq_setting), 0);
    if (!columns->setting) return NQ_NO_MEMORY;
    columns->pair = pair;
    columns->weight[0] = columns->weight[1] = columns->settings = 0;
    for (uint32_t i = 0; i < others; i++)
        for (uint32_t side = 0; side < nq_sides(stratum); side++) {
            nq_setting setting = {.side = (uint16_t)side};
            setting.necklace[pair.which] = pair.column;
            setting.necklace[other] = &stratum->necklace[other][i];
            add_settings(columns, setting);
        }
    for (uint32_t colour = 0; colour < NQ_COLOURS; colour++)
        columns->widest[colour] = widest_spread(columns, colour);
    return NQ_OK;
}

static nq_status build_routes(nq_columns *columns, uint32_t colour, nq_walker *walker,
                              nq_control *control) {
    nq_shapes *shapes = &columns->shapes[colour];
    nq_status status = nq_shapes_find(shapes, columns->setting, columns->settings,
                                      columns->pair.stratum->n, colour, columns->pair.which);
    for (uint32_t i = 0; status == NQ_OK && i < shapes->count; i++) {
        const uint32_t *cells = shapes->other + shapes->shape[i].first;
        assert(i < NQ_MAX_WIDTH);
        status = nq_control_poll(control);
        if (status == NQ_OK)
            status = nq_routes_build(&columns->routes[colour][i], cells, shapes->shape[i].count,
                                     nq_popcount(cells[0]), &walker->look_up);
    }
    return status;
}

static nq_status list_terms(nq_columns *columns) {
    const uint32_t lead = nq_lead_colour(&columns->pair);
    const nq_shapes *shapes = &columns->shapes[lead];
    nq_column_term *term =
        nq_buffer_reserve(&columns->term_buffer, columns->settings, sizeof *term, 0);
    if (!term) return NQ_NO_MEMORY;
    const nq_shape *shape = shapes->shape;
    for (uint32_t i = 0; i < columns->settings; i++) {
        const nq_setting *setting = &columns->setting[shapes->user[i]];
        if (setting->slot[lead] == shape->first + shape->count) shape++;
        term[i] = (nq_column_term){setting->slot[!lead],
                                   setting->slot[lead] - shape->first,
                                   {(uint8_t)weight_of(columns, setting, false),
                                    (uint8_t)weight_of(columns, setting, true)}};
    }
    columns->term = term;
    return NQ_OK;
}

nq_status nq_columns_prepare(nq_columns *columns, nq_walker *walker, nq_control *control) {
    if (columns->term) return NQ_OK;
    nq_status status = NQ_OK;
    for (uint32_t colour = 0; colour < NQ_COLOURS && status == NQ_OK; colour++)
        status = build_routes(columns, colour, walker, control);
    return status == NQ_OK ? list_terms(columns) : status;
}

size_t nq_columns_bytes(const nq_columns *columns) {
    size_t bytes = columns->setting_buffer.used + columns->term_buffer.used;
    for (uint32_t colour = 0; colour < NQ_COLOURS; colour++) {
        bytes += nq_shapes_bytes(&columns->shapes[colour]);
        for (size_t i = 0; i < NQ_MAX_WIDTH; i++)
            bytes += nq_routes_bytes(&columns->routes[colour][i]);
    }
    return bytes;
}

void nq_columns_free(nq_columns *columns) {
    for (uint32_t colour = 0; colour < NQ_COLOURS; colour++) {
        nq_shapes_free(&columns->shapes[colour]);
        for (size_t i = 0; i < NQ_MAX_WIDTH; i++) nq_routes_free(&columns->routes[colour][i]);
    }
    nq_buffer_free(&columns->setting_buffer);
    nq_buffer_free(&columns->term_buffer);
}
