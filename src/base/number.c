/* Reads whole numbers. */
#include "base/number.h"

#include <errno.h>
#include <stdlib.h>

bool nq_scan_number(const char **text, uint64_t most, uint64_t *number) {
    if (**text < '0' || **text > '9') return false;
    char *end = NULL;
    errno = 0;
    unsigned long long value = strtoull(*text, &end, 10);
    *text = end;
    *number = value;
    return errno == 0 && value <= most;
}
