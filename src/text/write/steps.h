/* The core's steps: as a line each, an object each, a picture each, or one file that replays them.
 */
#ifndef NQ_TEXT_WRITE_STEPS_H
#define NQ_TEXT_WRITE_STEPS_H

#include "nqueens/nqueens.h"
#include "text/write/sink.h"

#define PLAIN "\033[0m"
#define BOLD "\033[1m"

typedef struct stage {
    sink *out;
    const nq_problem *problem;
    uint32_t base; /* of rows and columns; keys always start at 0 */
    bool toroidal, knight, colour;
    bool cut;            /* --limit stopped the search at its last solution, so there may be more */
    const char *newline; /* for a frame */
} stage;

/* The length of one of the three arrays. */
uint32_t keys_in(uint32_t n, nq_test test);

/* The key of a step's square in one of the three arrays. */
uint32_t key_of(const nq_step *step, nq_test test);

/* Such as "sum: 1 + 2 = 3 is set". If the step did not get to that key, it is only the name. */
void write_key_line(const stage *s, const nq_step *step, nq_test test);

/* Whether a step set or cleared its key in that array, or found it taken. */
bool key_stands_out(const nq_step *step, nq_test test);

/* Some rows of the line that gives a solution, as words or as JSON. */
void write_solution(const stage *s, bool json, uint32_t first_row, const uint32_t *columns,
                    uint32_t count);

void write_step(const stage *s, const nq_step *step);
void write_step_json(const stage *s, const nq_step *step);

/* A frame's keys have at most two digits. */
enum { LARGEST_FRAME = 50 };

void write_frame(const stage *s, const nq_step *step);
uint32_t frame_width(uint32_t n);
uint32_t frame_height(uint32_t n);

/* The core's steps without the arrays, for the writers that need them all before they can begin. */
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

/* The files in page/, each ended by a 0. src/packaging/embed.cmake writes the definitions. */
extern const unsigned char page_head[], page_style[], page_body[], page_script[];

#endif
