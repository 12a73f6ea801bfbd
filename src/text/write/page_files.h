/* The files in page/, each ended by a 0. src/packaging/embed.cmake writes the definitions. */
#ifndef NQ_TEXT_WRITE_PAGE_FILES_H
#define NQ_TEXT_WRITE_PAGE_FILES_H

extern const unsigned char page_head[], page_style[], page_body[], page_script[];

#endif
