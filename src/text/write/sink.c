/* Buffered, checked output. */
#include "text/write/sink.h"

#include "platform/errors.h"

#include <stdarg.h>

bool sink_flush(sink *out) {
    errno = 0;
    if (!out->error && out->used &&
        (fwrite(out->buffer, 1, out->used, out->file) != out->used || fflush(out->file) != 0))
        out->error = errno ? errno : EIO;
    out->used = 0;
    return !out->error;
}

void sink_text(sink *out, const char *text) {
    while (*text) sink_char(out, *text++);
}

void sink_format(sink *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(sink_room(out), SINK_MOST_ROOM, format, arguments);
    va_end(arguments);
    if (length >= 0 && length < SINK_MOST_ROOM)
        out->used += (size_t)length;
    else if (!out->error)
        out->error = ERANGE;
}

/* The length of the printable UTF-8 character at `text`, or 0. */
static size_t printable_length(const unsigned char *text) {
    if (text[0] < 0x80) return text[0] >= ' ' && text[0] != 0x7f;
    if (text[0] < 0xc2 || text[0] > 0xf4 || (text[0] == 0xc2 && text[1] < 0xa0)) return 0;
    /* These would be overlong forms, surrogates, or past the last character. */
    if ((text[0] == 0xe0 && text[1] < 0xa0) || (text[0] == 0xed && text[1] > 0x9f) ||
        (text[0] == 0xf0 && text[1] < 0x90) || (text[0] == 0xf4 && text[1] > 0x8f))
        return 0;
    size_t length = text[0] < 0xe0 ? 2 : text[0] < 0xf0 ? 3 : 4;
    for (size_t i = 1; i < length; i++)
        if ((text[i] & 0xc0) != 0x80) return 0;
    return length;
}

void sink_untrusted(sink *out, const char *text, escaping how) {
    while (*text) {
        size_t length = printable_length((const unsigned char *)text);
        if (how == ESCAPE_JSON && (*text == '"' || *text == '\\')) sink_char(out, '\\');
        if (how == ESCAPE_CSV && *text == '"') sink_char(out, '"');
        if (!length) {
            sink_char(out, '?');
            text++;
        }
        while (length--) sink_char(out, *text++);
    }
}
