/* Writes runs of shards as ranges. */
#include "run/shard_list.h"

#include <inttypes.h>
#include <stdio.h>

void nq_list_missing(const bool *present, uint32_t shards, char *text, size_t room) {
    enum { LONGEST_ITEM = 24 };
    size_t length = 0;
    text[0] = '\0';
    for (uint32_t first = 0, last = 0; first < shards; first = last + 1) {
        last = first;
        if (present[first]) continue;
        if (length + LONGEST_ITEM > room) {
            (void)snprintf(text + length, room - length, ",...");
            return;
        }
        while (last + 1 < shards && !present[last + 1]) last++;
        length +=
            (size_t)snprintf(text + length, room - length, "%s%" PRIu32, length ? "," : "", first);
        if (last > first)
            length += (size_t)snprintf(text + length, room - length, "-%" PRIu32, last);
    }
}
