/* Threads and what they share. Where there are none, nq_thread_start fails and the rest does
 * nothing, so callers must be able to do all their work on the calling thread. */
#ifndef NQ_PLATFORM_THREAD_H
#define NQ_PLATFORM_THREAD_H

#include <stdint.h>

typedef struct nq_thread nq_thread;

/* NULL if the thread could not start. */
nq_thread *nq_thread_start(void (*body)(void *), void *argument);
void nq_thread_join(nq_thread *thread);

/* A lock with one condition to wait on. */
typedef struct nq_monitor nq_monitor;

nq_monitor *nq_monitor_new(void);
void nq_monitor_free(nq_monitor *monitor);
void nq_monitor_enter(nq_monitor *monitor);
void nq_monitor_leave(nq_monitor *monitor);
void nq_monitor_wake_all(nq_monitor *monitor);

/* Leaves the monitor until woken, for at most `seconds` (under 1), and enters it again. */
void nq_monitor_wait(nq_monitor *monitor, double seconds);

/* A number that one thread publishes, along with all that it wrote before, and others read.
 * nq_shared_replace sets it only if it holds `old`, in one step that no other thread can split. */
#ifdef NQ_ISO_C
typedef uint32_t nq_shared;
static inline uint32_t nq_shared_get(const nq_shared *shared) { return *shared; }
static inline void nq_shared_set(nq_shared *shared, uint32_t value) { *shared = value; }
static inline void nq_shared_replace(nq_shared *shared, uint32_t old, uint32_t value) {
    if (*shared == old) *shared = value;
}
#else
#include <stdatomic.h>
typedef _Atomic uint32_t nq_shared;
static inline uint32_t nq_shared_get(const nq_shared *shared) {
    return atomic_load_explicit(shared, memory_order_acquire);
}
static inline void nq_shared_set(nq_shared *shared, uint32_t value) {
    atomic_store_explicit(shared, value, memory_order_release);
}
static inline void nq_shared_replace(nq_shared *shared, uint32_t old, uint32_t value) {
    (void)atomic_compare_exchange_strong(shared, &old, value);
}
#endif

#endif
