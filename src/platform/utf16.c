/* ISO C has no conversion that is free of the locale. */
#include "platform/utf16.h"

#include <stdint.h>

#ifndef NQ_ISO_C

#include <errno.h>
#include <iconv.h>

size_t utf16_to_utf8(bool big_endian, char *from, size_t *length, char *to) {
    iconv_t converter = iconv_open("UTF-8", big_endian ? "UTF-16BE" : "UTF-16LE");
    if ((intptr_t)converter == -1) return SIZE_MAX;
    size_t room = *length / 2 * 3, left = room;
    bool sound =
        iconv(converter, &from, length, &to, &left) != SIZE_MAX || errno == EINVAL || *length < 2;
    iconv_close(converter);
    /* What comes before any damage is handed over, and the next call meets it. */
    return sound || left < room ? room - left : SIZE_MAX;
}

#else

size_t utf16_to_utf8(bool big_endian, char *from, size_t *length, char *to) {
    (void)big_endian, (void)from, (void)length, (void)to;
    return SIZE_MAX;
}

#endif
