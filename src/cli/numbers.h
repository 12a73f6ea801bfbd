/* What the modes that print a number for each size share. */
#ifndef NQ_CLI_NUMBERS_H
#define NQ_CLI_NUMBERS_H

#include "cli/program.h"

#include <inttypes.h>

#define SIZE_FIELD(n)                                                                              \
    { "n", NUMERAL("%" PRIu32, n), false }

/* Starts a line of text, which in a range says whose it is. */
sink *line_for(program *p, uint32_t n);

void write_count(program *p, uint32_t n, nq_u128 count);

/* Asks the library about one size, and writes the answer. */
typedef nq_status answer_fn(program *p, const nq_problem *problem, const nq_options *options,
                            nq_report *report);

outcome answer_with(program *p, const nq_problem *problem, answer_fn *answer);

#endif
