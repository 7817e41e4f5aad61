/* A command's words and its program, as a shell would find them. Nothing is expanded. */
#ifndef RUNNER_PROGRAMS_COMMAND_H
#define RUNNER_PROGRAMS_COMMAND_H

#include "runner/process/program.h"

/* Splits by spaces, quotes and backslashes. The words are followed by a NULL, which is not counted.
 * An open quote, or a command without a word, ends the program. */
Strings split_words(const char *command, Memory *memory);

/* Looks in PATH. NULL if there is no such program. */
const char *program_path(const char *name, Memory *memory);

/* The same, but exits with a message if there is no such program. */
const char *program_path_or_exit(const char *name, Memory *memory);

#endif
