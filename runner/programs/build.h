/* One source, from its file to a command that runs it. compile.c runs the compilers. */
#ifndef RUNNER_PROGRAMS_BUILD_H
#define RUNNER_PROGRAMS_BUILD_H

#include "runner/programs/language.h"

typedef struct Build {
    Program *program;
    const Language *language;
    Program compiler;             /* with the arguments of its next try */
    Strings words;                /* that start those: the user's own command */
    const char *const *standards; /* that are still to be tried; NULL after the last try */
    const char *source, *main_class, *printed; /* as in language.h */
} Build;

/* Makes `folder`, and sets up the first try. A source that cannot be read gets `compile_errors`. */
Build build_prepare(Program *program, const char *folder, Memory *memory);

/* Sets up the next try: in another standard, or last of all on an empty program, which tells
 * whether the compiler works at all. */
void build_try_again(Build *build, Memory *memory);

/* Once it has compiled: gives the program its command. `printed` is the compiler's output. */
void build_finish(Build *build, Span printed, Memory *memory);

#endif
