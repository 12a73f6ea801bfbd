/* The modes, and what each takes. To add one, list it here, in modes.c and in the option table. */
#ifndef NQ_CLI_MODES_H
#define NQ_CLI_MODES_H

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

typedef struct mode_rules {
    const char *name; /* of its option */
    outcome (*run)(program *p);
    unsigned formats; /* a bit for each that it can write */
    bool takes_files; /* as operands; else an operand is the size, and a size is needed */
    bool takes_range, takes_method;
    bool overrides; /* it runs at once, whatever else the command line says */
} mode_rules;

extern const mode_rules mode_table[MODES];

#endif
