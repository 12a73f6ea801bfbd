/* The clock and the processors, through POSIX and Linux where they are there. */
#include "platform/machine.h"

#include "platform/compiler.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

bool nq_cpu_has_avx2(void) {
#if NQ_GNU_C && defined(__x86_64__)
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
#else
    return false;
#endif
}

#ifndef NQ_ISO_C

#include <sched.h>
#include <unistd.h>

static double read_clock(clockid_t which) {
    struct timespec time = {0};
    clock_gettime(which, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

double nq_now(void) { return read_clock(CLOCK_MONOTONIC); }
double nq_thread_seconds(void) { return read_clock(CLOCK_THREAD_CPUTIME_ID); }

/* A container's CPU quota, rounded up; 0 if it has none. */
static long cpu_quota(void) {
    char line[64];
    long cpus = 0;
    FILE *file = fopen("/sys/fs/cgroup/cpu.max", "r");
    if (!file) return 0;
    if (fgets(line, sizeof line, file)) {
        char *rest = NULL;
        long quota = strtol(line, &rest, 10), period = strtol(rest, NULL, 10);
        if (quota > 0 && period > 0) cpus = (quota - 1) / period + 1;
    }
    (void)fclose(file);
    return cpus;
}

uint32_t nq_cpu_count(void) {
    long cpus = 0, quota = cpu_quota();
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cpus = CPU_COUNT(&allowed);
#endif
    if (cpus < 1) cpus = sysconf(_SC_NPROCESSORS_ONLN);
    if (quota > 0 && quota < cpus) cpus = quota;
    return cpus < 1 ? 1 : (uint32_t)cpus;
}

#else

double nq_now(void) {
#ifdef TIME_UTC
    struct timespec time = {0};
    return timespec_get(&time, TIME_UTC) ? (double)time.tv_sec + (double)time.tv_nsec * 1e-9 : 0;
#else /* the older C library of Windows, whose clock() is wall time */
    return nq_thread_seconds();
#endif
}

double nq_thread_seconds(void) { return (double)clock() / CLOCKS_PER_SEC; }
uint32_t nq_cpu_count(void) { return 1; }

#endif
