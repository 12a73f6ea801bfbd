/* Folders, which ISO C does not know of: there, every path is a file. */
#ifndef NQ_PLATFORM_FOLDER_H
#define NQ_PLATFORM_FOLDER_H

#include <stdbool.h>

bool is_folder(const char *path);

/* Gets a path, with 0 for a regular file, or else why it could not be read. False stops the walk.
 */
typedef bool path_fn(void *context, const char *path, int error);

/* Visits the regular files in a folder and in those below it, but follows no link to a folder. One
 * that vanishes meanwhile is passed over. False if it was stopped. */
bool walk_folder(const char *path, path_fn *visit, void *context);

#endif
