/* Cuts bytes into lines. Only UTF-16 with a byte-order mark is converted first. */
#include "text/read/source.h"

#include "platform/utf16.h"
#include "text/read/glyphs.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Reading gives up after this much without data, where a line counts as 16 bytes more. */
enum { MOST_IDLE = 1 << 25, LINE_WEIGHT = 16 };

source *source_new(read_fn *read, void *context) {
    source *in = malloc(sizeof *in);
    if (!in) return NULL;
    memset(in, 0, offsetof(source, wide));
    in->read = read;
    in->context = context;
    return in;
}

bool source_fail(source *in, uint64_t line, const char *format, ...) {
    if (in->failed) return false;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(in->message, sizeof in->message, format, arguments);
    va_end(arguments);
    in->failed = true;
    in->failed_line = line;
    return false;
}

bool source_out_of_memory(source *in) {
    if (!in->failed) in->out_of_memory = true;
    return source_fail(in, in->line, "out of memory");
}

bool source_expected(source *in, const char *at, const char *expected) {
    if (!*at) return source_fail(in, in->line, "expected %s, but found nothing more", expected);
    return source_fail(in, in->line, "expected %s, but found '%s'", expected, source_quote(in, at));
}

/* Tries to have a byte at hand. What is read waits in `wide` until it can be converted. */
static bool refill(source *in) {
    for (in->next = in->end = 0; !in->end && !in->ended && !in->failed;) {
        size_t got =
            in->read(in->context, in->wide + in->wide_bytes, sizeof in->wide - in->wide_bytes);
        size_t length = in->wide_bytes + got;
        in->ended = !got;
        in->wide_bytes = length;
        if (!in->started && length == 1 && got) continue;
        if (!in->started && length >= 2) {
            in->big_endian = memcmp(in->wide, "\xfe\xff", 2) == 0;
            in->utf16 = in->big_endian || memcmp(in->wide, "\xff\xfe", 2) == 0;
        }
        in->started = true;
        if (!in->utf16) {
            memcpy(in->bytes, in->wide, in->end = length);
            in->wide_bytes = 0;
            continue;
        }
        size_t size = utf16_to_utf8(in->big_endian, in->wide, &in->wide_bytes, in->bytes);
        if (size == SIZE_MAX || (in->ended && in->wide_bytes))
            return source_fail(in, in->line,
                               "its UTF-16 is damaged, or cannot be read here; save it as UTF-8");
        memmove(in->wide, in->wide + length - in->wide_bytes, in->wide_bytes);
        in->end = size;
    }
    return in->end != 0;
}

/* Fills `raw` up to the end of the line, or of its part. False if the file had ended. */
static bool cut_line(source *in) {
    size_t length = 0;
    bool any = in->continues;
    for (in->continues = false; !in->continues && (in->next < in->end || refill(in));) {
        char c = in->bytes[in->next++];
        bool second_half = c == '\n' && in->after_return;
        in->after_return = c == '\r';
        if (second_half) continue;
        any = true;
        if (c == '\n' || c == '\r') break;
        if ((c == '\xa8' || c == '\xa9') && length >= 2 &&
            memcmp(in->raw + length - 2, "\xe2\x80", 2) == 0) {
            length -= 2; /* Unicode's line and paragraph separators */
            break;
        }
        if ((unsigned char)c < ' ' && (!c || !strchr("\t\f\v\x1a\x1b", c)))
            return source_fail(in, in->line,
                               "control character 0x%02x: this is not text, or is UTF-16 without a "
                               "byte-order mark",
                               (unsigned)c);
        if (length == sizeof in->raw - 1) return source_fail(in, in->line, "the line is too long");
        in->raw[length++] = c;
        in->continues = length >= SOURCE_LINE_BYTES && strchr(" \t,;]", c);
    }
    in->raw[length] = '\0';
    in->idle += length + LINE_WEIGHT;
    return any && !in->failed;
}

/* The common case, for speed: a whole line at hand that is its own plain form, as it has nothing
 * but digits, spaces and punctuation. False, with nothing taken, for any other. */
static bool cut_plain_line(source *in) {
    const char *start = in->bytes + in->next, *end = in->bytes + in->end, *at = start;
    while (at < end && *at >= ' ' && *at <= '@') at++;
    if (at == start || at == end || *at != '\n') return false;
    const size_t length = (size_t)(at - start);
    memcpy(in->raw, start, length);
    memcpy(in->text, start, length);
    in->raw[length] = in->text[length] = '\0';
    in->next += length + 1;
    in->after_return = in->continues = false;
    in->idle += length + LINE_WEIGHT;
    return true;
}

bool source_next(source *in) {
    in->line += !in->continues;
    in->text[0] = '\0';
    if (in->failed) return false;
    const bool plain = cut_plain_line(in);
    if (!plain && !cut_line(in)) return false;
    if (in->idle > MOST_IDLE)
        return source_fail(in, in->line, "too much input without any data in it");
    if (plain) return true;
    make_plain(in->raw, in->text, SIZE_MAX);
    if (!strchr(in->text, '\x1b')) return true;
    return source_fail(in, in->line, "control character 0x1b, which does not just set a colour");
}

const char *source_quote(source *in, const char *at) {
    assert(at >= in->text && at < in->text + sizeof in->text);
    const char *own = make_plain(in->raw, NULL, (size_t)(at - in->text));
    size_t length = 0;
    while (own[length] && (length < 24 || (length < 28 && (own[length] & 0xc0) == 0x80))) length++;
    in->quote[length] = '\0';
    return memcpy(in->quote, own, length);
}
