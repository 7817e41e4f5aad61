/* What a confined source may read, and so what counts as part of it: the system's programs and
 * libraries, its compiler's, and its own files. */
#ifndef RUNNER_PROGRAMS_ACCESS_H
#define RUNNER_PROGRAMS_ACCESS_H

#include "runner/process/program.h"

/* The source, then the code that it includes or imports by name, and so on. But not one of `all`
 * the programs under test that has another author. */
Strings find_own_files(const Program *program, Programs all, Memory *memory);

/* Makes the program a confined source: it may read `own_files` and the system's files, and has a
 * bare environment. */
void allow_source(Program *program, Strings own_files, Memory *memory);

/* Adds Python's modules. `prefixes` are two lines: the standard prefix, and the user's. */
void allow_python(Program *program, Span prefixes, Memory *memory);

/* Adds an executable, with the prefix that it is installed under. */
void allow_tool(Program *program, const char *path, Memory *memory);

const char *absolute_path(const char *path, Memory *memory);

#endif
