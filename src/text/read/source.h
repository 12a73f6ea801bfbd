/* Stage 1 of the reader: bytes become lines, each as the user wrote it and in the plain form that
 * the later stages match. The source also keeps the first failure of any stage. */
#ifndef NQ_TEXT_READ_SOURCE_H
#define NQ_TEXT_READ_SOURCE_H

#include "platform/compiler.h"

#include <stdbool.h>
#include <stddef.h>

/* Returns how many bytes it read: 0 at the end, and at a failure, which its owner reports. */
typedef size_t read_fn(void *context, char *bytes, size_t room);

enum { SOURCE_CHUNK = 1 << 16, SOURCE_LINE_BYTES = 1 << 20, SOURCE_QUOTE_BYTES = 32 };

typedef struct source {
    read_fn *read;
    void *context;
    bool started, ended, utf16, big_endian, after_return;
    size_t next, end, wide_bytes;
    uint64_t idle; /* what was read since the last data: it must not go on for ever */
    uint64_t line;
    bool continues; /* a line too long to hold comes in parts, cut between words */
    bool failed, out_of_memory;
    uint64_t failed_line;
    char message[1024], quote[SOURCE_QUOTE_BYTES];
    char wide[SOURCE_CHUNK / 2], bytes[SOURCE_CHUNK], raw[SOURCE_LINE_BYTES + 1024];
    char text[3 * (SOURCE_LINE_BYTES + 1024)]; /* the plain form: see glyphs.h */
} source;

/* NULL if memory ran out. Release it with free(). */
source *source_new(read_fn *read, void *context);

/* Moves to the next line. False at the end, or if the source has failed. */
bool source_next(source *in);

/* The user's own characters from a place in `text` on. They last until the next call. */
const char *source_quote(source *in, const char *at);

/* Says that the input is still giving data, and so is not idle. */
static inline void source_found_data(source *in) { in->idle = 0; }

/* These record a failure, unless there is one already, and return false. */
NQ_PRINTF(3, 4) bool source_fail(source *in, uint64_t line, const char *format, ...);
bool source_out_of_memory(source *in);

/* "expected ..., but found" whatever is at that place in `text`. */
bool source_expected(source *in, const char *at, const char *expected);

#endif
