/* The table of modes. */
#include "cli/program.h"

#define AS(name) (1U << FORMAT_##name)
#define PLACEMENTS (AS(BOARD) | AS(LIST) | AS(JSON) | AS(ALGEBRAIC) | AS(FEN) | AS(SVG) | AS(CSV))
#define TABLES (AS(JSON) | AS(CSV))
#define STEPS (TABLES | AS(BOARD) | AS(SVG) | AS(DOT) | AS(HTML))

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
    [MODE_TRACE]    = {"trace",    run_trace,    STEPS,      .takes_method = true},
    [MODE_WATCH]    = {"watch",    run_watch,    AS(BOARD) | AS(SVG), .takes_method = true},
    [MODE_PROFILE]  = {"profile",  run_profile,  TABLES,     .takes_method = true},
    [MODE_SQUARES]  = {"squares",  run_squares,  TABLES | AS(SVG), .takes_method = true},
    [MODE_HELP]     = {"help",     run_help,     0,          .overrides = true},
    [MODE_VERSION]  = {"version",  run_version,  0,          .overrides = true},
};
// clang-format on
