/* Compiles sources. A compiler is run as a program under test is: by a worker, and under limits. */
#include "runner/programs/programs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runner/base/console.h"
#include "runner/base/escape.h"
#include "runner/base/files.h"
#include "runner/base/output.h"
#include "runner/process/pool.h"
#include "runner/process/quota.h"
#include "runner/process/scratch.h"
#include "runner/programs/access.h"
#include "runner/programs/command.h"
#include "runner/programs/language.h"
#include "runner/programs/outline.h"

enum { COMPILER_SECONDS = 60, COMPILER_MIB = 2048, USUAL_COMPILER_MIB = 256, MOST_SOURCE_MIB = 64 };

/* One source, on its way to a command that runs it. */
typedef struct Build {
    Program *program;
    const Language *language;
    Program compiler;             /* with the arguments of its next try */
    Strings words;                /* the user's own command, with which every try starts */
    const char *const *standards; /* that are still to be tried; NULL after the last try */
    const char *source, *main_class, *printed; /* as in language.h */
} Build;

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
    if (program->confinement != CONFINED_AS_SOURCE || language->kind == LANGUAGE_PYTHON)
        return;
    allow_source(&build->compiler, program->own_files, memory);
    take_user_paths(&build->compiler, build->words, memory);
}

/* Sets up the next try: in another standard, or last of all on an empty program, which tells
 * whether the compiler works at all. */
static void build_try_again(Build *build, Memory *memory)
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
    if (input_read_all(build->source, MOST_SOURCE_MIB, false, &text, &error)) {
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

/* Makes `folder`, and sets up the first try. A source that cannot be read gets `compile_errors`. */
static Build build_prepare(Program *program, const char *folder, Memory *memory)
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
    if (program->confinement != UNCONFINED && !program->role)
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

/* Once it has compiled: gives the program its command. `printed` is the compiler's output. */
static void build_finish(Build *build, Span printed, Memory *memory)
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

/* ---- Running the compilers ---- */

typedef LIST_OF(Build) Builds;

/* Each round tries every source once. */
typedef struct Compilation {
    Builds round, next_round;
    size_t answered; /* in this round */
    Memory *memory;
} Compilation;

static void run_compiler(void *context, uint64_t task, Buffer *reply)
{
    const Program *const compiler = &((const Compilation *)context)->round.at[task].compiler;
    setenv("TMPDIR", compiler->build_folder, true); /* one that is killed leaves files there */
    program_run(compiler, span_of(""),
                (Limits){.seconds = COMPILER_SECONDS, .bytes = (size_t)COMPILER_MIB << 20}, reply);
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
    if (build->compiler.confinement != UNCONFINED &&
        strstr(buffer_span(&text).start, strerror(EACCES)))
        buffer_add_text(&text,
                        "A source may include only its own code; --unconfined allows any file.\n");
    return copy_and_free(memory, &text);
}

/* NULL if it compiled. */
static const char *find_errors(const Build *build, const Execution *execution, Memory *memory)
{
    if (execution->ending == ENDING_SYSTEM_MEMORY)
        exit_with_message("the system ran out of memory while compiling %s; try fewer --jobs",
                          build->program->source);
    if (execution->ending != ENDING_EXITED)
        return copy_printf(memory, "the compiler needs more than %d s or %d MiB", COMPILER_SECONDS,
                           COMPILER_MIB);
    if (execution->wait_status != 0)
        return execution->errors.length > 0
                   ? quote_compiler(build, copy_span(memory, execution->errors), memory)
                   : "the compiler failed, and said nothing";
    return build->language->kind == LANGUAGE_JAVA && !build->main_class
               ? "no class has a method main"
               : NULL;
}

static _Noreturn void exit_broken_compiler(const Build *build, Span errors)
{
    const Program *const compiler = &build->compiler;
    errors = span_trim(errors);
    exit_with_message(
        "%s cannot compile even an empty program%s; name another in $%s. It says: %.*s",
        compiler->path,
        compiler->confinement == UNCONFINED
            ? ""
            : " while it is confined, which --unconfined would lift",
        build->language->variable, (int)errors.length, errors.start);
}

/* If no standard fits, the errors to show are those of the first try. But a compiler that refuses
 * even an empty program says nothing of the source. */
static bool on_compiled(void *context, uint64_t task, Span reply)
{
    Compilation *const compilation = context;
    Memory *const memory = compilation->memory;
    Build *const build = &compilation->round.at[task];
    Program *const program = build->program;
    const Execution execution = execution_receive(&build->compiler, reply);
    const bool refused = execution.ending == ENDING_EXITED && execution.wait_status != 0;
    if (refused && !build->standards)
        exit_broken_compiler(build, execution.errors);
    if (build->standards && !(refused && program->compile_errors))
        program->compile_errors = find_errors(build, &execution, memory);
    if (refused) {
        build_try_again(build, memory);
        APPEND(memory, compilation->next_round, *build);
    } else if (!program->compile_errors) {
        build_finish(build, span_trim(execution.output), memory);
    }
    compilation->answered++;
    return true;
}

static void show_progress(void *context)
{
    const Compilation *const compilation = context;
    if (progress_due())
        progress_show("compiled %zu of %zu sources", compilation->answered,
                      compilation->round.count);
}

void programs_compile(Programs programs, size_t jobs, Memory *memory)
{
    Compilation compilation = {.memory = memory};
    catch_interrupts();
    for (size_t i = 0; i < programs.count; i++) {
        if (!programs.at[i].source)
            continue;
        const char *const kind = programs.at[i].role ? programs.at[i].role : "build";
        const Build build = build_prepare(
            &programs.at[i], copy_printf(memory, "%s/%s-%zu", scratch_folder(), kind, i), memory);
        if (!build.program->compile_errors)
            APPEND(memory, compilation.round, build);
    }
    while (compilation.round.count > 0 && !interrupted()) {
        pool_run(&(Tasks){&compilation, compilation.round.count, run_compiler,
                          .on_reply = on_compiled, .on_wait = show_progress},
                 jobs ? jobs : default_jobs((size_t)USUAL_COMPILER_MIB << 20));
        progress_clear();
        if (compilation.answered < compilation.round.count && !interrupted())
            exit_with_message("the worker that watched a compiler was killed");
        compilation = (Compilation){compilation.next_round, .memory = memory};
    }
}

void helpers_compile(Helpers helpers, size_t jobs, Memory *memory)
{
    programs_compile(helpers.all, jobs, memory);
    for (size_t i = 0; i < helpers.all.count && !interrupted(); i++) {
        const Program *const helper = &helpers.all.at[i];
        if (helper->compile_errors)
            exit_with_message("the %s %s does not compile: %s", helper->role, helper->name,
                              helper->compile_errors);
    }
}
