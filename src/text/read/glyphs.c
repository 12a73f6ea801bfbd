/* Matches glyphs as strings of bytes. UTF-8 sorts as its characters do, so a range needs no
 * decoding. */
#include "text/read/glyphs.h"

#include <stdbool.h>
#include <string.h>

/* The first match stands. The single bytes are those of files saved in Windows-1252. */
// clang-format off
static const struct { const char *first, *last, *plain; } glyphs[] = {
    {u8"\u2655", NULL, "q"}, {u8"\u265b", NULL, "q"}, {u8"\U0001f451", NULL, "q"}, {u8"\U0001f478", NULL, "q"},
    {u8"\u00a0", NULL, " "}, {u8"\u2000", u8"\u200a", " "}, {u8"\u202f", NULL, " "}, {u8"\u205f", NULL, " "},
    {u8"\u3000", NULL, " "}, {"\v", "\f", " "}, {"\x1a", NULL, ""}, {u8"\u00ad", NULL, ""}, {u8"\ufeff", NULL, ""},
    {u8"\u200b", u8"\u200f", ""}, {u8"\u2060", u8"\u2069", ""}, {u8"\ufe0e", u8"\ufe0f", ""},
    {u8"\u202a", u8"\u202e", ""}, // NOLINT(misc-misleading-bidirectional): these are to be dropped
    {u8"\u00b7", NULL, "."}, {u8"\u2022", NULL, "."}, {u8"\u22c5", NULL, "."}, {u8"\u2026", NULL, "..."},
    {u8"\u2010", u8"\u2014", "-"}, {u8"\u2212", NULL, "-"}, {u8"\u2018", u8"\u201f", "\""}, {u8"\u00d7", NULL, "x"},
    {u8"\u2192", NULL, "->"}, {u8"\u2502", u8"\u2503", "|"}, {u8"\u2551", NULL, "|"},
    {u8"\u250c", u8"\u254b", "+"}, {u8"\u2552", u8"\u2570", "+"}, {u8"\u2500", u8"\u257f", "="},
    {u8"\u25a1", u8"\u25a2", "."}, {u8"\u25ab", NULL, "."}, {u8"\u25fb", NULL, "."}, {u8"\u2b1c", NULL, "."}, {u8"\u2591", NULL, "."},
    {u8"\u2580", u8"\u25aa", "~"}, {u8"\u25fc", NULL, "~"}, {u8"\u2b1b", NULL, "~"}, {u8"\U0001f7e5", u8"\U0001f7eb", "~"},
    {u8"\u2190", u8"\u2bff", "@"}, {u8"\U0001f300", u8"\U0001faff", "@"},
    {"\xa0", NULL, " "}, {"\x85", NULL, "..."}, {"\x91", "\x94", "\""}, {"\x95", NULL, "."}, {"\xb7", NULL, "."}, {"\x96", "\x97", "-"},
};
// clang-format on

/* What the bytes at `raw` stand for, or NULL. Sets `length` to how many they are. */
static const char *match(const char *raw, size_t *length, char spare[2]) {
    const unsigned char *byte = (const unsigned char *)raw;
    if (raw[0] == '\x1b' && raw[1] == '[' && raw[2 + strspn(raw + 2, "0123456789:;")] == 'm') {
        *length = strcspn(raw, "m") + 1;
        return "";
    }
    if (strncmp(raw, u8"\uff01", 3) >= 0 && strncmp(raw, u8"\uff5e", 3) <= 0 &&
        (byte[2] & 0xc0) == 0x80) {
        spare[0] = (char)(' ' + (byte[1] & 1) * 64 + (byte[2] & 63)); /* full-width ASCII */
        *length = 3;
        return spare;
    }
    for (size_t i = 0; i < sizeof glyphs / sizeof *glyphs; i++) {
        const char *first = glyphs[i].first, *last = glyphs[i].last ? glyphs[i].last : first;
        *length = strlen(first);
        if (strncmp(raw, first, *length) >= 0 && strncmp(raw, last, *length) <= 0 &&
            !memchr(raw, '\0', *length))
            return glyphs[i].plain;
    }
    return NULL;
}

const char *make_plain(const char *raw, char *plain, size_t most) {
    size_t made = 0;
    for (bool within_letter = false; *raw && made < most;) {
        char spare[2] = {*raw, '\0'};
        size_t length = 1;
        bool ordinary = (*raw >= ' ' && *raw <= '~') || (within_letter && (*raw & 0xc0) == 0x80);
        const char *text = ordinary ? NULL : match(raw, &length, spare);
        within_letter = !text && (*raw & 0x80);
        raw += text ? length : 1;
        for (text = text ? text : spare; *text; text++, made++)
            if (plain)
                plain[made] = (char)(*text >= 'A' && *text <= 'Z' ? *text + ('a' - 'A') : *text);
    }
    if (plain) plain[made] = '\0';
    return raw;
}
