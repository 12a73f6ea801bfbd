/* UTF-16, through iconv. */
#ifndef NQ_PLATFORM_UTF16_H
#define NQ_PLATFORM_UTF16_H

#include <stdbool.h>
#include <stddef.h>

/* Converts the whole characters among `*length` bytes to UTF-8, which takes at most half as much
 * again, and leaves in `*length` how many bytes are over. Returns the size of the result, or
 * SIZE_MAX if the first bytes are damaged or this system cannot convert them. */
size_t utf16_to_utf8(bool big_endian, char *from, size_t *length, char *to);

#endif
