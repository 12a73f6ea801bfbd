/* Every mode and option, and how an option's value is read. */
#include "cli/options.h"

#include "base/number.h"
#include "cli/program.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

bool refuse_arguments(request *r, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    (void)vsnprintf(r->error, sizeof r->error, pattern, arguments);
    va_end(arguments);
    return false;
}

static bool read_whole(request *r, const option *self, const char *value, uint64_t least,
                       uint64_t most, uint64_t *number) {
    const char *at = value;
    if (nq_scan_number(&at, most, number) && !*at && *number >= least) return true;
    return refuse_arguments(r,
                            "--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                            self->name, least, most, value);
}

static bool read_seconds(request *r, const option *self, const char *value, double *seconds) {
    char *end = NULL;
    *seconds = strtod(value, &end);
    if (*value && strchr("0123456789.", *value) && !*end && !strpbrk(value, "xX") && *seconds > 0 &&
        *seconds < 1e300)
        return true;
    return refuse_arguments(r,
                            "--%s takes a number of seconds above 0, such as 90 or 0.5, not '%s'",
                            self->name, value);
}

static bool read_choice(request *r, const option *self, const char *value, size_t *index) {
    char all[256] = "";
    size_t length = 0;
    for (*index = 0; self->choices(*index); ++*index) {
        if (strcmp(value, self->choices(*index)) == 0) return true;
        length +=
            (size_t)snprintf(all + length, sizeof all - length, ", %s", self->choices(*index));
    }
    const char *nearest = nearest_name(value, strlen(value), self->choices);
    if (nearest)
        return refuse_arguments(r, "unknown --%s '%.60s'; did you mean '%s'?", self->name, value,
                                nearest);
    return refuse_arguments(r, "unknown --%s '%.60s'; choose from %s", self->name, value, all + 2);
}

static bool apply_mode(request *r, const option *self, const char *value) {
    (void)value;
    mode chosen = (mode)self->detail;
    if (r->mode_given && r->mode != chosen && !mode_table[chosen].overrides)
        return refuse_arguments(r, "--%s and --%s cannot go together: choose one mode",
                                mode_table[r->mode].name, self->name);
    r->mode = chosen;
    r->mode_given = true;
    return true;
}

bool apply_size(request *r, const option *self, const char *value) {
    (void)self;
    const char *at = value;
    uint64_t first = 0, last = 0;
    bool sound = nq_scan_number(&at, NQ_MAX_SIZE, &first), is_range = strncmp(at, "..", 2) == 0;
    last = first;
    if (sound && is_range) at += 2, sound = nq_scan_number(&at, NQ_MAX_SIZE, &last);
    if (!sound || *at)
        return refuse_arguments(
            r, "the size must be a whole number from 0 to %u, or a range such as 4..12, not '%s'",
            NQ_MAX_SIZE, value);
    if (last < first) return refuse_arguments(r, "the range '%s' runs backwards", value);
    if (r->sized && (r->n != first || r->last_n != last))
        return refuse_arguments(r, "the size is given twice, the second time as '%s'", value);
    r->sized = true;
    r->is_range = is_range;
    r->n = (uint32_t)first;
    r->last_n = (uint32_t)last;
    return true;
}

static bool apply_given(request *r, const option *self, const char *value) {
    given *g = &r->givens[r->given_count++];
    *g = (given){.text = value, .blocks = self->detail};
    const char *at = value;
    uint64_t row = 0, column = 0;
    g->algebraic = scan_algebraic(&at, &g->column, &g->row);
    if (g->algebraic && !*at) return true;
    if (g->algebraic || !nq_scan_number(&at, NQ_MAX_SIZE, &row) || *at++ != ',' ||
        !nq_scan_number(&at, NQ_MAX_SIZE, &column) || *at)
        return refuse_arguments(r, "--%s takes a square such as 5,2 (row, column) or b4, not '%s'",
                                self->name, value);
    g->row = (uint32_t)row;
    g->column = (uint32_t)column;
    return true;
}

static bool apply_shard(request *r, const option *self, const char *value) {
    const char *at = value;
    uint64_t shard = 0, shards = 0;
    if (!nq_scan_number(&at, NQ_MAX_SHARDS, &shard) || *at++ != '/' ||
        !nq_scan_number(&at, NQ_MAX_SHARDS, &shards) || *at || shard >= shards)
        return refuse_arguments(r, "--%s takes I/M with 0 <= I < M <= %u, not '%s'", self->name,
                                NQ_MAX_SHARDS, value);
    r->shard = (uint32_t)shard;
    r->shards = (uint32_t)shards;
    return true;
}

static bool apply_skip(request *r, const option *self, const char *value) {
    const char *at = value;
    if (nq_u128_parse(&at, &r->options.skip) && !*at) return true;
    return refuse_arguments(r, "--%s takes a whole number below 2^128, not '%s'", self->name,
                            value);
}

/* The options that only store their value. */
enum {
    UNIQUE,
    TOROIDAL,
    KNIGHT,
    ZERO_BASED,
    PROGRESS,
    QUIET,
    STATS,
    COMPLETE,
    STRICT,
    BOARD,
    CHECKPOINT,
    RECEIPT,
    LIMIT,
    THREADS,
    SEED,
    TRIALS,
    STEPS,
    TIME_LIMIT,
    EVERY,
    FORMAT,
    INPUT_FORMAT,
    COLOUR,
    METHOD,
    SYMMETRY,
    KERNEL
};

static bool store(request *r, const option *self, const char *value) {
    size_t choice = 0;
    uint64_t threads = 0;
    if (!value) value = "always"; /* for --color; the others have a value, or use none */
    if (self->choices && !read_choice(r, self, value, &choice)) return false;
    switch (self->detail) {
    case UNIQUE: r->options.unique = 1; break;
    case TOROIDAL: r->rules |= NQ_TOROIDAL; break;
    case KNIGHT: r->rules |= NQ_KNIGHT; break;
    case ZERO_BASED: r->zero_based = true; break;
    case PROGRESS: r->progress = true; break;
    case QUIET: r->quiet = true; break;
    case STATS: r->stats = true; break;
    case COMPLETE: r->complete = true; break;
    case STRICT: r->strict = true; break;
    case BOARD:
        if (r->board) return refuse_arguments(r, "--board is given twice");
        r->board = value;
        break;
    case CHECKPOINT: r->options.checkpoint = value; break;
    case RECEIPT: r->receipt = value; break;
    case LIMIT: return read_whole(r, self, value, 1, UINT64_MAX, &r->limit);
    case SEED:
        r->seed_given = true;
        return read_whole(r, self, value, 0, UINT64_MAX, &r->options.seed);
    case TRIALS: return read_whole(r, self, value, 1, UINT64_MAX, &r->options.trials);
    case STEPS: return read_whole(r, self, value, 1, UINT64_MAX, &r->options.steps);
    case THREADS:
        if (!read_whole(r, self, value, 1, UINT32_MAX, &threads)) return false;
        r->options.threads = (uint32_t)threads;
        break;
    case TIME_LIMIT: return read_seconds(r, self, value, &r->options.time_limit);
    case EVERY: return read_seconds(r, self, value, &r->options.checkpoint_every);
    case FORMAT: r->format = (format)choice, r->format_given = true; break;
    case INPUT_FORMAT: r->prefer = input_format_preference(choice); break;
    case COLOUR: r->colouring = (colouring)choice; break;
    case METHOD: r->options.method = choice ? value : NULL; break;
    case SYMMETRY: r->options.symmetry = choice ? NQ_TURN_QUARTER : NQ_TURN_HALF; break;
    case KERNEL: r->options.kernel = value; break;
    default: break;
    }
    return true;
}

static const char *colouring_name(size_t index) {
    static const char *const names[] = {"auto", "always", "never"};
    return index < 3 ? names[index] : NULL;
}

static const char *turn_name(size_t index) {
    static const char *const names[] = {"half-turn", "quarter-turn"};
    return index < 2 ? names[index] : NULL;
}

static const char *kernel_name(size_t index) { return index ? nq_kernel_name(index - 1) : "auto"; }

#define IN(name) (1U << MODE_##name)
#define ANY ((1U << MODES) - 1)
#define BOARDS (ANY & ~(IN(MERGE) | IN(STATUS)))

#define AS(name) (1U << FORMAT_##name)
#define PLACEMENTS (AS(BOARD) | AS(LIST) | AS(JSON) | AS(ALGEBRAIC) | AS(FEN) | AS(SVG) | AS(CSV))
#define TABLES (AS(JSON) | AS(CSV))
#define TRACES (TABLES | AS(BOARD) | AS(SVG) | AS(DOT) | AS(HTML))

// clang-format off
const mode_rules mode_table[MODES] = {
    [MODE_PRINT]    = {"print",    run_print,    PLACEMENTS, .takes_method = true, .takes_range = true},
    [MODE_COUNT]    = {"count",    run_count,    TABLES,     .takes_method = true, .takes_range = true},
    [MODE_ONE]      = {"one",      run_one,      PLACEMENTS, .takes_method = true, .takes_range = true},
    [MODE_ESTIMATE] = {"estimate", run_estimate, TABLES,     .takes_method = true, .takes_range = true},
    [MODE_FORECAST] = {"forecast", run_forecast, TABLES,     .takes_method = true, .takes_range = true},
    [MODE_VERIFY]   = {"verify",   run_verify,   TABLES,     .takes_files = true,  .takes_range = true},
    [MODE_MERGE]    = {"merge",    run_merge,    TABLES,     .takes_files = true},
    [MODE_CONVERT]  = {"convert",  run_convert,  PLACEMENTS, .takes_files = true},
    [MODE_STATUS]   = {"status",   run_status,   TABLES,     .takes_files = true},
    [MODE_TRACE]    = {"trace",    run_trace,    TRACES,     .takes_method = true},
    [MODE_WATCH]    = {"watch",    run_watch,    AS(BOARD) | AS(SVG), .takes_method = true},
    [MODE_PROFILE]  = {"profile",  run_profile,  TABLES,     .takes_method = true},
    [MODE_SQUARES]  = {"squares",  run_squares,  TABLES | AS(SVG), .takes_method = true},
    [MODE_HELP]     = {"help",     run_help,     0,          .overrides = true},
    [MODE_VERSION]  = {"version",  run_version,  0,          .overrides = true},
};

const option option_table[] = {
    {"Modes (at most one)",
           'p', "print",    NULL, ANY, apply_mode, MODE_PRINT,    NULL, "list every placement, in order (the default)"},
    {NULL, 'c', "count",    NULL, ANY, apply_mode, MODE_COUNT,    NULL, "count the placements"},
    {NULL, 0,   "one",      NULL, ANY, apply_mode, MODE_ONE,      NULL, "find any one placement, fast"},
    {NULL, 0,   "estimate", NULL, ANY, apply_mode, MODE_ESTIMATE, NULL, "estimate the count by random probes"},
    {NULL, 0,   "forecast", NULL, ANY, apply_mode, MODE_FORECAST, NULL, "project the time and memory of --count"},
    {NULL, 0,   "verify",   NULL, ANY, apply_mode, MODE_VERIFY,   NULL, "judge the placements in each FILE"},
    {NULL, 0,   "merge",    NULL, ANY, apply_mode, MODE_MERGE,    NULL, "add up the records in each FILE or folder"},
    {NULL, 'h', "help",     NULL, ANY, apply_mode, MODE_HELP,     NULL, "show this help; -h shows one screen of it"},
    {NULL, 'V', "version",  NULL, ANY, apply_mode, MODE_VERSION,  NULL, "show the version and the kernel in use"},

    {"The problem",
           'n', "size",     "N",    ANY,    apply_size,  0,        NULL, "board size; A..B for each size in turn"},
    {NULL, 'u', "unique",   NULL,   IN(PRINT) | IN(COUNT) | IN(FORECAST) | IN(VERIFY),
                                            store,       UNIQUE,   NULL, "treat rotations and reflections as one"},
    {NULL, 0,   "toroidal", NULL,   BOARDS, store,       TOROIDAL, NULL, "diagonals wrap around the edges"},
    {NULL, 0,   "knight",   NULL,   BOARDS, store,       KNIGHT,   NULL, "queens also attack as knights"},
    {NULL, 0,   "place",    "SQ",   BOARDS, apply_given, false,    NULL, "give a queen at ROW,COL or b4; repeatable"},
    {NULL, 0,   "block",    "SQ",   BOARDS, apply_given, true,     NULL, "forbid a square; repeatable"},
    {NULL, 0,   "board",    "FILE", BOARDS, store,       BOARD,    NULL, "read size, queens and blocked squares"},
    {NULL, 0,   "input-format", "F", BOARDS, store, INPUT_FORMAT, input_format_name, "the input's form, if it is misjudged:"},

    {"Output",
           'f', "format",     "F",      ANY,       store, FORMAT,     format_name,    "how to write it; numbers take json or csv:"},
    {NULL, 'l', "limit",      "K",      IN(PRINT) | IN(CONVERT) | IN(TRACE) | IN(WATCH),
                                                   store, LIMIT,      NULL,           "stop after K placements"},
    {NULL, 0,   "zero-based", NULL,     ANY,       store, ZERO_BASED, NULL,           "number rows and columns from 0"},
    {NULL, 0,   "color",      "[WHEN]", ANY,       store, COLOUR,     colouring_name, "draw a chequered board:"},
    {NULL, 0,   "progress",   NULL,     ANY,       store, PROGRESS,   NULL,           "write progress as plain lines, for a log"},
    {NULL, 'q', "quiet",      NULL,     ANY,       store, QUIET,      NULL,           "no progress, notes or warnings"},
    {NULL, 0,   "stats",      NULL,     ANY,       store, STATS,      NULL,           "report method, threads, time and nodes"},

    {"More questions for the counter",
           0, "squares",  NULL,   ANY,                   apply_mode, MODE_SQUARES, NULL,      "mode: count the placements on each square"},
    {NULL, 0, "skip",     "K",    IN(PRINT),             apply_skip, 0,            NULL,      "start after the first K placements"},
    {NULL, 0, "symmetry", "TURN", IN(PRINT) | IN(COUNT), store,      SYMMETRY,     turn_name, "only placements that this leaves alone:"},

    {"Checking other programs",
           0, "complete", NULL, IN(VERIFY), store,      COMPLETE,     NULL, "with --verify: want every placement, once"},
    {NULL, 0, "strict",   NULL, BOARDS,     store,      STRICT,       NULL, "refuse any line of text in the input"},
    {NULL, 0, "convert",  NULL, ANY,        apply_mode, MODE_CONVERT, NULL, "mode: rewrite the placements in each FILE"},

    {"Watching a search",
           0, "trace",   NULL, ANY, apply_mode, MODE_TRACE,   NULL, "mode: each step; -f html makes a web page"},
    {NULL, 0, "watch",   NULL, ANY, apply_mode, MODE_WATCH,   NULL, "mode: animate it; -f svg plays in a browser"},
    {NULL, 0, "profile", NULL, ANY, apply_mode, MODE_PROFILE, NULL, "mode: count the nodes at each depth"},

    {"How to search",
           'm', "method",  "M", ANY,          store, METHOD,  nq_method_name, "the algorithm:"},
    {NULL, 't', "threads", "T", ANY,          store, THREADS, NULL,           "use at most T threads (default: all CPUs)"},
    {NULL, 0,   "kernel",  "K", ANY,          store, KERNEL,  kernel_name,    "the instruction set:"},
    {NULL, 0,   "seed",    "S", ANY,          store, SEED,    NULL,           "seed for random methods (default 1)"},
    {NULL, 0,   "trials",  "T", IN(ESTIMATE), store, TRIALS,  NULL,           "probes for --estimate (default 65536)"},
    {NULL, 0,   "steps",   "K", IN(ONE) | IN(TRACE),
                                              store, STEPS,   NULL,           "a heuristic gives up after K steps"},

    {"Long counts",
           0, "time-limit",       "SECONDS", ANY,       store,       TIME_LIMIT, NULL, "give up after this wall time"},
    {NULL, 0, "checkpoint",       "FILE",    IN(COUNT), store,       CHECKPOINT, NULL, "save the count in FILE, or resume it"},
    {NULL, 0, "checkpoint-every", "SECONDS", IN(COUNT), store,       EVERY,      NULL, "time between saves (default 60)"},
    {NULL, 0, "shard",            "I/M",     IN(COUNT) | IN(FORECAST),
                                                        apply_shard, 0,          NULL, "count part I of M; print a record to merge"},
    {NULL, 0, "receipt",          "FILE",    IN(COUNT), store,       RECEIPT,    NULL, "append to FILE what ran, where, at what cost"},
    {NULL, 0, "status",           NULL,      ANY,       apply_mode, MODE_STATUS, NULL, "mode: sum up each FILE or folder of shards"},
    {NULL, 0, NULL, NULL, 0, NULL, 0, NULL, NULL},
};
// clang-format on

const char *option_name(size_t index) { return option_table[index].name; }
