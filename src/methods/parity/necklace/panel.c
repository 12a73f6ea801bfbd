/* The memory of panels and tablers. */
#include "methods/parity/necklace/panel.h"

#include <stdlib.h>

static size_t shapes_bytes(const nq_shapes *shapes) {
    return shapes->shape_buffer.used + shapes->list_buffer.used;
}

static void free_shapes(nq_shapes *shapes) {
    nq_buffer_free(&shapes->shape_buffer);
    nq_buffer_free(&shapes->list_buffer);
}

size_t nq_panel_bytes(const nq_panel *panel) {
    size_t bytes = nq_axis_bytes(&panel->columns) + panel->terms[0].term_buffer.used +
                   panel->terms[1].term_buffer.used;
    for (uint32_t colour = 0; colour < NQ_COLOURS; colour++) {
        const nq_panel_lists *lists = &panel->colour[colour];
        for (uint32_t i = 0; i < NQ_PRODUCTS * NQ_PRODUCTS; i++)
            bytes += nq_lanes_bytes(&lists->lanes[i / NQ_PRODUCTS][i % NQ_PRODUCTS]);
        for (uint32_t i = 0; lists->routes && i < lists->shapes.count; i++)
            bytes += nq_routes_bytes(&lists->routes[i]);
        bytes += shapes_bytes(&lists->shapes);
    }
    return bytes;
}

void nq_panel_free(nq_panel *panel) {
    for (uint32_t colour = 0; colour < NQ_COLOURS; colour++) {
        nq_panel_lists *lists = &panel->colour[colour];
        for (uint32_t i = 0; i < NQ_PRODUCTS * NQ_PRODUCTS; i++)
            nq_lanes_free(&lists->lanes[i / NQ_PRODUCTS][i % NQ_PRODUCTS]);
        for (uint32_t i = 0; lists->routes && i < lists->shapes.count; i++)
            nq_routes_free(&lists->routes[i]);
        free(lists->routes);
        free_shapes(&lists->shapes);
    }
    for (uint32_t ties = 0; ties < 2; ties++) {
        nq_buffer_free(&panel->terms[ties].term_buffer);
        nq_buffer_free(&panel->terms[ties].weight_buffer);
    }
    nq_axis_free(&panel->columns);
}

size_t nq_tabler_bytes(const nq_tabler *tabler) {
    return nq_joiner_bytes(&tabler->joiner) + nq_walker_bytes(&tabler->walker) +
           nq_probes_bytes(&tabler->probes) + shapes_bytes(&tabler->row_shapes) +
           tabler->counts.used;
}

void nq_tabler_free(nq_tabler *tabler) {
    nq_joiner_free(&tabler->joiner);
    nq_walker_free(&tabler->walker);
    nq_probes_free(&tabler->probes);
    free_shapes(&tabler->row_shapes);
    nq_buffer_free(&tabler->counts);
}
