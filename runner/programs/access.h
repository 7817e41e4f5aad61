/* What a confined source may read, and so what counts as part of it: the system's programs and
 * libraries, its compiler's, and its own files. */
#ifndef RUNNER_PROGRAMS_ACCESS_H
#define RUNNER_PROGRAMS_ACCESS_H

#include "runner/process/program.h"

/* The source, then the code that it includes or imports by name, and so on. But not one of `all`
 * the programs under test that has another author. */
Strings find_own_files(const Program *program, Programs all, Memory *memory);

/* Makes the program a confined source, which has the system's files and a bare environment. */
void allow_system(Program *program, Memory *memory);

/* Adds the programs and libraries that are installed under a prefix such as /opt/gcc. */
void allow_prefix(Program *program, const char *prefix, Memory *memory);

/* The same for a prefix of Python's, where the user may have installed modules. */
void allow_modules(Program *program, const char *prefix, Memory *memory);

/* Adds an executable, with the prefix that it is installed under. */
void allow_tool(Program *program, const char *path, Memory *memory);

const char *absolute_path(const char *path, Memory *memory);

#endif
