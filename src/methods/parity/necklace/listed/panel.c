/* The memory of panels and tablers. */
#include "methods/parity/necklace/listed/panel.h"

size_t nq_panel_bytes(const nq_panel *panel) {
    size_t bytes = nq_axis_bytes(&panel->columns) + panel->terms[0].term_buffer.used +
                   panel->terms[1].term_buffer.used;
    for (uint32_t colour = 0; colour < NQ_COLOURS; colour++) {
        const nq_panel_lists *lists = &panel->colour[colour];
        for (uint32_t i = 0; i < NQ_PRODUCTS * NQ_PRODUCTS; i++)
            bytes += nq_lanes_bytes(&lists->lanes[i / NQ_PRODUCTS][i % NQ_PRODUCTS]);
    }
    return bytes;
}

void nq_panel_free(nq_panel *panel) {
    for (uint32_t colour = 0; colour < NQ_COLOURS; colour++) {
        nq_panel_lists *lists = &panel->colour[colour];
        for (uint32_t i = 0; i < NQ_PRODUCTS * NQ_PRODUCTS; i++)
            nq_lanes_free(&lists->lanes[i / NQ_PRODUCTS][i % NQ_PRODUCTS]);
    }
    for (uint32_t ties = 0; ties < 2; ties++) {
        nq_buffer_free(&panel->terms[ties].term_buffer);
        nq_buffer_free(&panel->terms[ties].weight_buffer);
    }
    nq_axis_free(&panel->columns);
}

size_t nq_tabler_bytes(const nq_tabler *tabler) {
    return nq_probes_bytes(&tabler->probes) + tabler->counts.used;
}

void nq_tabler_free(nq_tabler *tabler) {
    nq_probes_free(&tabler->probes);
    nq_buffer_free(&tabler->counts);
}
