#include "runner/programs/build.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runner/base/console.h"
#include "runner/base/escape.h"
#include "runner/base/files.h"
#include "runner/base/output.h"
#include "runner/programs/access.h"
#include "runner/programs/command.h"
#include "runner/programs/outline.h"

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

/* The command is `first`, and then the pattern's words. */
static void set_command(Program *program, const Build *build, Strings first, const char *pattern,
                        Memory *memory)
{
    const Strings rest = split_words(pattern, memory);
    const char **const words = NEW(memory, const char *, first.count + rest.count + 1);
    for (size_t i = 0; i < first.count + rest.count; i++)
        words[i] = i < first.count ? first.at[i] : fill_in(build, rest.at[i - first.count], memory);
    program->arguments = (char *const *)words;
    program->path = absolute_path(program_path_or_exit(words[0], memory), memory);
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

static void find_compiler(Build *build, Memory *memory)
{
    const Language *const language = build->language;
    const Program *const program = build->program;
    build->compiler = (Program){
        .is_compiler = true, .confinement = UNCONFINED, .build_folder = program->build_folder};
    build->words = split_words(language_compiler(language), memory);
    const char *const path = program_path(build->words.at[0], memory);
    if (!path)
        exit_with_message("%s is %s, which needs %s, and there is no such program; install %s, or "
                          "name another compiler in $%s",
                          program->source, language->name, build->words.at[0], language->package,
                          language->variable);
    build->words.at[0] = absolute_path(path, memory);
    /* Python's check is our own code, and reads nothing that the source names. */
    if (program->confinement == UNCONFINED || language->kind == LANGUAGE_PYTHON)
        return;
    allow_source(&build->compiler, program->own_files, memory);
    take_user_paths(&build->compiler, build->words, memory);
}

void build_try_again(Build *build, Memory *memory)
{
    Build next = *build;
    const char *const standard = *build->standards;
    build->standards = standard ? build->standards + 1 : NULL;
    if (!standard) {
        next.source = copy_printf(memory, "%s/empty-program%s", build->program->build_folder,
                                  strrchr(build->program->source, '.'));
        output_write(next.source, span_of(build->language->empty_program), EARLIER_GOES);
    }
    set_command(
        &build->compiler, &next, build->words,
        copy_printf(memory, "%s %s", standard ? standard : "", build->language->compiler_arguments),
        memory);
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

Build build_prepare(Program *program, const char *folder, Memory *memory)
{
    static const char *const none[] = {NULL};
    const Language *const language = language_of(program->source);
    Build build = {program, language, .standards = none,
                   .source = absolute_path(program->source, memory)};
    /* A user who names a standard gets no other. */
    if (language->other_standards && !strstr(language_compiler(language), "-std="))
        build.standards = language->other_standards;
    program->build_folder = folder;
    if (mkdir(folder, S_IRWXU) != 0)
        exit_cannot_write(folder);
    if (program->confinement != UNCONFINED)
        allow_source(program, program->own_files, memory);
    if (language->kind == LANGUAGE_JAVA)
        copy_java_source(&build, memory);
    Memory text = {0};
    if (language->kind == LANGUAGE_NATIVE)
        program->has_void_main =
            has_void_main(read_start(build.source, (size_t)MOST_SOURCE_MIB << 20, &text).start);
    memory_release(&text);
    find_compiler(&build, memory);
    set_command(&build.compiler, &build, build.words, language->compiler_arguments, memory);
    return build;
}

void build_finish(Build *build, Span printed, Memory *memory)
{
    Program *const program = build->program;
    Span first = printed;
    span_cut(&printed, '\n', &first);
    build->printed = copy_span(memory, first);
    set_command(program, build, (Strings){0}, build->language->run, memory);
    program->allowance = build->language->allowance;
    APPEND(memory, program->readable, program->build_folder);
    allow_tool(program, program->path, memory);
    allow_tool(program, build->compiler.path, memory);
    if (build->language->kind == LANGUAGE_PYTHON)
        allow_python(program, printed, memory);
}
