/* Reads the values of --program, and gives each program a name of its own. */
#include "runner/programs/programs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "catalog/catalog.h"
#include "runner/base/console.h"
#include "runner/base/files.h"
#include "runner/process/confine.h"
#include "runner/programs/access.h"
#include "runner/programs/command.h"
#include "runner/programs/language.h"
#include "runner/record/record.h"

typedef struct Finder {
    Programs programs;
    Names chosen; /* the names that the user gave, which never give way */
    Strings passed_over;
    const char *folder; /* the last that was given, if any */
    Memory *memory;
} Finder;

static bool is_source(const char *path)
{
    return language_of(path) && is_file(path);
}

/* Such as dfs, or dfs:no-memo. */
static bool is_solver_name(const char *name)
{
    const Span start = {name, strcspn(name, ":")};
    for (SolverKind kind = 0; kind < SOLVER_KINDS; kind++)
        if (span_is(start, solver_name(kind)))
            return true;
    return false;
}

static void add_program(Finder *finder, Program program, const char *chosen_name)
{
    if (chosen_name && is_solver_name(chosen_name))
        exit_with_message("%s is the name of one of our solvers; give the program another",
                          chosen_name);
    if (chosen_name && !intern_is_new(&finder->chosen, finder->memory, span_of(chosen_name)))
        exit_with_message("two programs are named %s; give one of them another name", chosen_name);
    program.name = chosen_name ? chosen_name : program.name;
    program.is_named = chosen_name != NULL;
    APPEND(finder->memory, finder->programs, program);
}

static Program source_program(const char *path, const char *name, const char *author)
{
    return (Program){.name = name, .given = path, .source = path, .author = author};
}

/* Not by the locale, so that every machine has the same order. */
static int compare_names(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* Both `folder` and `prefix`, which starts its programs' names, end in a slash or are empty. */
static void add_folder(Finder *finder, const char *folder, const char *prefix, const char *author)
{
    Memory *const memory = finder->memory;
    const Strings names = folder_names(folder, memory);
    if (!names.at)
        exit_with_message("cannot read the folder %s: %s", folder, strerror(errno));
    qsort((void *)names.at, names.count, sizeof *names.at, compare_names);
    for (size_t i = 0; i < names.count; i++) {
        const char *const path = copy_printf(memory, "%s%s", folder, names.at[i]);
        const char *const name = copy_printf(memory, "%s%s", prefix, names.at[i]);
        struct stat status;
        if (*base_name(path) == '.')
            continue;
        if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
            add_folder(finder, copy_printf(memory, "%s/", path), copy_printf(memory, "%s/", name),
                       author ? author : path);
        else if (is_source(path))
            add_program(finder, source_program(path, name, author ? author : path), NULL);
        else
            APPEND(memory, finder->passed_over, path);
    }
}

/* `python3 mine.py` is named after its script, and `./mine data.txt` after itself. */
static const char *name_command(char *const *words)
{
    for (char *const *word = words + 1; *word; word++)
        if (is_source(*word) || (is_file(*word) && !strchr(words[0], '/')))
            return base_name(*word);
    return base_name(words[0]);
}

static Program command_program(const char *command, Memory *memory)
{
    const char **words = NEW(memory, const char *, 2);
    if (is_file(command))
        words[0] = copy_printf(memory, "%s%s", strchr(command, '/') ? "" : "./", command);
    else
        words = split_words(command, memory).at;
    if (!words[1] && language_of(command) && !program_path(words[0], memory))
        exit_with_message("there is no source file %s", command);
    char *const *const arguments = (char *const *)words;
    return (Program){program_path_or_exit(words[0], memory), arguments,
                     .name = name_command(arguments), .given = command};
}

/* An equals sign may also be part of a path, or of a command's flag. */
static bool starts_with_name(const char *value)
{
    const char *const equals = strchr(value, '=');
    if (!equals || equals == value || access(value, F_OK) == 0)
        return false;
    return value + strcspn(value, "/ \t'\"") > equals ||
           (access(equals + 1, F_OK) == 0 && !strstr(value, " -"));
}

static void add_given(Finder *finder, const char *value)
{
    Memory *const memory = finder->memory;
    const size_t length = starts_with_name(value) ? strcspn(value, "=") : 0;
    const char *const name = length > 0 ? copy_span(memory, (Span){value, length}) : NULL;
    const char *const what = name ? value + length + 1 : value;
    const size_t before = finder->programs.count;
    finder->folder = is_folder(what) ? what : finder->folder;
    if (is_folder(what))
        add_folder(finder, copy_printf(memory, "%s%s", what, *base_name(what) ? "/" : ""),
                   name ? copy_printf(memory, "%s/", name) : "", NULL);
    else if (is_source(what))
        add_program(finder, source_program(what, base_name(what), NULL), name);
    else
        add_program(finder, command_program(what, memory), name);
    if (finder->programs.count == before)
        exit_with_message("the folder %s has no C, C++, Python or Java source", what);
}

static bool name_clashes(const Programs *programs, size_t index)
{
    const char *const name = programs->at[index].name;
    for (size_t i = 0; i < programs->count; i++)
        if (i != index && strcmp(programs->at[i].name, name) == 0)
            return true;
    return is_solver_name(name);
}

/* A file's name that clashes gives way to the whole path or command, and that gets a number if it
 * still does. */
static void settle_names(Finder *finder)
{
    Memory *const memory = finder->memory;
    const Programs *const programs = &finder->programs;
    bool *const clashes = NEW(memory, bool, programs->count);
    for (size_t i = 0; i < programs->count; i++)
        clashes[i] = !programs->at[i].is_named && name_clashes(programs, i);
    for (size_t i = 0; i < programs->count; i++)
        if (!programs->at[i].is_named && !clashes[i])
            intern(&finder->chosen, memory, span_of(programs->at[i].name));
    for (size_t i = 0; i < programs->count; i++) {
        if (!clashes[i])
            continue;
        Program *const program = &programs->at[i];
        const char *const whole =
            copy_printf(memory, "%s%s", is_solver_name(program->given) ? "./" : "", program->given);
        program->name = whole;
        for (size_t copy = 2; !intern_is_new(&finder->chosen, memory, span_of(program->name));)
            program->name = copy_printf(memory, "%s (%zu)", whole, copy++);
    }
}

static bool is_file_name(const char *name)
{
    return name[strspn(name, ".")] != '\0' && !strpbrk(name, "/,");
}

/* `names` is NAME, for NAME.in and NAME.out, or INPUT,OUTPUT, or NULL. */
static ProgramFiles program_files(const char *names, Memory *memory)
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

/* A folder holds other people's programs, which may do anything. */
static void check_confinement(const Finder *finder)
{
    if (finder->programs.count == 0 || confinement_is_available())
        return;
    if (finder->folder)
        exit_with_message(
            "this system cannot confine programs, which takes Linux with Landlock, so "
            "those in %s could read and change all your files; if you trust them, add --unconfined",
            finder->folder);
    print_note("this system cannot confine programs: each run has a folder of its own, but can "
               "reach files outside it");
}

static bool in_same_folder(const char *path, const char *other)
{
    const size_t length = (size_t)(base_name(path) - path);
    return base_name(other) == other + length && strncmp(path, other, length) == 0;
}

/* A shell turns `bin/` and a star into many words, of which only the first is run. Either the
 * command and its argument are executables side by side, or two arguments are sources in one
 * language, as in `python3 a.py b.py`. */
static void warn_of_more_programs(char *const *command)
{
    for (char *const *word = command + 1; *word; word++) {
        const bool executables = is_file(command[0]) && is_file(*word) &&
                                 access(*word, X_OK) == 0 && in_same_folder(command[0], *word);
        const bool sources =
            is_source(word[-1]) && is_source(*word) && language_of(word[-1]) == language_of(*word);
        if (!executables && !sources)
            continue;
        print_note("warning: %s looks like another program, but is only an argument of %s; to "
                   "judge several, give each a --program",
                   *word, command[0]);
        return;
    }
}

const char *const helper_roles[] = {"generator", "reference", "checker", "validator"};

Helpers helpers_find(ProgramsWanted wanted, Memory *memory)
{
    Helpers helpers = {.all = {NEW(memory, Program, HELPER_KINDS), 0, HELPER_KINDS}};
    for (HelperKind kind = 0; kind < HELPER_KINDS; kind++) {
        if (!wanted.helpers[kind])
            continue;
        Finder finder = {.memory = memory};
        add_given(&finder, wanted.helpers[kind]);
        if (finder.programs.count > 1)
            exit_with_message("--%s takes one program, and %s holds %zu", helper_roles[kind],
                              finder.folder, finder.programs.count);
        Program *const helper = &helpers.all.at[helpers.all.count++];
        *helper = finder.programs.at[0];
        helper->role = helper_roles[kind];
        if (kind == HELPER_REFERENCE)
            helper->files = program_files(wanted.files, memory);
        helper->confinement = wanted.unconfined ? UNCONFINED : CONFINED_AS_COMMAND;
        if (helper->source) {
            helper->author = helper->role;
            helper->own_files = find_own_files(helper, (Programs){0}, memory);
        }
        helpers.of[kind] = helper;
    }
    return helpers;
}

Programs programs_find(ProgramsWanted wanted, Strings operands, Memory *memory)
{
    Finder finder = {.memory = memory};
    for (size_t i = 0; i < operands.count && wanted.given.count > 0; i++)
        if (is_source(operands.at[i]))
            exit_with_message("%s is a source, and not cases; write --program before each source, "
                              "or before their folder",
                              operands.at[i]);
    if (wanted.command)
        warn_of_more_programs(wanted.command);
    for (size_t i = 0; i < wanted.given.count; i++)
        add_given(&finder, wanted.given.at[i]);
    if (wanted.command)
        add_program(
            &finder,
            (Program){program_path_or_exit(*wanted.command, memory), .arguments = wanted.command},
            PROGRAM_SOLVER);
    settle_names(&finder);
    if (!wanted.unconfined)
        check_confinement(&finder);
    /* The reference is another author's too, so no source may include or import it. */
    Programs everyone = helpers_find(wanted, memory).all;
    for (size_t i = 0; i < finder.programs.count; i++)
        APPEND(memory, everyone, finder.programs.at[i]);
    for (size_t i = 0; i < finder.programs.count; i++) {
        Program *const program = &finder.programs.at[i];
        program->files = program_files(wanted.files, memory);
        program->confinement = wanted.unconfined ? UNCONFINED : CONFINED_AS_COMMAND;
        if (program->source)
            program->own_files = find_own_files(program, everyone, memory);
    }
    const Strings others = finder.passed_over;
    if (others.count > 0)
        print_note(
            "%s is passed over, as it is not a C, C++, Python or Java source%s", others.at[0],
            others.count > 1 ? copy_printf(memory, "; so are %zu more", others.count - 1) : "");
    return finder.programs;
}
