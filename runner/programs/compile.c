/* Compiles sources. A compiler is run as a program under test is: by a worker, and under limits. */
#include "runner/programs/programs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "runner/base/console.h"
#include "runner/process/pool.h"
#include "runner/process/quota.h"
#include "runner/process/reply.h"
#include "runner/process/scratch.h"
#include "runner/programs/build.h"

enum { COMPILER_SECONDS = 60, COMPILER_MIB = 2048, USUAL_COMPILER_MIB = 256 };

typedef struct Compilation {
    LIST_OF(Build) builds;
    size_t ended;
    Memory *memory;
} Compilation;

static Execution run_once(const Program *compiler)
{
    return program_run(compiler, span_of(""),
                       (Limits){.seconds = COMPILER_SECONDS, .bytes = (size_t)COMPILER_MIB << 20});
}

static bool was_refused(const Execution *execution)
{
    return execution->ending == ENDING_EXITED && execution->wait_status != 0;
}

static void free_execution(Execution *execution)
{
    buffer_free(&execution->output);
    buffer_free(&execution->errors);
}

/* If no standard fits, the errors to show are those of the usual one. But a compiler that refuses
 * even an empty program says nothing of the source, and then those errors are shown. */
static Execution try_compilers(const Build *build, bool *works)
{
    Execution usual = run_once(build->compilers.at);
    *works = true;
    for (size_t i = 1; i <= build->compilers.count && was_refused(&usual); i++) {
        const bool is_trial = i == build->compilers.count;
        Execution other = run_once(is_trial ? &build->trial : &build->compilers.at[i]);
        *works = !is_trial || !was_refused(&other);
        const bool takes_over = is_trial ? !*works : !was_refused(&other);
        free_execution(takes_over ? &usual : &other);
        usual = takes_over ? other : usual;
    }
    return usual;
}

static void run_compiler(void *context, uint64_t task, Buffer *reply)
{
    const Build *const build = &((const Compilation *)context)->builds.at[task];
    bool works;
    setenv("TMPDIR", build->program->build_folder,
           true); /* one that is killed leaves files there */
    Execution execution = try_compilers(build, &works);
    reply_add(reply, &works, sizeof works);
    reply_add(reply, &execution, sizeof execution);
    reply_add(reply, execution.output.bytes, execution.output.length);
    reply_add(reply, execution.errors.bytes, execution.errors.length);
    free_execution(&execution);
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
    if (build->compilers.at->confinement != UNCONFINED &&
        strstr(buffer_span(&text).start, strerror(EACCES)))
        buffer_add_text(&text,
                        "A source may include only its own code; --unconfined allows any file.\n");
    return copy_and_free(memory, &text);
}

/* NULL if it compiled. */
static const char *find_errors(const Build *build, const Execution *execution, Span errors,
                               Memory *memory)
{
    if (execution->ending == ENDING_NO_RESOURCES || execution->ending == ENDING_EXEC_FAILED)
        exit_with_message("cannot run %s: %s", build->compilers.at->path,
                          strerror(execution->start_error));
    if (execution->ending == ENDING_SYSTEM_MEMORY)
        exit_with_message("the system ran out of memory while compiling %s; try fewer --jobs",
                          build->program->source);
    if (execution->ending != ENDING_EXITED)
        return copy_printf(memory, "the compiler needs more than %d s or %d MiB", COMPILER_SECONDS,
                           COMPILER_MIB);
    if (execution->wait_status != 0)
        return errors.length > 0 ? quote_compiler(build, copy_span(memory, errors), memory)
                                 : "the compiler failed, and said nothing";
    return build->language->kind == LANGUAGE_JAVA && !build->main_class
               ? "no class has a method main"
               : NULL;
}

static _Noreturn void exit_broken_compiler(const Build *build, Span errors)
{
    const Program *const compiler = build->compilers.at;
    errors = span_trim(errors);
    exit_with_message(
        "%s cannot compile even an empty program%s; name another in $%s. It says: %.*s",
        compiler->path,
        compiler->confinement == UNCONFINED
            ? ""
            : " while it is confined, which --unconfined would lift",
        build->language->variable, (int)errors.length, errors.start);
}

static bool on_compiled(void *context, uint64_t task, Span reply)
{
    Compilation *const compilation = context;
    Memory *const memory = compilation->memory;
    Build *const build = &compilation->builds.at[task];
    Program *const program = build->program;
    Execution execution;
    bool works;
    reply_take_into(&reply, &works);
    reply_take_into(&reply, &execution);
    const Span printed = span_trim(reply_take(&reply));
    const Span errors = reply_take(&reply);
    if (!works)
        exit_broken_compiler(build, errors);
    program->compile_errors = find_errors(build, &execution, errors, memory);
    if (!program->compile_errors)
        build_finish(build, printed, memory);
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
    catch_interrupts();
    for (size_t i = 0; i < programs.count; i++) {
        if (!programs.at[i].source)
            continue;
        const Build build = build_prepare(
            &programs.at[i], copy_printf(memory, "%s/build-%zu", scratch_folder(), i), memory);
        if (!build.program->compile_errors)
            APPEND(memory, compilation.builds, build);
    }
    if (compilation.builds.count == 0)
        return;
    pool_run(&(Tasks){&compilation, compilation.builds.count, run_compiler, no_limits, on_compiled,
                      on_worker_lost, show_progress},
             jobs ? jobs : default_jobs((size_t)USUAL_COMPILER_MIB << 20));
    progress_clear();
    if (compilation.ended < compilation.builds.count && !interrupted())
        exit_with_message("the worker that watched a compiler was killed");
}
