/* The clock and the processors. */
#ifndef NQ_PLATFORM_MACHINE_H
#define NQ_PLATFORM_MACHINE_H

#include <stdbool.h>
#include <stdint.h>

/* Wall seconds from an arbitrary start. */
double nq_now(void);

/* Processor seconds that the calling thread has used. */
double nq_thread_seconds(void);

/* The CPUs that this process may use: at least 1. */
uint32_t nq_cpu_count(void);

/* The bytes of memory that this process may use, or UINT64_MAX if that is unknown. */
uint64_t nq_memory_limit(void);

/* AVX2 together with BMI1, BMI2 and POPCNT. */
bool nq_cpu_has_avx2(void);

/* Those, and AVX-512 with its parts VL, BW, DQ and VPOPCNTDQ. */
bool nq_cpu_has_avx512(void);

/* quota.c: the limits that Linux's control groups put on this process, in either version of them.
 * Each is the tightest on the way from the process's own group to the root, and 0 if there is none.
 * `root` goes before /proc and /sys, and is "" except in tests. */
uint64_t nq_cpu_quota(const char *root); /* in CPUs, rounded up */
uint64_t nq_memory_quota(const char *root);

#endif
