/* One source, from its file to a command that runs it. compile.c runs the compilers. */
#ifndef RUNNER_PROGRAMS_BUILD_H
#define RUNNER_PROGRAMS_BUILD_H

#include "runner/programs/language.h"

typedef struct Build {
    Program *program;
    const Language *language;
    Programs compilers; /* the usual command, and then one for each other standard */
    Program trial;      /* the usual command, on a source that is sure to be right */
    const char *source, *main_class, *printed; /* as in language.h */
} Build;

/* Makes `folder`, and finds the compilers. A source that cannot be read gets `compile_errors`. */
Build build_prepare(Program *program, const char *folder, Memory *memory);

/* Once it has compiled: gives the program its command. `printed` is the compiler's output. */
void build_finish(Build *build, Span printed, Memory *memory);

#endif
