/* Takes the terminal over for an animation, and gives it back whatever happens. */
#ifndef NQ_PLATFORM_SCREEN_H
#define NQ_PLATFORM_SCREEN_H

#include <stdbool.h>
#include <stdint.h>

/* False unless standard output is a terminal that can move its cursor, and keys can be read. */
bool screen_open(void);

/* In characters; 80 x 24 if the terminal does not say. */
void screen_size(uint32_t *columns, uint32_t *rows);

/* Switches to a blank screen and single keys. After Ctrl-Z, and in the background, it switches back
 * until screen_key finds the program in the foreground again. */
void screen_enter(void);
void screen_leave(void);

/* False while nothing may be drawn. */
bool screen_is_ours(void);

/* Besides characters. A signal, a resumption and a change of size all give KEY_REDRAW. */
enum { KEY_NONE = -1, KEY_REDRAW = -2, KEY_GONE = -3, KEY_BACK = -4, KEY_FORWARD = -5 };

/* Waits so long for a key. */
int screen_key(double seconds);

#endif
