/* `crosscover reduce`: the matrix that `dlx` would search. */
#include "runner/cli/commands.h"

#include "runner/base/console.h"
#include "runner/base/escape.h"
#include "runner/base/files.h"
#include "solve/reduce.h"

static const void *read_only_instance(const Options *options)
{
    InstanceFile input;
    instances_open(&input, options->entry->problem, input_operand(options),
                   options_reading(options));
    const void *const instance = instances_next(&input, options->memory);
    Error error;
    if (instance && !instances_next(&input, options->memory))
        return instance;
    error_set(&error, input.reader.start, "reduce takes exactly one instance");
    exit_with_error(input.file.name, &error);
}

/* Line by line, so that there is no second copy. Item names may hold anything. */
static void print_escaped(Span text)
{
    for (Span line; span_cut(&text, '\n', &line); console_flush_if_full())
        escape_lines(console_out(), (Span){line.start, line.length + 1});
}

ExitStatus command_reduce(const Options *options)
{
    Buffer text = {0};
    Stop stop;
    Error error;
    const bool written =
        write_reduction(options->entry, read_only_instance(options), &options->settings,
                        options_limits(options, DEFAULT_SECONDS), &text, &stop, &error);
    if (written)
        print_escaped(buffer_span(&text));
    else
        show_error(NULL, &error);
    buffer_free(&text);
    return written ? EXIT_PASSED : stop == STOP_NONE ? EXIT_BAD_INPUT : EXIT_UNDECIDED;
}
