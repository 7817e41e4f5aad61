/* Compiles sources. A compiler is run as a program under test is: by a worker, and under limits. */
#include "runner/programs/programs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "runner/base/console.h"
#include "runner/process/pool.h"
#include "runner/process/quota.h"
#include "runner/process/scratch.h"
#include "runner/programs/build.h"

enum { COMPILER_SECONDS = 60, COMPILER_MIB = 2048, USUAL_COMPILER_MIB = 256 };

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
        const Build build = build_prepare(
            &programs.at[i], copy_printf(memory, "%s/build-%zu", scratch_folder(), i), memory);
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
