/* What the command line asks for. */
#ifndef NQ_CLI_REQUEST_H
#define NQ_CLI_REQUEST_H

#include "cli/modes.h"
#include "text/read/reader.h"
#include "text/write/writer.h"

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
