/* Asks POSIX for the host, and Linux for the processor. */
#include "platform/host.h"

#include <stdio.h>
#include <string.h>

#ifndef NQ_ISO_C

#include <sys/utsname.h>

char *host_name(char name[HOST_NAME_BYTES]) {
    struct utsname about;
    (void)snprintf(name, HOST_NAME_BYTES, "%s", uname(&about) >= 0 ? about.nodename : "unknown");
    return name;
}

/* Failing a model, the architecture. */
char *cpu_name(char name[HOST_NAME_BYTES]) {
    struct utsname about;
    char line[HOST_NAME_BYTES];
    (void)snprintf(name, HOST_NAME_BYTES, "%s", uname(&about) >= 0 ? about.machine : "unknown");
    FILE *file = fopen("/proc/cpuinfo", "r");
    while (file && fgets(line, sizeof line, file))
        if (sscanf(line, "model name : %255[^\n]", name) == 1) break;
    if (file) (void)fclose(file);
    return name;
}

#else

char *host_name(char name[HOST_NAME_BYTES]) { return memcpy(name, "unknown", sizeof "unknown"); }
char *cpu_name(char name[HOST_NAME_BYTES]) { return host_name(name); }

#endif
