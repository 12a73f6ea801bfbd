/* Reads /proc/self/cgroup, and the files of each group that it names. Other systems have no such
 * files, and so no limits. */
#include "platform/quota.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PATH_BYTES = 4096 };

/* The index-th number in a file: 0 if it has none, or says "max" or -1. */
static uint64_t number_in(const char *folder, const char *name, int index) {
    char text[PATH_BYTES + 32];
    (void)snprintf(text, sizeof text, "%s/%s", folder, name);
    FILE *file = fopen(text, "r");
    if (!file) return 0;
    long long number = 0;
    char *at = fgets(text, sizeof text, file);
    for (int i = 0; at && i <= index; i++) number = strtoll(at, &at, 10);
    (void)fclose(file);
    return number > 0 ? (uint64_t)number : 0;
}

typedef uint64_t limit_fn(const char *folder, bool unified);

static uint64_t cpu_limit(const char *folder, bool unified) {
    uint64_t quota = number_in(folder, unified ? "cpu.max" : "cpu.cfs_quota_us", 0);
    if (!quota) return 0;
    uint64_t period =
        unified ? number_in(folder, "cpu.max", 1) : number_in(folder, "cpu.cfs_period_us", 0);
    return period ? (quota - 1) / period + 1 : 0;
}

static uint64_t memory_limit(const char *folder, bool unified) {
    return number_in(folder, unified ? "memory.max" : "memory.limit_in_bytes", 0);
}

static bool lists(const char *controllers, const char *wanted) {
    for (const char *at = controllers; *at; at += *at == ',') {
        size_t length = strcspn(at, ",");
        if (length == strlen(wanted) && strncmp(at, wanted, length) == 0) return true;
        at += length;
    }
    return false;
}

/* A container may see its own group mounted as the root, so folders on the way may be missing. */
static uint64_t tighten(uint64_t tightest, char *folder, size_t mount_length, bool unified,
                        limit_fn *limit_in) {
    for (;;) {
        uint64_t limit = limit_in(folder, unified);
        if (limit && (!tightest || limit < tightest)) tightest = limit;
        char *slash = strrchr(folder + mount_length, '/');
        if (!slash) return tightest;
        *slash = '\0';
    }
}

/* A line is ID:CONTROLLERS:PATH, and version 2 lists no controllers. */
static uint64_t quota(const char *root, const char *controller, limit_fn *limit_in) {
    char line[PATH_BYTES], folder[PATH_BYTES];
    uint64_t tightest = 0;
    (void)snprintf(folder, sizeof folder, "%s/proc/self/cgroup", root);
    FILE *file = fopen(folder, "r");
    if (!file) return 0;
    while (fgets(line, sizeof line, file)) {
        char *controllers = strchr(line, ':'),
             *path = controllers ? strchr(++controllers, ':') : NULL;
        if (!path) continue;
        *path++ = '\0';
        path[strcspn(path, "\n")] = '\0';
        if (*controllers && !lists(controllers, controller)) continue;
        int length =
            snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root, controllers, path);
        if (length > 0 && length < PATH_BYTES)
            tightest =
                tighten(tightest, folder, (size_t)length - strlen(path), !*controllers, limit_in);
    }
    (void)fclose(file);
    return tightest;
}

uint64_t nq_cpu_quota(const char *root) { return quota(root, "cpu", cpu_limit); }
uint64_t nq_memory_quota(const char *root) { return quota(root, "memory", memory_limit); }
