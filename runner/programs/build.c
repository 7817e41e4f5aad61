#include "runner/programs/build.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runner/base/console.h"
#include "runner/base/escape.h"
#include "runner/base/files.h"
#include "runner/base/output.h"
#include "runner/programs/access.h"
#include "runner/programs/java.h"
#include "runner/programs/words.h"

enum { MOST_SOURCE_MIB = 64 };

static const char *fill_in(const Build *build, const char *word, Memory *memory)
{
    const char *const folder = build->program->build_folder;
    if (strcmp(word, "BINARY") == 0)
        return copy_printf(memory, "%s/a.out", folder);
    return strcmp(word, "SOURCE") == 0    ? build->source
           : strcmp(word, "FOLDER") == 0  ? folder
           : strcmp(word, "CLASS") == 0   ? build->main_class
           : strcmp(word, "PRINTED") == 0 ? build->printed
                                          : word;
}

static void add_words(Strings *command, const Build *build, const char *pattern, Memory *memory)
{
    const Strings words = split_words(pattern, memory);
    for (size_t i = 0; i < words.count; i++)
        APPEND(memory, *command, fill_in(build, words.at[i], memory));
}

static void set_command(Program *program, Strings command, Memory *memory)
{
    APPEND(memory, command, NULL);
    program->arguments = (char *const *)command.at;
    program->path = absolute_path(program_find(program->arguments, NULL, memory).path, memory);
}

static void allow_own_files(Program *program, Strings files, Memory *memory)
{
    for (size_t i = 0; i < files.count; i++)
        APPEND(memory, program->readable, files.at[i]);
}

/* ---- The compiler ---- */

/* How long the flag is that starts the word and takes a path; 0 if there is none. */
static size_t path_flag_length(const char *word)
{
    static const char *const flags[] = {"-I",      "-L",         "-B",      "-isystem",
                                        "-iquote", "-idirafter", "-include"};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (span_starts_with(span_of(word), flags[i]))
            return strlen(flags[i]);
    return 0;
}

/* A path in the user's own command, as in CXX='g++ -I../library', is the user's to allow. It is
 * made absolute, since the compiler works in another folder. */
static void take_user_paths(Program *compiler, Strings words, Memory *memory)
{
    bool follows_flag = false;
    for (size_t i = 0; i < words.count; i++) {
        const char *const word = words.at[i];
        const size_t flag = path_flag_length(word);
        const bool may_be_path = flag > 0 || follows_flag || strpbrk(word, "/.");
        follows_flag = flag > 0 && !word[flag];
        if (!may_be_path || access(word + flag, F_OK) != 0)
            continue;
        const char *const path = absolute_path(word + flag, memory);
        allow_tool(compiler, path, memory);
        words.at[i] = copy_printf(memory, "%.*s%s", (int)flag, word, path);
    }
}

/* All but the arguments that follow the user's own, which `words` gets. */
static Program find_compiler(const Build *build, Strings *words, Memory *memory)
{
    const Language *const language = build->language;
    Program compiler = {.is_compiler = true,
                        .confinement = UNCONFINED,
                        .build_folder = build->program->build_folder};
    *words = split_words(language_compiler(language), memory);
    const char *const path = program_path(words->at[0], memory);
    if (!path)
        exit_with_message("%s is %s, which needs %s, and there is no such program; install %s, or "
                          "name another compiler in $%s",
                          build->program->source, language->name, words->at[0], language->package,
                          language->variable);
    words->at[0] = absolute_path(path, memory);
    /* Python's check is our own code, and reads nothing that the source names. */
    if (build->program->confinement == UNCONFINED || language->kind == LANGUAGE_PYTHON)
        return compiler;
    allow_system(&compiler, memory);
    allow_own_files(&compiler, build->program->own_files, memory);
    take_user_paths(&compiler, *words, memory);
    return compiler;
}

static Program with_arguments(Program compiler, Strings words, const char *standard,
                              const Build *build, Memory *memory)
{
    Strings command = {0};
    for (size_t i = 0; i < words.count; i++)
        APPEND(memory, command, words.at[i]);
    add_words(&command, build,
              copy_printf(memory, "%s %s", standard, build->language->compiler_arguments), memory);
    set_command(&compiler, command, memory);
    return compiler;
}

/* A user who names a standard gets no other. */
static void list_compilers(Build *build, Memory *memory)
{
    const Language *const language = build->language;
    Strings words;
    const Program compiler = find_compiler(build, &words, memory);
    APPEND(memory, build->compilers, with_arguments(compiler, words, "", build, memory));
    const char *const *standard =
        strstr(language_compiler(language), "-std=") ? NULL : language->other_standards;
    for (; standard && *standard; standard++)
        APPEND(memory, build->compilers, with_arguments(compiler, words, *standard, build, memory));

    Build empty = *build;
    empty.source = copy_printf(memory, "%s/empty-program%s", compiler.build_folder,
                               strrchr(build->program->source, '.'));
    output_write(empty.source, span_of(language->empty_program), EARLIER_GOES);
    build->trial = with_arguments(compiler, words, "", &empty, memory);
}

/* ---- The source ---- */

/* Comments in an older encoding are common, and javac would refuse the file for them. */
static void blank_stray_bytes(Buffer *text)
{
    for (Span rest = buffer_span(text); rest.length > 0;) {
        const size_t at = text->length - rest.length;
        if (next_code_point(&rest) == NOT_UTF8)
            text->bytes[at] = '?';
    }
}

/* Compiles a copy that has the name that Java wants. */
static void copy_java_source(Build *build, Memory *memory)
{
    Buffer text = {0};
    Error error;
    if (input_read_all(build->source, MOST_SOURCE_MIB, &text, &error)) {
        blank_stray_bytes(&text);
        const JavaNames names =
            java_names(buffer_span(&text).start, base_name(build->source), memory);
        build->main_class = names.main_class;
        build->source = copy_printf(memory, "%s/%.200s.java", build->program->build_folder,
                                    names.public_class ? names.public_class : "Main");
        output_write(build->source, buffer_span(&text), EARLIER_GOES);
    } else {
        check_alloc(!error.out_of_memory);
        build->program->compile_errors = copy_text(memory, error.message);
    }
    buffer_free(&text);
}

/* C compilers take `void main`, and such a program ends with whatever status a register held. Where
 * there is another `main(` too, this one may be in a comment. */
static bool has_void_main(const char *source)
{
    FILE *const file = fopen(source, "r");
    char *text = NULL;
    size_t room = 0;
    size_t mains = 0;
    size_t void_mains = 0;
    const char *at = file && getdelim(&text, &room, '\0', file) > 0 ? text : "";
    for (const char *found; (found = strstr(at, "main")); at = found + strlen("main")) {
        const char *const after = found + strlen("main");
        const Span before = span_trim((Span){at, (size_t)(found - at)});
        if (after[strspn(after, " \t\r\n")] != '(' || (found > at && isalnum((uint8_t)found[-1])))
            continue;
        mains++;
        void_mains += before.length >= 4 && span_is(span_after(before, before.length - 4), "void");
    }
    free(text);
    if (file)
        fclose(file);
    return mains > 0 && void_mains == mains;
}

Build build_prepare(Program *program, const char *folder, Memory *memory)
{
    Build build = {program, language_of(program->source),
                   .source = absolute_path(program->source, memory)};
    program->build_folder = folder;
    if (mkdir(folder, S_IRWXU) != 0)
        exit_cannot_write(folder);
    if (program->confinement != UNCONFINED)
        allow_system(program, memory);
    if (build.language->kind == LANGUAGE_JAVA)
        copy_java_source(&build, memory);
    program->has_void_main = build.language->kind == LANGUAGE_NATIVE && has_void_main(build.source);
    list_compilers(&build, memory);
    return build;
}

/* Python lists the source's folder to find a module there. */
static void allow_python(Program *program, Span prefixes, Memory *memory)
{
    const char *const source = program->own_files.at[0];
    Span standard = prefixes;
    span_cut(&prefixes, '\n', &standard);
    allow_modules(program, copy_span(memory, standard), memory);
    allow_modules(program, copy_span(memory, prefixes), memory);
    allow_modules(program,
                  copy_printf(memory, "%.*s..", (int)(base_name(program->path) - program->path),
                              program->path),
                  memory); /* a virtual environment */
    APPEND(memory, program->environment,
           copy_printf(memory, "PYTHONUSERBASE=%s", copy_span(memory, prefixes)));
    program->listable = copy_span(memory, (Span){source, (size_t)(base_name(source) - source)});
}

void build_finish(Build *build, Span printed, Memory *memory)
{
    Program *const program = build->program;
    Span first = printed;
    span_cut(&printed, '\n', &first);
    build->printed = copy_span(memory, first);
    Strings command = {0};
    add_words(&command, build, build->language->run, memory);
    set_command(program, command, memory);
    program->allowance = build->language->allowance;
    APPEND(memory, program->readable, program->build_folder);
    allow_own_files(program, program->own_files, memory);
    allow_tool(program, program->path, memory);
    allow_tool(program, build->compilers.at->path, memory);
    if (build->language->kind == LANGUAGE_PYTHON)
        allow_python(program, printed, memory);
}
