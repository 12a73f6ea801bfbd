/* What --verify, --complete and --convert share: they read files of placements, and judge each. */
#ifndef NQ_CLI_JUDGING_H
#define NQ_CLI_JUDGING_H

#include "cli/program.h"

typedef struct judging judging;

/* A figure as the problem sees it. */
typedef struct verdict {
    const figure *figure;
    const uint32_t *columns; /* if it has one queen in each row; else NULL */
    const char *reason;      /* why it is invalid, or NULL */
} verdict;

struct judging {
    program *p;
    const char *name;
    /* The request's, or else one of the latest figure's size. A valid placement fixes it, unless
     * the request has a range. */
    nq_problem *problem;
    bool fixed;
    outcome (*take)(judging *j, verdict v); /* anything but DONE ends the file */
    void *context;

    source *in;
    uint32_t *by_row;
    uint32_t room;
    outcome trouble;
    bool noted_zero, may_be_empty;
};

/* Reads the file at `name`. */
outcome judge_file(judging *j);

/* Calls `each` with a fresh copy of `settings` for every file, and returns the worst outcome. */
outcome for_each_file(program *p, const judging *settings, outcome (*each)(judging *j));

#endif
