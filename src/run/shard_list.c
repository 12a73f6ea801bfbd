/* Writes runs of shards as ranges. */
#include "run/shard_list.h"

#include <inttypes.h>
#include <stdio.h>

void nq_list_shards(const bool *flags, bool wanted, uint32_t shards, char *text, size_t room) {
    enum { LONGEST_ITEM = 24 };
    size_t length = 0;
    text[0] = '\0';
    for (uint32_t first = 0, last = 0; first < shards; first = last + 1) {
        last = first;
        if (flags[first] != wanted) continue;
        if (length + LONGEST_ITEM > room) {
            (void)snprintf(text + length, room - length, ",...");
            return;
        }
        while (last + 1 < shards && flags[last + 1] == wanted) last++;
        length +=
            (size_t)snprintf(text + length, room - length, "%s%" PRIu32, length ? "," : "", first);
        if (last > first)
            length += (size_t)snprintf(text + length, room - length, "-%" PRIu32, last);
    }
}
