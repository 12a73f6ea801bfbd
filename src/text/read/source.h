/* Bytes become lines, each as the user wrote it and in a plain form that is easier to match. The
 * source also keeps the first failure of whoever reads it. */
#ifndef NQ_TEXT_READ_SOURCE_H
#define NQ_TEXT_READ_SOURCE_H

#include "platform/compiler.h"

#include <stdbool.h>
#include <stddef.h>

/* Returns how many bytes it read: 0 at the end, and at a failure, which its owner reports. */
typedef size_t read_fn(void *context, char *bytes, size_t room);

enum { SOURCE_CHUNK = 1 << 16, SOURCE_LINE_BYTES = 1 << 20, SOURCE_MESSAGE_BYTES = 1024 };

typedef struct source {
    read_fn *read;
    void *context;
    bool ended, after_return;
    size_t next, end; /* in `bytes` */
    uint64_t idle;    /* what was read since the last data: it must not go on for ever */
    uint64_t line;
    bool continues; /* a line too long to hold comes in parts, cut between words */
    bool failed, out_of_memory;
    uint64_t failed_line;
    char message[SOURCE_MESSAGE_BYTES];
    char bytes[SOURCE_CHUNK];
    char raw[SOURCE_LINE_BYTES + 1024];
    /* In lower case, without colours, and with ASCII for every glyph that has a meaning here. */
    char text[SOURCE_LINE_BYTES + 1024];
} source;

/* NULL if memory ran out. Release it with free(). */
source *source_new(read_fn *read, void *context);

/* Moves to the next line. False at the end, or if the source has failed. */
bool source_next(source *in);

/* Whether the line after this one starts with a blank. */
bool source_next_is_indented(source *in);

/* The start of the line as the user wrote it, for a message. */
enum { QUOTE_BYTES = 64 };
void source_quote(const source *in, char quote[QUOTE_BYTES]);

/* Says that the input is still giving data, and so is not idle. */
static inline void source_found_data(source *in) { in->idle = 0; }

/* These record a failure, unless there is one already, and return false. */
NQ_PRINTF(3, 4) bool source_fail(source *in, uint64_t line, const char *format, ...);
bool source_out_of_memory(source *in);

#endif
