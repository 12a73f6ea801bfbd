/* The plain form of a line: lower case, with no colours, and with the few glyphs and spaces that
 * mean something replaced by ASCII. A dark square becomes '~', and any other symbol '@'. */
#ifndef NQ_TEXT_READ_GLYPHS_H
#define NQ_TEXT_READ_GLYPHS_H

#include <stddef.h>

/* Writes it to `plain`, unless that is NULL, but stops once it has `most` characters. Returns how
 * far it got in `raw`. It is at most three times as long. */
const char *make_plain(const char *raw, char *plain, size_t most);

#endif
