/* The core's steps as text: a line each, an object each, or a picture of the board and the arrays.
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

#endif
