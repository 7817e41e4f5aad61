/* `crosscover study`: every solver, with and without each of its rules, in this process. */
#include "runner/cli/commands.h"

#include <inttypes.h>

#include "runner/base/console.h"
#include "runner/base/files.h"
#include "runner/cli/destination.h"
#include "runner/record/json.h"
#include "runner/report/study.h"

typedef enum StudyFormat { AS_TEXT, AS_JSONL, AS_HTML, AS_DOT } StudyFormat;

static const char *const format_names[] = {"text", "jsonl", "html", "dot"};

/* How many steps of a search are shown in full. A larger graph than this cannot be read. */
static const size_t details[] = {
    [AS_TEXT] = 500, [AS_JSONL] = 2000, [AS_HTML] = 2000, [AS_DOT] = 200};

static bool show_progress(void *study, const Search *search)
{
    (void)search;
    if (progress_due())
        progress_show("studying instance %" PRIu64, ((const Study *)study)->instances);
    return true;
}

static void choose_solvers(Study *study, const Options *options, const void *instance)
{
    const ProblemEntry *const entry = options->entry;
    const size_t named = options->settings.solvers.count;
    for (size_t i = 0; i < (named ? named : SOLVER_KINDS); i++) {
        Variant variant;
        Error error;
        if (!named)
            variant = (Variant){.kind = study_order[i], .solver = entry->solvers[study_order[i]]};
        else if (!variant_parse(entry, span_of(options->settings.solvers.at[i]), &variant, &error))
            exit_with_error(NULL, &error);
        if (!variant.solver)
            continue;
        if (study_takes(variant, instance, &error))
            check_alloc(study_add_solver(study, variant));
        else
            print_note("%s", error.message);
    }
    if (study->solvers.count == 0)
        exit_with_message("no solver is left to study; use --solvers dlx");
}

static Study plan_study(const Options *options, StudyFormat format)
{
    const Problem *const problem = options->entry->problem;
    const Question question = options->settings.goal;
    const bool traced = options->settings.trace || format == AS_HTML || format == AS_DOT;
    Error error;
    if (question == QUESTION_COUNT && !check_countable(problem, "--goal count is", NOWHERE, &error))
        exit_with_error(NULL, &error);
    return (Study){.memory = options->memory,
                   .problem = problem,
                   .reduce = options->entry->reduce,
                   .file = input_name(input_operand(options)),
                   .question = question,
                   .limits = options_limits(options, DEFAULT_SECONDS),
                   .cap_variants = options->settings.terms.limits.seconds == 0 &&
                                   options->settings.terms.limits.nodes == 0,
                   .detail = traced ? details[format] : 0};
}

/* False if a solver was wrong. Each search is written to `trials`, unless that is NULL. */
static bool study_input(Study *study, const Options *options, InstanceFile *input, Buffer *trials)
{
    bool all_agree = true;
    Memory temporary = {0};
    for (;; memory_release(&temporary)) {
        Memory *const memory = study->shown_count < MOST_SHOWN ? study->memory : &temporary;
        const void *const instance = instances_next(input, memory);
        Error error;
        if (!instance)
            break;
        if (study->solvers.count == 0)
            choose_solvers(study, options, instance);
        show_progress(study, NULL);
        if (!study_add_instance(study, instance, input->reader.start.line, memory, &error)) {
            check_alloc(!error.out_of_memory);
            error.at = input->reader.start;
            show_error(study->file, &error);
            all_agree = false;
        }
        if (trials)
            study_write_trial_lines(study, trials);
    }
    memory_release(&temporary);
    return all_agree;
}

/* For the formats made of JSON lines, `out` has the first ones already. */
static void write_study(const Study *study, StudyFormat format, Buffer *out)
{
    if (format == AS_TEXT) {
        study_write_tables(study, out);
        if (study->detail > 0)
            study_write_traces(study, out);
    } else if (format == AS_DOT) {
        study_write_trees(study, out);
    } else {
        study_write_lines(study, out);
    }
    if (format == AS_HTML) {
        Buffer page = {0};
        html_write_study(buffer_span(out), &page);
        buffer_free(out);
        *out = page;
    }
}

ExitStatus command_study(const Options *options)
{
    const StudyFormat format = (StudyFormat)option_choice(
        "format", options->settings.format, format_names, COUNT_OF(format_names), AS_TEXT);
    Study study = plan_study(options, format);
    study.hooks = (Hooks){&study, .on_poll = show_progress};
    InstanceFile input;
    Buffer out = {0};
    instances_open(&input, study.problem, input_operand(options), options_reading(options));
    destination_check(options->output);
    if (format == AS_JSONL || format == AS_HTML)
        header_write(&(Header){.command = "study"}, &out);
    const bool all_agree = study_input(&study, options, &input, format == AS_JSONL ? &out : NULL);
    progress_clear();
    if (study.instances == 0)
        exit_with_message("%s has no instance to study", study.file);
    write_study(&study, format, &out);
    destination_deliver(options->output, buffer_span(&out));
    buffer_free(&out);
    return !all_agree ? EXIT_FAILED : study.undecided ? EXIT_UNDECIDED : EXIT_PASSED;
}
