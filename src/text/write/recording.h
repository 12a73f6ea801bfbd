/* The core's steps, kept for the writers that need them all before they can begin. */
#ifndef NQ_TEXT_WRITE_RECORDING_H
#define NQ_TEXT_WRITE_RECORDING_H

#include "text/write/steps.h"

/* Each is an nq_step without the arrays. */
typedef struct recording {
    nq_step *step;
    uint32_t steps, room;
} recording;

/* False if there is no room. */
static inline bool recording_add(recording *r, const nq_step *step) {
    if (r->steps == r->room) return false;
    r->step[r->steps++] = (nq_step){.kind = step->kind,
                                    .row = step->row,
                                    .column = step->column,
                                    .sum = step->sum,
                                    .difference = step->difference,
                                    .failed = step->failed};
    return true;
}

/* page.c: one HTML file that replays the steps. */
enum { MOST_PAGE_STEPS = 200000, LARGEST_PAGE_BOARD = 64 };
void write_page(const recording *r, const stage *s);

/* animation.c: the board and the arrays as an SVG picture that loops, for n <= LARGEST_FRAME. */
enum { MOST_ANIMATION_STEPS = 2000 };
void write_animation(const recording *r, const stage *s);

#endif
