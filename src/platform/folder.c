/* Walks folders through POSIX. */
#include "platform/folder.h"

#ifndef NQ_ISO_C

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool is_folder(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && S_ISDIR(about.st_mode);
}

static bool visit_path(const char *path, path_fn *visit, void *context) {
    struct stat about;
    if (lstat(path, &about) != 0) return errno == ENOENT || visit(context, path, errno);
    if (S_ISDIR(about.st_mode)) return walk_folder(path, visit, context);
    if (S_ISLNK(about.st_mode) && stat(path, &about) != 0)
        return errno == ENOENT || visit(context, path, errno);
    return !S_ISREG(about.st_mode) || visit(context, path, 0);
}

static bool visit_entry(const char *folder, const char *name, path_fn *visit, void *context) {
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0) return true;
    size_t length = strlen(folder), size = length + strlen(name) + 2;
    char *path = malloc(size);
    if (!path) return visit(context, folder, ENOMEM);
    (void)snprintf(path, size, "%s%s%s", folder, folder[length - 1] == '/' ? "" : "/", name);
    bool go_on = visit_path(path, visit, context);
    free(path);
    return go_on;
}

bool walk_folder(const char *path, path_fn *visit, void *context) {
    DIR *folder = opendir(path);
    if (!folder) return errno == ENOENT || visit(context, path, errno);
    bool go_on = true;
    while (go_on) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        if (!entry) {
            go_on = !errno || visit(context, path, errno);
            break;
        }
        go_on = visit_entry(path, entry->d_name, visit, context);
    }
    closedir(folder);
    return go_on;
}

#else

bool is_folder(const char *path) { return (void)path, false; }
bool walk_folder(const char *path, path_fn *visit, void *context) {
    return visit(context, path, 0);
}

#endif
