/* Compiles sources. A compiler is run as a program under test is: by a worker, and under limits. */
#include "runner/programs/programs.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "runner/base/console.h"
#include "runner/base/files.h"
#include "runner/base/output.h"
#include "runner/judge/pool.h"
#include "runner/judge/reply.h"
#include "runner/programs/build_folder.h"
#include "runner/programs/java.h"
#include "runner/programs/language.h"
#include "runner/programs/words.h"

enum { COMPILER_SECONDS = 60, COMPILER_MIB = 2048, MOST_SOURCE_MIB = 64 };

typedef struct Build {
    Program *program;
    const Language *language;
    Programs compilers; /* the usual command, and then one for each other standard */
    const char *source, *folder, *main_class, *printed; /* as in language.h */
} Build;

typedef struct Compilation {
    LIST_OF(Build) builds;
    size_t ended;
    Memory *memory;
} Compilation;

static const char *fill_in(const Build *build, const char *word, Memory *memory)
{
    if (strcmp(word, "BINARY") == 0)
        return copy_printf(memory, "%s/a.out", build->folder);
    return strcmp(word, "SOURCE") == 0    ? build->source
           : strcmp(word, "FOLDER") == 0  ? build->folder
           : strcmp(word, "CLASS") == 0   ? build->main_class
           : strcmp(word, "PRINTED") == 0 ? build->printed
                                          : word;
}

static char *const *make_command(const Build *build, const char *pattern, Memory *memory)
{
    const Strings words = split_words(pattern, memory);
    for (size_t i = 0; i < words.count; i++)
        words.at[i] = fill_in(build, words.at[i], memory);
    return (char *const *)words.at;
}

static Program find_compiler(const Build *build, const char *compiler, Span flag, Memory *memory)
{
    const Language *const language = build->language;
    const char *const command = copy_printf(memory, "%s %s %s", compiler, copy_span(memory, flag),
                                            language->compiler_arguments);
    char *const *const arguments = make_command(build, command, memory);
    if (!program_path(arguments[0], memory))
        exit_with_message("%s is %s, which needs %s, and there is no such program; install %s, or "
                          "name another compiler in $%s",
                          build->program->source, language->name, arguments[0], language->package,
                          language->variable);
    return program_find(arguments, NULL, memory);
}

/* A user who names a standard gets no other. */
static void list_compilers(Build *build, Memory *memory)
{
    const Language *const language = build->language;
    const char *const chosen = getenv(language->variable);
    const char *const compiler = chosen && *chosen ? chosen : language->compiler;
    APPEND(memory, build->compilers, find_compiler(build, compiler, span_of(""), memory));
    if (!language->other_standards || strstr(compiler, "-std="))
        return;
    for (Span flags = span_of(language->other_standards); flags.length > 0;) {
        const Span flag = span_next_word(&flags, "");
        APPEND(memory, build->compilers, find_compiler(build, compiler, flag, memory));
    }
}

/* Comments in an older encoding are common, and javac would refuse the file for them. */
static void blank_stray_bytes(Buffer *text)
{
    for (Span rest = buffer_span(text); rest.length > 0;) {
        const size_t at = text->length - rest.length;
        if (span_next_character(&rest) == NOT_UTF8)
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
        const JavaNames names = java_names(buffer_span(&text).start, memory);
        build->main_class = names.main_class;
        build->source = copy_printf(memory, "%s/%.200s.java", build->folder,
                                    names.public_class ? names.public_class : "Main");
        output_write(build->source, buffer_span(&text), EARLIER_GOES);
    } else {
        check_alloc(!error.out_of_memory);
        build->program->compile_errors = copy_text(memory, error.message);
    }
    buffer_free(&text);
}

static Build prepare_build(Program *program, const char *folder, Memory *memory)
{
    Build build = {program, language_of(program->source), .folder = folder};
    /* Or the compiler would take it for a flag, or for a file of flags. */
    build.source =
        copy_printf(memory, "%s%s", strchr("-@", *program->source) ? "./" : "", program->source);
    if (mkdir(folder, S_IRWXU) != 0)
        exit_cannot_write(folder);
    if (build.language->is_java)
        copy_java_source(&build, memory);
    list_compilers(&build, memory);
    return build;
}

/* If no standard fits, the errors to show are those of the usual one. */
static Execution try_compilers(Programs compilers)
{
    const Limits limits = {.seconds = COMPILER_SECONDS, .bytes = (size_t)COMPILER_MIB << 20};
    Execution usual = program_run(compilers.at, span_of(""), limits);
    Ending ending = usual.ending;
    for (size_t i = 1; i < compilers.count && ending == ENDING_EXITED && usual.wait_status != 0;
         i++) {
        Execution other = program_run(&compilers.at[i], span_of(""), limits);
        ending = other.ending;
        if (ending == ENDING_EXITED)
            usual.wait_status = other.wait_status;
        buffer_free(&other.output);
        buffer_free(&other.errors);
    }
    return usual;
}

static void run_compiler(void *context, uint64_t task, Buffer *reply)
{
    const Build *const build = &((const Compilation *)context)->builds.at[task];
    setenv("TMPDIR", build->folder, true); /* a compiler that is killed leaves files there */
    Execution execution = try_compilers(build->compilers);
    reply_add(reply, &execution, sizeof execution);
    reply_add(reply, execution.output.bytes, execution.output.length);
    reply_add(reply, execution.errors.bytes, execution.errors.length);
    buffer_free(&execution.output);
    buffer_free(&execution.errors);
}

/* The compiler's words, with the user's path where they name our copy. */
static const char *quote_compiler(const Build *build, const char *words, Memory *memory)
{
    Buffer text = {0};
    for (const char *found; (found = strstr(words, build->source));) {
        buffer_printf(&text, "%.*s%s", (int)(found - words), words, build->program->source);
        words = found + strlen(build->source);
    }
    buffer_add_text(&text, words);
    return copy_and_free(memory, &text);
}

/* NULL if it compiled. */
static const char *find_errors(const Build *build, const Execution *execution, Span errors,
                               Memory *memory)
{
    if (execution->ending == ENDING_NO_RESOURCES || execution->ending == ENDING_EXEC_FAILED)
        exit_with_message("cannot run %s: %s", build->compilers.at->path,
                          strerror(execution->start_error));
    if (execution->ending != ENDING_EXITED)
        return copy_printf(memory, "the compiler needs more than %d s or %d MiB", COMPILER_SECONDS,
                           COMPILER_MIB);
    if (execution->wait_status != 0)
        return errors.length > 0 ? quote_compiler(build, copy_span(memory, errors), memory)
                                 : "the compiler failed, and said nothing";
    return build->language->is_java && !build->main_class ? "no class has a method main" : NULL;
}

static bool on_compiled(void *context, uint64_t task, Span reply)
{
    Compilation *const compilation = context;
    Memory *const memory = compilation->memory;
    Build *const build = &compilation->builds.at[task];
    Program *const program = build->program;
    Execution execution;
    reply_take_into(&reply, &execution);
    build->printed = copy_span(memory, span_trim(reply_take(&reply)));
    program->compile_errors = find_errors(build, &execution, reply_take(&reply), memory);
    if (!program->compile_errors) {
        program->arguments = make_command(build, build->language->run, memory);
        program->path = program_find(program->arguments, NULL, memory).path;
        program->allowance = build->language->allowance;
    }
    compilation->ended++;
    return true;
}

static bool on_worker_lost(void *context, uint64_t task, WorkerFailure failure)
{
    (void)context, (void)task, (void)failure;
    return false;
}

/* The worker keeps the compiler to its limits, and is not watched itself. */
static Limits no_limits(void *context, uint64_t task)
{
    (void)context, (void)task;
    return (Limits){0};
}

static void show_progress(void *context)
{
    const Compilation *const compilation = context;
    if (progress_due())
        progress_show("compiled %zu of %zu sources", compilation->ended, compilation->builds.count);
}

void programs_compile(Programs programs, size_t jobs, Memory *memory)
{
    Compilation compilation = {.memory = memory};
    const char *folder = NULL;
    for (size_t i = 0; i < programs.count; i++) {
        if (!programs.at[i].source)
            continue;
        folder = folder ? folder : build_folder_make(memory);
        const Build build =
            prepare_build(&programs.at[i], copy_printf(memory, "%s/%zu", folder, i), memory);
        if (!build.program->compile_errors)
            APPEND(memory, compilation.builds, build);
    }
    if (compilation.builds.count == 0)
        return;
    catch_interrupts();
    pool_run(&(Tasks){&compilation, compilation.builds.count, run_compiler, no_limits, on_compiled,
                      on_worker_lost, show_progress},
             jobs ? jobs : core_count());
    progress_clear();
    if (compilation.ended == compilation.builds.count)
        return;
    programs_remove_builds();
    exit_if_interrupted();
    exit_with_message("the worker that watched a compiler was killed");
}
