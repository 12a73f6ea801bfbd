/* Rows of named fields: as a JSON object each, or as CSV under a header. */
#ifndef NQ_TEXT_WRITE_TABLE_H
#define NQ_TEXT_WRITE_TABLE_H

#include "text/write/sink.h"

/* A field with no text is left out of JSON, and is empty in CSV. */
typedef struct field {
    const char *key, *text;
    bool is_string; /* else JSON takes the text as it is */
} field;

typedef struct table {
    sink *out;
    bool json;
    bool has_header;
} table;

/* The fields end with one that has no key. */
void write_fields(table *t, const field *fields);

enum { NUMERAL_BYTES = 48 };

/* Formats a number into `text`, and returns that. */
NQ_PRINTF(2, 3) const char *numeral(char text[NUMERAL_BYTES], const char *format, ...);

/* The same into space that lasts to the end of the enclosing block. */
#define NUMERAL(...) numeral((char[NUMERAL_BYTES]){0}, __VA_ARGS__)

#endif
