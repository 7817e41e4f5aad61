/* Finds the program that the user named. execution.c runs it. */
#include "runner/process/program.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runner/base/console.h"
#include "runner/record/record.h"

static bool is_program(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

const char *program_path(const char *name, Memory *memory)
{
    if (strchr(name, '/') && is_program(name))
        return name;
    const char *const folders = getenv("PATH") ? getenv("PATH") : "/usr/bin:/bin";
    Span rest = span_of(copy_printf(memory, "%s:", folders));
    for (Span folder; !strchr(name, '/') && span_cut(&rest, ':', &folder);) {
        const char *const path =
            copy_printf(memory, "%s/%s", folder.length ? copy_span(memory, folder) : ".", name);
        if (is_program(path))
            return path;
    }
    return NULL;
}

static const char *find_path(const char *name, Memory *memory)
{
    const char *const path = program_path(name, memory);
    if (path)
        return path;
    if (is_program(name))
        exit_with_message("cannot run %s: it is not in PATH; write ./%s", name, name);
    if (access(name, F_OK) == 0)
        exit_with_message("cannot run %s: it is not executable; compile it, or name its "
                          "interpreter first, or give a source to --program",
                          name);
    exit_with_message("cannot run %s: there is no such program%s", name,
                      strchr(name, ' ') ? "; no shell is used, so leave out the quotes" : "");
}

static bool is_file_name(const char *name)
{
    return name[strspn(name, ".")] != '\0' && !strpbrk(name, "/,");
}

ProgramFiles program_files(const char *names, Memory *memory)
{
    if (!names)
        return (ProgramFiles){0};
    Span second = span_of(names);
    Span first;
    const ProgramFiles files =
        span_cut(&second, ',', &first)
            ? (ProgramFiles){copy_span(memory, first), copy_span(memory, second)}
            : (ProgramFiles){copy_printf(memory, "%s.in", names),
                             copy_printf(memory, "%s.out", names)};
    if (!*names || !is_file_name(files.input) || !is_file_name(files.output) ||
        strcmp(files.input, files.output) == 0)
        exit_with_message("--files takes NAME, for NAME.in and NAME.out, or two different names "
                          "as in input.txt,output.txt; none may have a folder");
    return files;
}

Program program_find(char *const *arguments, const char *files, Memory *memory)
{
    return (Program){find_path(arguments[0], memory), arguments, program_files(files, memory),
                     .name = PROGRAM_SOLVER};
}
