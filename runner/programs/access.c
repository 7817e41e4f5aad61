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
#define HEADERS ".h .H .hh .hpp .hxx .h++ .inc .inl .ipp .tcc .tpp .txx .ixx .cuh .def"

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
static void allow_prefix(Program *program, const char *prefix, Memory *memory)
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

/* The user may have installed modules there. */
static void allow_modules(Program *program, const char *prefix, Memory *memory)
{
    const Strings folders = match_after(prefix, "/lib*/python*/*-packages", memory);
    allow_prefix(program, prefix, memory);
    for (size_t i = 0; i < folders.count; i++)
        add_once(&program->libraries, folders.at[i], memory);
}

/* Python lists the source's folder to find a module there. */
void allow_python(Program *program, Span prefixes, Memory *memory)
{
    Span standard = prefixes;
    span_cut(&prefixes, '\n', &standard);
    const char *const users = copy_span(memory, prefixes);
    const char *const virtual = copy_printf(memory, "%s..", folder_of(program->path, memory));
    allow_modules(program, copy_span(memory, standard), memory);
    allow_modules(program, users, memory);
    allow_modules(program, virtual, memory);
    APPEND(memory, program->environment, copy_printf(memory, "PYTHONUSERBASE=%s", users));
    program->listable = folder_of(program->own_files.at[0], memory);
}

/* On a cluster, a compiler and its programs often find their libraries so. A folder that holds the
 * current one is left out, as it may hold the answers too. */
static void allow_library_path(Program *program, const char *folders, Memory *memory)
{
    const char *const current = absolute_path("", memory);
    Buffer kept = {0};
    for (Span rest = span_of(copy_printf(memory, "%s:", folders)), each;
         span_cut(&rest, ':', &each);) {
        char real[PATH_MAX];
        if (!realpath(copy_span(memory, each), real) ||
            span_starts_with(span_of(current), copy_printf(memory, "%s/", real)))
            continue;
        add_once(&program->readable, real, memory);
        add_once(&program->libraries, real, memory);
        buffer_printf(&kept, "%s%s", kept.length > 0 ? ":" : "LD_LIBRARY_PATH=", real);
    }
    if (kept.length > 0)
        APPEND(memory, program->environment, copy_and_free(memory, &kept));
}

void allow_source(Program *program, Strings own_files, Memory *memory)
{
    static const char *const prefixes[] = {"", "/usr", "/usr/local"};
    static const char *const folders[] = {"/etc",       "/proc",      "/sys",
                                          "/usr/share", "/nix/store", "/gnu/store"};
    program->confinement = CONFINED_AS_SOURCE;
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        allow_prefix(program, prefixes[i], memory);
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        add_once(&program->readable, folders[i], memory);
    for (size_t i = 0; i < own_files.count; i++)
        APPEND(memory, program->readable, own_files.at[i]);

    /* A compiler finds its assembler by the user's PATH. */
    const char *const path = program->is_compiler ? getenv("PATH") : NULL;
    const char *const libraries = getenv("LD_LIBRARY_PATH");
    APPEND(memory, program->environment, "LANG=C.UTF-8");
    APPEND(memory, program->environment,
           copy_printf(memory, "PATH=%s", path ? path : "/usr/local/bin:/usr/bin:/bin"));
    if (libraries)
        allow_library_path(program, libraries, memory);
}

/* ---- Its own files ---- */

typedef struct Owner {
    Strings files;
    const char *folder; /* the source's */
    const char *author;
    Programs all;
    Memory *memory;
} Owner;

static bool is_a_classmates(const Owner *owner, const char *path)
{
    struct stat one;
    struct stat other;
    const Program *const end = owner->all.at + owner->all.count;
    for (const Program *each = owner->all.at; each < end && stat(path, &one) == 0; each++)
        if (each->author && each->author != owner->author && stat(each->source, &other) == 0 &&
            one.st_dev == other.st_dev && one.st_ino == other.st_ino)
            return true;
    return false;
}

/* Only code, or naming an answer file would open it. The name counts after any links. */
static void take_if_own(Owner *owner, const char *path)
{
    char real[PATH_MAX];
    if (owner->files.count < MOST_OWN_FILES && realpath(path, real) && !is_folder(real) &&
        (has_extension(real, HEADERS) || language_of(real)) && !is_a_classmates(owner, real))
        add_once(&owner->files, real, owner->memory);
}

static void take_include(Owner *owner, const char *includer, Span line)
{
    Span before;
    Span name;
    if (!span_cut(&line, '"', &before) || !span_cut(&line, '"', &name))
        return;
    const char *const folder =
        span_starts_with(name, "/") ? "" : folder_of(includer, owner->memory);
    take_if_own(owner, copy_printf(owner->memory, "%s%.*s", folder, (int)name.length, name.start));
}

/* Any name in such a line may be a module beside the source, or a package of them. */
static void take_import(Owner *owner, const char *line)
{
    static const char others[] = " \t\r\n.,;:()[]=\"'#/\\*";
    for (; *(line += strspn(line, others)); line += strcspn(line, others)) {
        const char *const stem =
            copy_printf(owner->memory, "%s%.*s", owner->folder, (int)strcspn(line, others), line);
        take_if_own(owner, copy_printf(owner->memory, "%s.py", stem));
        const char *pattern = "/*.py";
        for (int depth = 0; depth < DEEPEST_PACKAGE && is_folder(stem); depth++) {
            const Strings modules = match_after(stem, pattern, owner->memory);
            for (size_t i = 0; i < modules.count; i++)
                take_if_own(owner, modules.at[i]);
            pattern = copy_printf(owner->memory, "/*%s", pattern);
        }
    }
}

static void take_named_files(Owner *owner, const char *path, LanguageKind kind)
{
    FILE *const file = fopen(path, "r");
    char *line = NULL;
    bool goes_on = false; /* an import, after a backslash */
    for (size_t room = 0; file && getline(&line, &room, file) > 0;) {
        const bool imports =
            kind == LANGUAGE_PYTHON && (goes_on || strstr(line, "import") || strstr(line, "from "));
        if (imports)
            take_import(owner, line);
        else if (kind == LANGUAGE_NATIVE && strstr(line, "include"))
            take_include(owner, path, span_of(line));
        goes_on = imports && strchr(line, '\\');
    }
    free(line);
    if (file)
        fclose(file);
}

Strings find_own_files(const Program *program, Programs all, Memory *memory)
{
    const char *const source = program->source;
    Owner owner = {.author = program->author, .all = all, .memory = memory};
    add_once(&owner.files, source, memory);
    owner.folder = owner.files.count > 0 ? folder_of(owner.files.at[0], memory) : "";
    for (size_t i = 0; i < owner.files.count; i++)
        take_named_files(&owner, i == 0 ? source : owner.files.at[i], language_of(source)->kind);
    return owner.files;
}
