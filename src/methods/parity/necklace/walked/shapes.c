/* Slides each setting, and sorts them so that those with the same slot meet. */
#include "methods/parity/necklace/walked/shapes.h"

#include "methods/parity/joins/paths.h"

#include <stdlib.h>

typedef struct slid_setting {
    uint32_t word, other, setting;
} slid_setting;

static slid_setting slide(const nq_setting *setting, uint32_t n, uint32_t colour, uint32_t start) {
    const uint32_t lines = nq_setting_lines(setting, colour, n), parity = setting->side ^ start;
    const uint32_t word = nq_lines_set(lines, parity), by = word ? nq_lowest(word) : 0;
    return (slid_setting){.word = word >> by,
                          .other = nq_lines_set(lines, !parity) << (NQ_WALK_ORIGIN - by - parity)};
}

static int by_slot(const void *first, const void *second) {
    const slid_setting *a = first, *b = second;
    if (a->word != b->word) return a->word < b->word ? -1 : 1;
    return (a->other > b->other) - (a->other < b->other);
}

static void number_slots(nq_shapes *shapes, const slid_setting *list, nq_setting *setting,
                         uint32_t settings, uint32_t colour) {
    shapes->count = shapes->slots = 0;
    for (uint32_t i = 0; i < settings; i++) {
        if (!i || list[i].word != list[i - 1].word)
            shapes->shape[shapes->count++] = (nq_shape){list[i].word, shapes->slots, 0};
        if (!i || by_slot(&list[i], &list[i - 1]) != 0) {
            shapes->shape[shapes->count - 1].count++;
            shapes->first_user[shapes->slots] = i;
            shapes->other[shapes->slots++] = list[i].other;
        }
        shapes->user[i] = list[i].setting;
        setting[list[i].setting].slot[colour] = shapes->slots - 1;
    }
    shapes->first_user[shapes->slots] = settings;
}

nq_status nq_shapes_find(nq_shapes *shapes, nq_setting *setting, uint32_t settings, uint32_t n,
                         uint32_t colour, uint32_t start) {
    const size_t room = (size_t)settings + 1;
    shapes->shape = nq_buffer_reserve(&shapes->shape_buffer, nq_min(settings, 1U << NQ_MAX_WIDTH),
                                      sizeof *shapes->shape, 0);
    shapes->other = nq_buffer_reserve(&shapes->list_buffer, 3 * room, sizeof *shapes->other, 0);
    slid_setting *list = shapes->shape && shapes->other ? malloc(room * sizeof *list) : NULL;
    if (!list) return NQ_NO_MEMORY;
    shapes->user = shapes->other + room;
    shapes->first_user = shapes->user + room;
    for (uint32_t i = 0; i < settings; i++) {
        list[i] = slide(&setting[i], n, colour, start);
        list[i].setting = i;
    }
    qsort(list, settings, sizeof *list, by_slot);
    number_slots(shapes, list, setting, settings, colour);
    free(list);
    return NQ_OK;
}

size_t nq_shapes_bytes(const nq_shapes *shapes) {
    return shapes->shape_buffer.used + shapes->list_buffer.used;
}

void nq_shapes_free(nq_shapes *shapes) {
    nq_buffer_free(&shapes->shape_buffer);
    nq_buffer_free(&shapes->list_buffer);
}
