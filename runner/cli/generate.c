/* `crosscover generate`: instances as the judge's input. */
#include "runner/cli/commands.h"

#include <inttypes.h>

#include "runner/base/console.h"

ExitStatus command_generate(const Options *options)
{
    const Problem *const problem = options->entry->problem;
    const Judge *const judge = options->settings.judge;
    const uint64_t count = options->settings.cases ? options->settings.cases : 1;
    Generator generator;
    Error error;
    if (!settings_generator(&options->settings, options->entry, &generator, &error))
        exit_with_error(NULL, &error);
    if (count > 1 && judge && !judge->dialect->several)
        exit_with_message("an input of %s holds one instance; vary --seed", judge->name);
    if (judge && judge->most_instances && count > judge->most_instances)
        exit_with_message("an input of %s holds at most %" PRIu32 " instances; vary --seed",
                          judge->name, judge->most_instances);
    if (count > 1 && !judge && problem->input.one_per_text)
        exit_with_message("a file holds one %s instance; vary --seed, or use the key generate in a "
                          "case file",
                          problem->name);
    /* As form_write(), but with one instance in memory at a time. */
    const Form *const form = judge_form(problem, judge);
    if (form->counted)
        buffer_printf(console_out(), "%" PRIu64 "\n", count);
    for (uint64_t i = 0; i < count; i++) {
        Memory memory = {0};
        const void *const instance = generator_make(&generator, i, &memory);
        check_alloc(instance != NULL);
        form->write(instance, console_out());
        memory_release(&memory);
        console_flush_if_full();
    }
    buffer_add_text(console_out(), form->end ? form->end : "");
    return EXIT_PASSED;
}
