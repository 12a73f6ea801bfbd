/* What the test suites share. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include "base/control.h"
#include "base/random.h"
#include "nqueens/nqueens.h"
#include "published.h"
#include "reference.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))
#define LENGTH(array) (sizeof(array) / sizeof *(array))

nq_problem *bare(uint32_t n, unsigned rules);
puzzle random_puzzle(nq_random *random, uint32_t largest); /* with any rules and givens */
nq_problem *problem_of(const puzzle *p);
nq_options using(const char *method, uint32_t threads);

/* One that never stops the work. */
nq_control *endless_control(void);

/* These fail the test unless the call succeeds. */
uint64_t count_of(const nq_problem *problem, nq_options options);
uint64_t count_bare(uint32_t n, unsigned rules, nq_options options);
listing listing_of(const nq_problem *problem, nq_options options);
uint64_t count_by_shards(const nq_problem *problem, nq_options options, uint32_t shards);

/* `columns` has room for the placement. */
nq_status find_one(const nq_problem *problem, nq_options options, uint32_t *columns);

/* For every plain board up to that size, with and without `unique`. */
void assert_shards_add_up(const char *method, uint32_t largest);

void assert_same_listing(listing a, listing b, uint32_t n);
void assert_contains(const char *text, const char *part);

/* A new directory that is the working one while a suite runs. */
int enter_scratch(void **state);
int leave_scratch(void **state);

/* Returns the length. `text` is also terminated. */
size_t read_file(const char *path, char *text, size_t room);
void write_file(const char *path, const char *bytes, size_t length);

typedef struct shell_result {
    int code; /* the exit code, or 128 + the signal */
    char out[1 << 15], err[1 << 12];
} shell_result;

/* Runs a command in sh, with the built program on the PATH. The result lasts until the next call.
 */
__attribute__((format(printf, 1, 2))) const shell_result *shell(const char *format, ...);

/* Skips the test, and names what is lacking, unless the command succeeds. */
void need(const char *what, const char *command);

/* The command succeeds, prints exactly `out`, and is silent on standard error. */
void expect_output(const char *command, const char *out);

/* The command exits with `code`, prints nothing, and gives one line that mentions `cause`. */
void expect_failure(const char *command, int code, const char *cause);

#endif
