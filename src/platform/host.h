/* What this machine calls itself. Each name is "unknown" where the system does not say. */
#ifndef NQ_PLATFORM_HOST_H
#define NQ_PLATFORM_HOST_H

enum { HOST_NAME_BYTES = 256 };

/* Each returns `name`. */
char *host_name(char name[HOST_NAME_BYTES]);
char *cpu_name(char name[HOST_NAME_BYTES]);

#endif
