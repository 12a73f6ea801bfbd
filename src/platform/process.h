/* What only the program needs: terminals, signals, and input that arrives slowly. */
#ifndef NQ_PLATFORM_PROCESS_H
#define NQ_PLATFORM_PROCESS_H

#include <stdbool.h>
#include <stdio.h>

/* Makes a write past the file size limit an error, and keeps files that are opened later off any
 * standard stream that was closed. */
void process_prepare(void);

bool is_terminal(FILE *stream);

/* Whether the user's locale encodes text as UTF-8. */
bool locale_is_utf8(void);

/* Reads what is there, without waiting for `room` bytes. 0 at the end; or on failure, with an errno
 * value in `error`. */
size_t read_some(FILE *stream, char *bytes, size_t room, int *error);

/* From now on SIGINT, SIGTERM and SIGHUP are noted rather than obeyed, unless they were ignored. */
void defer_signals(void);

/* Whether one has come, or standard output is a pipe or socket that nobody reads any more. */
bool must_stop(void);

/* Ends the process by the signal that must_stop saw, if any. Returns true only if that was
 * SIGPIPE, and it is being ignored. */
bool obey_signal(void);

/* After so long, prints a static message and ends the process, even inside a blocked read or
 * write. */
void exit_after(double seconds, const char *message, int code);

void cancel_exit(void);

/* For when the outcome is known. A pending exit_after then waits at least a second, prints nothing,
 * and ends with this code. */
void settle_exit(int code);

#endif
