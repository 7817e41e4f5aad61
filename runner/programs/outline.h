/* What must be known of a source before it is compiled, read from its tokens. */
#ifndef RUNNER_PROGRAMS_OUTLINE_H
#define RUNNER_PROGRAMS_OUTLINE_H

#include "runner/base/alloc.h"

/* Java compiles a public class only from a file of the same name, and is started by the name of a
 * class. A submission's file may be called anything, so both names are read from its text. */
typedef struct JavaNames {
    const char *public_class; /* NULL if there is none */
    const char *main_class;   /* as in package.Outer$Inner; NULL if no class has `main` */
} JavaNames;

/* `file` is the source's own name, without a folder. */
JavaNames java_names(const char *source, const char *file, Memory *memory);

/* C compilers take `void main`, and such a program ends with whatever status a register held. */
bool has_void_main(const char *source);

#endif
