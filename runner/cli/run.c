/* `crosscover run`: cases, solved both ways, to a report. */
#include "runner/cli/commands.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/version.h"
#include "runner/base/console.h"
#include "runner/base/files.h"
#include "runner/cli/destination.h"
#include "runner/cli/setup.h"
#include "runner/record/resume.h"
#include "runner/verdict/examine.h"
#include "runner/verdict/verdict.h"

#define DEFAULT_PATH "cases"

enum { PASSES_DESCRIBED_IN_JSONL = 1000, PASSES_DESCRIBED_IN_HTML = 20000 };

typedef struct Running {
    const Options *options;
    Format format;
    Plan plan;
    Report report;    /* gathers the records, unless they are streamed as jsonl */
    Buffer unwritten; /* of the jsonl */
    int stream;
    uint64_t verdicts[VERDICT_KINDS];
    size_t recorded, unsettled; /* the latter are at the front of the plan's selection */
    Programs programs;
    Helpers helpers;
    uint64_t program_hash, fingerprint;
    bool knows_programs;       /* so a record with the same settings is one of the same programs */
    const Group *hashed_group; /* the last whose whole input was hashed */
    uint64_t input_hash;
} Running;

/* Goes by the program's own place, so that an installed tree may be moved. */
static const char *find_examples(Memory *memory)
{
    static const char *const places[] = {"../share/crosscover/cases", "../cases"};
    char program[PATH_MAX];
    char found[PATH_MAX];
    if (realpath("/proc/self/exe", program)) {
        *strrchr(program, '/') = '\0';
        for (size_t i = 0; i < COUNT_OF(places); i++)
            if (realpath(copy_printf(memory, "%s/%s", program, places[i]), found))
                return copy_text(memory, found);
    }
    return "share/crosscover/cases, under the prefix that crosscover is installed in";
}

static void load_plan(Running *running)
{
    const Options *const options = running->options;
    Plan *const plan = &running->plan;
    *plan = plan_new(options->memory, options_settings(options));
    plan->keeps_inputs = running->programs.count > 0;
    if (options->operands.count == 0 && access(DEFAULT_PATH, F_OK) != 0)
        exit_with_message("there is no folder " DEFAULT_PATH
                          "/ here; name a case file or a folder, "
                          "or - for standard input. The examples are in %s",
                          find_examples(options->memory));
    if (options->operands.count == 0)
        plan_add_path(plan, DEFAULT_PATH);
    for (size_t i = 0; i < options->operands.count; i++)
        plan_add_path(plan, options->operands.at[i]);
    exit_on_plan_error(plan, plan_finish(plan, &options->selection));
}

static void take_helpers(Running *running)
{
    const Programs helpers = running->helpers.all;
    bool is_used = false;
    if (helpers.count == 0)
        return;
    for (size_t i = 0; i < running->plan.groups.count; i++)
        is_used |= running->plan.groups.at[i]->settings.entry == &custom_entry;
    if (!is_used)
        exit_with_message("--%s is for the problem custom, and no case has that", helpers.at->role);
    running->program_hash = hash_number(running->program_hash, programs_hash(helpers));
}

/* A program's answer may depend on the other instances of its run. */
static const char *hash_settings(Running *running, const Case *one, Memory *memory)
{
    if (running->hashed_group != one->group)
        running->input_hash = hash_bytes(one->group->input.start, one->group->input.length);
    running->hashed_group = one->group;
    const uint64_t repeats = running->options->repeat ? running->options->repeat : 1;
    const uint64_t programs = hash_number(running->program_hash, running->fingerprint);
    const uint64_t hash = hash_number(hash_number(case_hash_settings(one), programs),
                                      hash_bytes(VERSION, strlen(VERSION)));
    return hash_text(memory, hash_number(hash_number(hash, running->input_hash), repeats));
}

static void keep_record(Running *running, const Record *record)
{
    Memory *const memory = running->options->memory;
    running->verdicts[record->verdict]++;
    running->recorded++;
    if (running->format == FORMAT_JSONL)
        record_write(record, &running->unwritten);
    else
        APPEND(memory, running->report.records, record_copy(record, memory));
}

/* The page shows how to run a pass again, and its input. Keeping those for every pass would make
 * the results of a large run several times as large, so only the first cases have them. */
static void describe_pass(const Running *running, const Case *one, Record *record, Memory *memory)
{
    const uint64_t most = running->format == FORMAT_HTML    ? PASSES_DESCRIBED_IN_HTML
                          : running->format == FORMAT_JSONL ? PASSES_DESCRIBED_IN_JSONL
                                                            : 0;
    if (record->number > most)
        return;
    record->passed_input = input_excerpt(one, memory);
    record->passed_rerun = rerun_command(running->options, one->group, record->name, memory);
}

static bool on_decision(void *context, Decision *decision)
{
    Running *const running = context;
    Record *const record = &decision->record;
    Memory scratch = {0};
    record->settings_hash = hash_settings(running, decision->one, &scratch);
    if (record->verdict != VERDICT_PASS)
        record->rerun =
            rerun_command(running->options, decision->one->group, record->name, &scratch);
    else
        describe_pass(running, decision->one, record, &scratch);
    keep_record(running, record);
    memory_release(&scratch);
    return record->verdict != VERDICT_FAIL || !running->options->fail_fast;
}

static bool is_unfinished(const Running *running)
{
    return interrupted() || running->recorded < running->plan.selected.count;
}

static void flush_records(Running *running)
{
    const char *const path = running->options->output;
    if (!path)
        destination_deliver(NULL, buffer_span(&running->unwritten));
    else if (!write_all(running->stream, buffer_span(&running->unwritten)))
        exit_cannot_write(path);
    buffer_truncate(&running->unwritten, 0);
}

static void on_wait(void *context)
{
    Running *const running = context;
    const uint64_t *const verdicts = running->verdicts;
    flush_records(running);
    if (progress_due())
        progress_show("%zu of %zu cases, %" PRIu64 " failed, %" PRIu64 " undecided",
                      running->recorded, running->plan.selected.count, verdicts[VERDICT_FAIL],
                      verdicts[VERDICT_UNDECIDED]);
}

/* Records the cases that are skipped, or whose `earlier` records still hold, and leaves only the
 * others to be judged. */
static void settle_cases(Running *running, Resumption *earlier)
{
    Case **const cases = running->plan.selected.at;
    for (size_t i = 0; i < running->plan.selected.count; i++) {
        Memory scratch = {0};
        Record record = {0};
        if (earlier || case_skip(cases[i])) {
            record = record_for(cases[i], &scratch);
            record.settings_hash = hash_settings(running, cases[i], &scratch);
        }
        const Record *const found = earlier ? resumption_take(earlier, &record) : NULL;
        record.verdict = VERDICT_SKIP;
        record.reason = case_skip(cases[i]);
        if (found || record.reason)
            keep_record(running, found ? found : &record);
        else
            cases[running->unsettled++] = cases[i];
        memory_release(&scratch);
    }
}

static void resume(Running *running, int descriptor)
{
    Resumption resumption;
    resumption_open(&resumption, running->options->output, descriptor, &running->report.header);
    settle_cases(running, running->knows_programs ? &resumption : NULL);
    if (!running->knows_programs)
        print_note("no result is reused, since a command, or a source that is not confined, may "
                   "depend on any file");
    resumption_close(&resumption);
}

static void start_stream(Running *running)
{
    const char *const path = running->options->output;
    header_write(&running->report.header, &running->unwritten);
    if (!path)
        return;
    /* Before the lock, which would end with the reading. */
    const Earlier earlier = running->options->resume ? EARLIER_GOES : destination_earlier(path);
    const int locked = output_lock(path);
    if (running->options->resume)
        resume(running, locked);
    running->stream = output_open_stream(path, locked, buffer_span(&running->unwritten), earlier);
    buffer_truncate(&running->unwritten, 0);
}

static void end_stream(Running *running)
{
    if (!is_unfinished(running))
        summary_write(running->verdicts, &running->unwritten);
    flush_records(running);
    if (running->options->output)
        output_close_stream(running->options->output, running->stream);
    buffer_free(&running->unwritten);
}

/* After Ctrl-C too, or the report of an earlier run would pass for this one's. */
static void end_report(Running *running)
{
    Report *const report = &running->report;
    report->unfinished = is_unfinished(running);
    records_sort(report->records.at, report->records.count);
    deliver_report(running->options, report);
}

static Header make_header(const Running *running)
{
    const Options *const options = running->options;
    const Plan *const plan = &running->plan;
    Header header = {"run", options->settings.terms.division.number,
                     options->settings.terms.division.count, .cases = plan->all_cases};
    if (header.shards > 0)
        header.selection =
            hash_text(options->memory, hash_number(plan->selection_hash, plan->keeps_inputs));
    if (header.shards > 0 && running->programs.count + running->helpers.all.count > 0)
        header.program_hash = hash_text(options->memory, running->program_hash);
    return header;
}

static void check_usage(const Options *options, Format format)
{
    if (options->resume && (format != FORMAT_JSONL || !options->output))
        exit_with_message("--resume goes with --format jsonl --output FILE");
    if (options->resume && output_is_special(options->output))
        exit_with_message("--resume needs an ordinary file, and %s is not one", options->output);
    if (options->list && (options->resume || (format != FORMAT_TEXT && format != FORMAT_JSONL)))
        exit_with_message("--list writes text or jsonl, and does not go with --resume");
}

ExitStatus command_run(const Options *options)
{
    Running *const running = NEW(options->memory, Running, 1);
    running->options = options;
    running->format = options_format(options);
    check_usage(options, running->format);
    destination_remove_if_interrupted(options->output);
    running->programs = programs_find(options->under_test, options->operands, options->memory);
    if (running->format == FORMAT_GRADES && running->programs.count == 0)
        exit_with_message("--format grades has a row for each program; give some with --program");
    running->program_hash = programs_hash(running->programs);
    running->helpers = helpers_find(options->under_test, options->memory);
    load_plan(running);
    take_helpers(running);
    destination_check(options->output);

    const Plan *const plan = &running->plan;
    if (options->list) {
        list_cases(plan, running->format, options->output);
        return EXIT_PASSED;
    }
    helpers_compile(running->helpers, options_jobs(options), options->memory);
    programs_compile(running->programs, options_jobs(options), options->memory);
    if (interrupted() && options->resume) /* no record could be told to hold, so all stay */
        return EXIT_UNDECIDED;
    running->knows_programs =
        running->format == FORMAT_JSONL && !interrupted() && running->helpers.all.count == 0 &&
        programs_fingerprint(running->programs, &running->fingerprint, options->memory);
    running->report.header = make_header(running);
    if (running->format == FORMAT_JSONL)
        start_stream(running);
    if (!options->resume)
        settle_cases(running, NULL);
    examine(&(Examination){plan->selected.at, running->unsettled, options_jobs(options),
                           (uint32_t)options->repeat, .programs = running->programs.at,
                           .program_count = running->programs.count, .on_decision = on_decision,
                           .helpers = running->helpers, .on_wait = on_wait, .context = running});
    progress_clear();
    if (running->format == FORMAT_JSONL)
        end_stream(running);
    else
        end_report(running);
    return exit_status_of_run(running->verdicts, options->settings.terms.division.count > 0);
}
