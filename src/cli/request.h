/* What the command line asks for. A new mode is listed here, and in the two tables of options.c. */
#ifndef NQ_CLI_REQUEST_H
#define NQ_CLI_REQUEST_H

#include "text/read/reader.h"
#include "text/write/writer.h"

#include <stdbool.h>

typedef enum mode {
    MODE_PRINT,
    MODE_COUNT,
    MODE_ONE,
    MODE_ESTIMATE,
    MODE_FORECAST,
    MODE_VERIFY,
    MODE_CONVERT,
    MODE_MERGE,
    MODE_STATUS,
    MODE_TRACE,
    MODE_WATCH,
    MODE_PROFILE,
    MODE_SQUARES,
    MODE_HELP,
    MODE_VERSION,
    MODES
} mode;

/* The exit codes. */
typedef enum outcome { DONE, ANSWER_IS_NO, BAD_INPUT, SYSTEM_FAILED, GAVE_UP } outcome;

typedef struct program program;
typedef outcome mode_fn(program *p);

typedef struct mode_rules {
    const char *name; /* of its option */
    mode_fn *run;
    unsigned formats; /* a bit for each that it can write */
    bool takes_files; /* as operands; else an operand is the size, and a size is needed */
    bool takes_range, takes_method;
    bool overrides; /* it runs at once, whatever else the command line says */
} mode_rules;

extern const mode_rules mode_table[MODES];

typedef enum colouring { COLOUR_AUTO, COLOUR_ALWAYS, COLOUR_NEVER } colouring;

/* A --place or a --block. Where it lies can depend on the size and the base, which may come later.
 */
typedef struct given {
    const char *text;
    bool blocks, algebraic;
    uint32_t row, column; /* as written; an algebraic square has its rank and its column from 0 */
} given;

typedef struct request {
    mode mode;
    bool mode_given, sized, is_range, format_given, seed_given;
    uint32_t n, last_n;
    unsigned rules;
    nq_options options;
    uint64_t limit; /* 0 is none */
    format format;
    colouring colouring;
    bool complete, strict, zero_based, progress, quiet, stats;
    bool brief; /* -h, rather than --help */
    const char *board, *receipt;
    preference prefer;
    uint32_t shard, shards; /* no shards: the whole count */
    given *givens;
    const char **operands;
    size_t given_count, operand_count;
    char error[512];
} request;

/* NQ_OK, NQ_BAD_INPUT with `error` set, or NQ_NO_MEMORY. Free the request whatever the result. */
nq_status parse_arguments(request *r, int argc, char *const *argv);
void free_request(request *r);

#endif
