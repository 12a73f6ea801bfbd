/* Aligned memory that only grows. */
#include "methods/parity/data/buffer.h"

#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

void *nq_buffer_reserve(nq_buffer *buffer, size_t count, size_t size, size_t kept) {
    if (count > SIZE_MAX / 2 / size) return NULL;
    size_t bytes = count * size;
    if (bytes > buffer->used) buffer->used = bytes;
    if (buffer->data && bytes <= buffer->bytes) return buffer->data;
    assert(kept * size <= buffer->bytes);
    /* Spare room saves copying what is kept over and over. With nothing to keep, the old block can
     * go first, which matters when memory is short. */
    bytes += bytes / (kept ? 2 : 8);
    if (!kept) {
        free(buffer->block);
        *buffer = (nq_buffer){.used = buffer->used};
    }
    char *block = malloc(bytes + CACHE_LINE); /* Windows has no aligned_alloc */
    if (!block) return NULL;
    void *data = block + (CACHE_LINE - (uintptr_t)block % CACHE_LINE);
    if (buffer->data) memcpy(data, buffer->data, kept * size);
    free(buffer->block);
    buffer->block = block;
    buffer->data = data;
    buffer->bytes = bytes;
    return data;
}

void nq_buffer_free(nq_buffer *buffer) {
    free(buffer->block);
    *buffer = (nq_buffer){0};
}
