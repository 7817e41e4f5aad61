/* `crosscover check`: an answer file, judged as a program's output would be. */
#include "runner/cli/commands.h"

#include <inttypes.h>
#include <string.h>

#include "runner/base/console.h"
#include "runner/base/escape.h"
#include "runner/base/files.h"
#include "runner/cli/setup.h"
#include "runner/report/report.h"
#include "runner/verdict/examine.h"

typedef struct Checking {
    Memory *memory;
    Records not_passed;
    uint64_t verdicts[VERDICT_KINDS];
} Checking;

static bool on_decision(void *context, Decision *decision)
{
    Checking *const checking = context;
    const Record *const record = &decision->record;
    checking->verdicts[record->verdict]++;
    if (record->verdict != VERDICT_PASS)
        APPEND(checking->memory, checking->not_passed, record_copy(record, checking->memory));
    return true;
}

static void print_outcome(const Checking *checking, size_t count)
{
    Buffer *const out = console_out();
    records_sort(checking->not_passed.at, checking->not_passed.count);
    for (size_t i = 0; i < checking->not_passed.count; i++) {
        const Record *const record = &checking->not_passed.at[i];
        if (record->verdict == VERDICT_UNDECIDED)
            buffer_printf(out, "instance %" PRIu64 " is undecided: ", record->number);
        escape_line(out, record->reason);
        buffer_add_char(out, '\n');
    }
    buffer_add_text(out, checking->not_passed.count == 0 ? "AC: " : "");
    buffer_printf(out, "%" PRIu64 " of %zu right", checking->verdicts[VERDICT_PASS], count);
    if (checking->verdicts[VERDICT_UNDECIDED] > 0)
        buffer_printf(out, ", %" PRIu64 " not judged", checking->verdicts[VERDICT_UNDECIDED]);
    buffer_add_char(out, '\n');
}

ExitStatus command_check(const Options *options)
{
    const char *const input = options->operands.at[0];
    const char *const answers = options->operands.at[1];
    if (strcmp(input, STANDARD_INPUT) == 0 && strcmp(answers, STANDARD_INPUT) == 0)
        exit_with_message("only one of INPUT and ANSWER can be standard input");
    const bool is_custom = options->entry == &custom_entry;
    Plan plan = plan_new(options->memory, options_settings(options));
    plan.keeps_inputs = true;
    exit_on_plan_error(
        &plan, plan_add_text(&plan, input_name(input),
                             read_or_exit(input, MAX_INPUT_MIB, is_custom, options->memory)) &&
                   plan_finish(&plan, &(Selection){0}));
    const Helpers helpers = helpers_find(options->under_test, options->memory);
    if (is_custom && !helpers.of[HELPER_REFERENCE])
        exit_with_message("`check custom` needs a --reference, which gives the right answer; "
                          "for one in a file, --reference 'cat 1.out'");
    Checking checking = {.memory = options->memory};
    const Examination examination = {
        .cases = plan.selected.at,
        .count = plan.selected.count,
        .answer_file = input_name(answers),
        .answers = read_or_exit(answers, MAX_INPUT_MIB, is_custom, options->memory),
        .helpers = helpers,
        .on_decision = on_decision,
        .context = &checking};
    catch_interrupts();
    helpers_compile(helpers, 0, options->memory);
    examine(&examination);
    exit_if_interrupted();
    print_outcome(&checking, plan.selected.count);
    /* `solve --all` puts an empty line between solutions. */
    if (checking.verdicts[VERDICT_FAIL] > 0 && !plan.command_line.has_goal &&
        plan.selected.count == 1 && options->entry->problem->answer.countable &&
        span_find(span_trim(examination.answers), span_of("\n\n"))) {
        console_flush();
        print_note("if the answer is a list of all solutions, add --all");
    }
    return exit_status_of(checking.verdicts);
}
