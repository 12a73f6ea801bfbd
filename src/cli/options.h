/* The one table behind parsing, checking and --help. */
#ifndef NQ_CLI_OPTIONS_H
#define NQ_CLI_OPTIONS_H

#include "cli/request.h"

typedef const char *name_fn(size_t index);

typedef struct option option;
struct option {
    const char *heading; /* in --help, before this option; or NULL */
    char letter;         /* or 0 */
    const char *name;
    const char *value; /* its name in --help, or NULL; in brackets if it may be left out */
    unsigned modes;    /* a bit for each mode that can honour it */
    bool (*apply)(request *r, const option *self, const char *value);
    unsigned detail;  /* for `apply` */
    name_fn *choices; /* the values that it takes, if they are names */
    const char *help;
};

/* Ends with an entry that has no name. */
extern const option option_table[];

const char *option_name(size_t index);

/* Sets the request's error, and returns false. */
NQ_PRINTF(2, 3) bool refuse_arguments(request *r, const char *pattern, ...);

/* N, or N..M. */
bool apply_size(request *r, const option *self, const char *value);

/* The name that a mistyped word is closest to, or NULL if none is close. */
const char *nearest_name(const char *word, size_t length, name_fn *names);

#endif
