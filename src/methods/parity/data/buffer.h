/* Memory that is kept and reused, since a count fills the same lists millions of times. */
#ifndef NQ_METHODS_PARITY_DATA_BUFFER_H
#define NQ_METHODS_PARITY_DATA_BUFFER_H

#include <stddef.h>

typedef struct nq_buffer {
    void *block, *data; /* as allocated, and its first cache line */
    size_t bytes, used; /* allocated, and the most ever asked for */
} nq_buffer;

/* Room for `count` items of `size` bytes. The first `kept` items survive. NULL if memory ran out.
 */
void *nq_buffer_reserve(nq_buffer *buffer, size_t count, size_t size, size_t kept);
void nq_buffer_free(nq_buffer *buffer);

#endif
