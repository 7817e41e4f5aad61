/* WebAssembly has one thread. core/share.c does all the work itself where no other can start. */
#ifndef PLAYGROUND_WASI_PTHREAD_H
#define PLAYGROUND_WASI_PTHREAD_H

#include <errno.h>
#include <sys/types.h>

#define pthread_attr_init(attributes) ((void)(attributes), ENOSYS)
#define pthread_attr_setstacksize(attributes, bytes) ((void)0)
#define pthread_attr_destroy(attributes) ((void)0)
#define pthread_create(thread, attributes, work, context) ((void)(work), ENOSYS)
#define pthread_join(thread, result) ((void)0)
#define PTHREAD_MUTEX_INITIALIZER                                                                  \
    {                                                                                              \
        0                                                                                          \
    }
#define pthread_mutex_lock(mutex) ((void)(mutex))
#define pthread_mutex_unlock(mutex) ((void)(mutex))
#define pthread_mutex_destroy(mutex) ((void)(mutex))

#endif
