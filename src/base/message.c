/* Messages, and the structs that carry them across versions of the library. */
#include "base/message.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool nq_is_started(const void *public_struct) {
    return !public_struct || *(const size_t *)public_struct > sizeof(size_t);
}

void nq_copy_fields(void *to, const void *from) {
    if (!to || !from) return;
    size_t room = *(const size_t *)to, size = *(const size_t *)from, first = sizeof(size_t);
    if (room < size) size = room;
    if (size > first) memcpy((char *)to + first, (const char *)from + first, size - first);
}

nq_status nq_explain(nq_report *report, nq_status status, const char *format, ...) {
    if (!report || report->struct_size < offsetof(nq_report, message) + sizeof report->message)
        return status;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(report->message, sizeof report->message, format, arguments);
    va_end(arguments);
    return status;
}

char *nq_copy_text(const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}
