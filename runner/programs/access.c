#include "runner/programs/access.h"

#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runner/base/files.h"
#include "runner/programs/language.h"

enum { MOST_OWN_FILES = 1000, DEEPEST_PACKAGE = 8 };

const char *absolute_path(const char *path, Memory *memory)
{
    char current[PATH_MAX];
    if (path[0] == '/' || !getcwd(current, sizeof current))
        return path;
    return copy_printf(memory, "%s/%s", current, path);
}

/* With its last slash; empty for the current folder. */
static const char *folder_of(const char *path, Memory *memory)
{
    return copy_span(memory, (Span){path, (size_t)(base_name(path) - path)});
}

/* The paths that `pattern` matches after `start`, which is taken as it is. */
static Strings match_after(const char *start, const char *pattern, Memory *memory)
{
    Buffer whole = {0};
    for (; *start; start++)
        buffer_printf(&whole, "%s%c", strchr("*?[\\", *start) ? "\\" : "", *start);
    buffer_add_text(&whole, pattern);
    Strings paths = {0};
    glob_t found = {0};
    check_alloc(glob(buffer_span(&whole).start, 0, NULL, &found) != GLOB_NOSPACE);
    for (size_t i = 0; i < found.gl_pathc; i++)
        APPEND(memory, paths, copy_text(memory, found.gl_pathv[i]));
    globfree(&found);
    buffer_free(&whole);
    return paths;
}

/* Adds the real path, unless that is there already. */
static void add_once(Strings *paths, const char *path, Memory *memory)
{
    char real[PATH_MAX];
    if (!realpath(path, real))
        return;
    for (size_t i = 0; i < paths->count; i++)
        if (strcmp(paths->at[i], real) == 0)
            return;
    APPEND(memory, *paths, copy_text(memory, real));
}

/* ---- The system's files ---- */

/* Never a whole prefix: data may lie in /usr/src, and a prefix may be the user's home. */
void allow_prefix(Program *program, const char *prefix, Memory *memory)
{
    static const char *const parts[] = {"/bin",        "/sbin",        "/lib",  "/lib[36x][2-4]*",
                                        "/libexec",    "/include",     "/conf", "/release",
                                        "/pyvenv.cfg", "/*-linux-gnu*"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const Strings paths = match_after(prefix, parts[i], memory);
        for (size_t k = 0; k < paths.count; k++)
            add_once(&program->readable, paths.at[k], memory);
    }
}

/* A virtual environment's interpreter is a link, and needs both its own prefix and the link's. */
void allow_tool(Program *program, const char *path, Memory *memory)
{
    char real[PATH_MAX];
    const char *const places[] = {absolute_path(path, memory), realpath(path, real)};
    add_once(&program->readable, path, memory);
    for (size_t i = 0; i < COUNT_OF(places) && places[i]; i++) {
        const char *const folder = folder_of(places[i], memory);
        const size_t length = strlen(folder) - strlen("/bin/");
        if (strlen(folder) >= strlen("/bin/") && strcmp(folder + length, "/bin/") == 0)
            allow_prefix(program, copy_span(memory, (Span){folder, length}), memory);
    }
}

void allow_system(Program *program, Memory *memory)
{
    static const char *const prefixes[] = {"", "/usr", "/usr/local"};
    static const char *const folders[] = {"/etc",       "/proc",      "/sys",
                                          "/usr/share", "/nix/store", "/gnu/store"};
    program->confinement = CONFINED_AS_SOURCE;
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        allow_prefix(program, prefixes[i], memory);
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        add_once(&program->readable, folders[i], memory);

    /* A compiler finds its assembler by the user's PATH, and on a cluster it and its programs may
     * find their libraries by LD_LIBRARY_PATH. */
    const char *const path = program->is_compiler ? getenv("PATH") : NULL;
    const char *const libraries = getenv("LD_LIBRARY_PATH");
    APPEND(memory, program->environment, "LANG=C.UTF-8");
    APPEND(memory, program->environment,
           copy_printf(memory, "PATH=%s", path ? path : "/usr/local/bin:/usr/bin:/bin"));
    if (libraries)
        APPEND(memory, program->environment, copy_printf(memory, "LD_LIBRARY_PATH=%s", libraries));
}

/* ---- Its own files ---- */

typedef struct Owner {
    Strings files;
    const char *folder; /* the source's */
    Programs rivals;
    Memory *memory;
} Owner;

static bool is_rival(const Owner *owner, const char *path)
{
    struct stat one;
    struct stat other;
    for (size_t i = 0; i < owner->rivals.count && stat(path, &one) == 0; i++)
        if (owner->rivals.at[i].source && stat(owner->rivals.at[i].source, &other) == 0 &&
            one.st_dev == other.st_dev && one.st_ino == other.st_ino)
            return true;
    return false;
}

static bool is_header(const char *path)
{
    static const char *const endings[] = {".h",   ".hh",  ".hpp", ".hxx", ".inc",
                                          ".inl", ".ipp", ".tcc", ".def"};
    const char *const ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < COUNT_OF(endings); i++)
        if (strcmp(ending, endings[i]) == 0)
            return true;
    return false;
}

/* Only code, or `#include` would read an answer file. The name counts after any links. */
static void take_include(Owner *owner, const char *includer, Span line)
{
    char real[PATH_MAX];
    Span before;
    Span name;
    if (!span_cut(&line, '"', &before) || !span_cut(&line, '"', &name))
        return;
    const char *const folder =
        span_starts_with(name, "/") ? "" : folder_of(includer, owner->memory);
    const char *const path =
        copy_printf(owner->memory, "%s%.*s", folder, (int)name.length, name.start);
    if (realpath(path, real) && !is_folder(real) &&
        (is_header(real) || (language_of(real) && !is_rival(owner, real))))
        add_once(&owner->files, real, owner->memory);
}

/* Takes the next run of the characters that a name may have. */
static Span next_name(const char **at)
{
    static const char others[] = " \t\r\n.,;:()[]=\"'#/\\*";
    *at += strspn(*at, others);
    const Span name = {*at, strcspn(*at, others)};
    *at += name.length;
    return name;
}

/* Any name in such a line may be a module beside the source, or a package of them. */
static void take_import(Owner *owner, const char *line)
{
    for (Span word; (word = next_name(&line)).length > 0;) {
        const char *const stem =
            copy_printf(owner->memory, "%s%.*s", owner->folder, (int)word.length, word.start);
        add_once(&owner->files, copy_printf(owner->memory, "%s.py", stem), owner->memory);
        const char *pattern = "/*.py";
        for (int depth = 0; depth < DEEPEST_PACKAGE && is_folder(stem); depth++) {
            const Strings modules = match_after(stem, pattern, owner->memory);
            for (size_t i = 0; i < modules.count && owner->files.count < MOST_OWN_FILES; i++)
                add_once(&owner->files, modules.at[i], owner->memory);
            pattern = copy_printf(owner->memory, "/*%s", pattern);
        }
    }
}

static void take_named_files(Owner *owner, const char *path, LanguageKind kind)
{
    FILE *const file = fopen(path, "r");
    char *line = NULL;
    for (size_t room = 0;
         file && owner->files.count < MOST_OWN_FILES && getline(&line, &room, file) > 0;) {
        if (kind == LANGUAGE_PYTHON && strstr(line, "import"))
            take_import(owner, line);
        else if (kind == LANGUAGE_NATIVE && strstr(line, "include"))
            take_include(owner, path, span_of(line));
    }
    free(line);
    if (file)
        fclose(file);
}

Strings find_own_files(const char *source, Programs rivals, Memory *memory)
{
    Owner owner = {.rivals = rivals, .memory = memory};
    add_once(&owner.files, source, memory);
    owner.folder = owner.files.count > 0 ? folder_of(owner.files.at[0], memory) : "";
    for (size_t i = 0; i < owner.files.count; i++)
        take_named_files(&owner, i == 0 ? source : owner.files.at[i], language_of(source)->kind);
    return owner.files;
}
