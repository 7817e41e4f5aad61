/* For LD_PRELOAD with glibc: refuses the allocation whose number is in FAIL_ALLOCATION, and then
 * makes a file named "refused". Workers count on from where they were forked. */
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

void *real_malloc(size_t size) __asm__("__libc_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *real_realloc(void *block, size_t size) __asm__("__libc_realloc");

static bool refuses(void)
{
    static long count;
    const char *const chosen = getenv("FAIL_ALLOCATION");
    if (!chosen || ++count != strtol(chosen, NULL, 10))
        return false;
    close(creat("refused", 0600));
    errno = ENOMEM;
    return true;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved. */
void *malloc(size_t size)
{
    return refuses() ? NULL : real_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    return refuses() ? NULL : real_calloc(count, size);
}

void *realloc(void *block, size_t size)
{
    return refuses() ? NULL : real_realloc(block, size);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
