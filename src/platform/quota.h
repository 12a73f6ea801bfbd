/* The limits that Linux's control groups put on this process, in either version of them. Each is
 * the tightest on the way from the process's own group to the root, and 0 if there is none. */
#ifndef NQ_PLATFORM_QUOTA_H
#define NQ_PLATFORM_QUOTA_H

#include <stdint.h>

/* `root` goes before /proc and /sys, and is "" except in tests. */
uint64_t nq_cpu_quota(const char *root); /* in CPUs, rounded up */
uint64_t nq_memory_quota(const char *root);

#endif
