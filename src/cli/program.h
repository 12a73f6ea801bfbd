/* The state of one run of the program, and the services that every mode uses. */
#ifndef NQ_CLI_PROGRAM_H
#define NQ_CLI_PROGRAM_H

#include "cli/request.h"
#include "text/write/steps.h"
#include "text/write/table.h"

struct program {
    request request;
    sink out, err;
    table table;         /* on `out` */
    reader_tally read;   /* of the files of placements; or else of the --board */
    uint64_t placements; /* written so far, of all sizes */
    double started;
    double next_progress; /* in seconds since the start */
    bool bar_shown, seed_used;
    const char *searching; /* what a terminal is told until the first placement is written */
    struct {
        char cause[SOURCE_MESSAGE_BYTES];
        uint64_t line; /* or 0 */
    } refusal;         /* the latest, for the row of a file that was refused */
};

/* program.c */

/* Writes "nqueens: ..." on standard error, and returns `result`. A note (DONE) obeys --quiet. */
NQ_PRINTF(3, 4) outcome say(program *p, outcome result, const char *pattern, ...);

/* The options for the next library call: with progress, and with the time that is left. */
nq_options call_options(program *p);

bool out_of_time(const program *p);

/* Reports how a library call ended, with its --stats, and returns the exit code for that. */
outcome conclude(program *p, nq_status status, const nq_report *report);

/* The --stats of a mode that runs no method of the library. */
void write_own_stats(program *p, const char *mode_name);

/* Writes a row if the format is JSON or CSV. Else returns false, and the caller writes its text. */
bool write_as_table(program *p, const field *fields);

/* What follows a mode that ended well: the last line of progress, and any notes. */
void wind_up(program *p);

/* Opens a file, or standard input for "-", lets `consume` read it, and reports what went wrong. */
outcome with_source(program *p, const char *name, void (*consume)(source *in, void *context),
                    void *context);

/* progress.c */
bool show_progress(void *context, const nq_progress *progress);
void erase_progress(program *p);
void end_searching(program *p);
void finish_progress(program *p);

/* problem.c */

/* The problem that the request states: from --board if there is one, else of size n. The caller
 * frees it whatever the result. */
outcome build_problem(program *p, uint32_t n, nq_problem **problem);

enum { FLAW_TEXT_SIZE = 160 };
char *describe_flaw(const nq_flaw *flaw, uint32_t base, char text[FLAW_TEXT_SIZE]);

/* Refuses a problem that the task cannot take, and notes givens that clash. */
outcome check_problem(program *p, nq_task task, const nq_problem *problem);

typedef outcome problem_fn(program *p, const nq_problem *problem);

/* Builds and checks the request's problem of size n, and lets `run` have it unless that is NULL. */
outcome with_size(program *p, nq_task task, uint32_t n, problem_fn *run);

/* The same for each of the request's sizes in turn. It goes on past one that has no answer. */
outcome with_problem(program *p, nq_task task, problem_fn *run);

/* printing.c */
writer writer_for(program *p, const nq_problem *problem);
stage stage_for(program *p, const nq_problem *problem);

/* A quick estimate of the placements of a large board; 0 for one that is quickly searched. It is
 * unbiased, so it is k times too high at most once in k. */
double rough_count(const nq_problem *problem);

/* counting.c */
void write_count(program *p, uint32_t n, nq_u128 count);

/* The modes. */
mode_fn run_count, run_estimate, run_forecast, run_profile, run_squares; /* counting.c */
mode_fn run_print, run_one;                                              /* printing.c */
mode_fn run_verify, run_convert;                                         /* judging.c */
mode_fn run_complete;                                                    /* complete.c */
mode_fn run_merge, run_status;                                           /* shards.c */
mode_fn run_trace;                                                       /* tracing.c */
mode_fn run_watch;                                                       /* watch.c */
mode_fn run_help, run_version;                                           /* help.c */

#endif
