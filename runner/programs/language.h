/* The languages whose sources --program takes: one row says how each is compiled and run. */
#ifndef RUNNER_PROGRAMS_LANGUAGE_H
#define RUNNER_PROGRAMS_LANGUAGE_H

#include "runner/process/program.h"

typedef enum LanguageKind { LANGUAGE_NATIVE, LANGUAGE_PYTHON, LANGUAGE_JAVA } LanguageKind;

typedef struct Language {
    const char *name;
    LanguageKind kind;
    const char *extensions; /* with spaces between them */
    const char *compiler, *package;
    const char *variable; /* of the environment, which may name another compiler */

    /* Commands, in which these words stand for something:
     *   SOURCE   the source's path         FOLDER   the program's own temporary folder
     *   BINARY   a file in that folder     CLASS    the Java class that has `main`
     *   PRINTED  the first line that the compiler printed on standard output */
    const char *compiler_arguments, *run;
    const char *const *other_standards; /* flags to try in turn if a source does not compile */
    const char *empty_program;          /* which any compiler that works takes */
    Limits allowance;
} Language;

/* By the extension. NULL if it is not a source's name. */
const Language *language_of(const char *path);

/* The compiler's command, as the environment has it or else the usual one. */
const char *language_compiler(const Language *language);

#endif
