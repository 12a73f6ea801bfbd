/* Writes fields so that text stays text. */
#include "text/write/table.h"

#include <stdarg.h>
#include <string.h>

const char *numeral(char text[NUMERAL_BYTES], const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, NUMERAL_BYTES, format, arguments);
    va_end(arguments);
    return text;
}

static void write_object(sink *out, const field *fields) {
    char before = '{';
    for (const field *f = fields; f->key; f++) {
        if (!f->text) continue;
        sink_format(out, "%c\"%s\":%s", before, f->key, f->is_string ? "\"" : "");
        sink_untrusted(out, f->text, ESCAPE_JSON);
        if (f->is_string) sink_char(out, '"');
        before = ',';
    }
    sink_text(out, "}\n");
}

/* A spreadsheet would run a cell that starts like a formula, even after spaces that it trims, so
 * that gets an apostrophe. */
static void write_cell(sink *out, const field *f) {
    if (!f->text) return;
    const char *start = f->text + strspn(f->text, " ");
    bool formula = f->is_string && start[0] && start[1] && strchr("=+-@", start[0]);
    bool quoted = formula || strpbrk(f->text, ",\";");
    sink_text(out, formula ? "\"'" : quoted ? "\"" : "");
    sink_untrusted(out, f->text, ESCAPE_CSV);
    if (quoted) sink_char(out, '"');
}

void write_fields(table *t, const field *fields) {
    if (t->json) {
        write_object(t->out, fields);
        return;
    }
    for (const field *f = fields; f->key && !t->has_header; f++)
        sink_format(t->out, "%s%c", f->key, f[1].key ? ',' : '\n');
    t->has_header = true;
    for (const field *f = fields; f->key; f++) {
        write_cell(t->out, f);
        sink_char(t->out, f[1].key ? ',' : '\n');
    }
}
