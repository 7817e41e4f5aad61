/* Saves a failure as PREFIX.in, and as a PREFIX.yaml that `run` replays. */
#include "runner/stress/round.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "runner/base/console.h"
#include "runner/base/escape.h"
#include "runner/base/files.h"
#include "runner/base/output.h"

/* The case file's last line. Its hash covers both files, and so tells whether either is still as it
 * was saved. */
static void write_seal(Span case_file, Span input, Buffer *out)
{
    buffer_printf(out, "# Saved by crosscover stress: %016" PRIx64 "\n",
                  hash_number(hash_bytes(case_file.start, case_file.length),
                              hash_bytes(input.start, input.length)));
}

static bool is_sealed(const char *case_path, const char *input_path)
{
    enum { LARGEST_MIB = 64 };
    Buffer text = {0}, input = {0}, seal = {0};
    Error unused;
    bool sealed = input_read_all(case_path, LARGEST_MIB, false, &text, &unused) &&
                  input_read_all(input_path, LARGEST_MIB, true, &input, &unused);
    const char *const mark = strrchr(buffer_span(&text).start, '#');
    if (sealed && mark)
        write_seal((Span){text.bytes, (size_t)(mark - text.bytes)}, buffer_span(&input), &seal);
    sealed = sealed && mark && strcmp(mark, buffer_span(&seal).start) == 0;
    buffer_free(&text);
    buffer_free(&input);
    buffer_free(&seal);
    return sealed;
}

void save_check(const char *prefix, Memory *memory)
{
    const char *const input = copy_printf(memory, "%s.in", prefix);
    const char *const cases = copy_printf(memory, "%s.yaml", prefix);
    output_check(input);
    output_check(cases);
    const bool has_cases = access(cases, F_OK) == 0;
    if ((has_cases || access(input, F_OK) == 0) && !is_sealed(cases, input))
        exit_with_message("%s is not as `stress` saved it; give --save another name, or remove %s "
                          "and %s",
                          has_cases ? cases : input, cases, input);
}

static const char *replace_in_yaml(char character)
{
    return character == '"' ? "\\\"" : character == '\\' ? "\\\\" : NULL;
}

/* Those that ran out of nodes had no part in the failure, and would only slow the replay. */
static void write_solvers(const Record *failure, Buffer *out)
{
    const char *separator = "solvers: [";
    for (size_t i = 0; i < failure->result_count; i++) {
        const Result *const result = &failure->results[i];
        if (!result_is_ours(result) || (result->status == STATUS_LIMIT && !result->detail))
            continue;
        buffer_printf(out, "%s\"%s\"", separator, result->solver);
        separator = ", ";
    }
    buffer_add_text(out, "]\n");
}

static void write_case_file(const Outcome *outcome, const Settings *settings, const char *input,
                            Buffer *out)
{
    buffer_printf(out, "version: 1\nproblem: %s\n", settings->entry->problem->name);
    if (settings->judge)
        buffer_printf(out, "judge: %s\n", settings->judge->name);
    if (settings->entry != &custom_entry)
        write_solvers(outcome->failure, out);
    if (settings->has_goal)
        buffer_printf(out, "goal: %s\n", question_names[settings->question]);
    if (settings->limits.seconds > 0)
        buffer_printf(out, "timeout: %g\n", settings->limits.seconds);
    if (settings->limits.nodes > 0)
        buffer_printf(out, "max_nodes: %" PRIu64 "\n", settings->limits.nodes);
    if (settings->limits.bytes > 0)
        buffer_printf(out, "max_memory: %zu\n", settings->limits.bytes >> 20);
    buffer_add_text(out, "cases:\n  - name: stress\n    file: \"");
    escape_with(out, span_of(base_name(input)), replace_in_yaml);
    buffer_add_text(out, "\"\n");
}

static const char *save_under_free_prefix(const Outcome *outcome, const char *problem,
                                          Memory *memory)
{
    for (uint64_t number = 1;; number++) {
        const char *const prefix = copy_printf(memory, "stress-%s-%" PRIu64, problem, number);
        if (access(copy_printf(memory, "%s.yaml", prefix), F_OK) != 0 &&
            output_create(copy_printf(memory, "%s.in", prefix), outcome->text))
            return prefix;
    }
}

const char *save_failure(const Outcome *outcome, const Settings *settings, const char *prefix,
                         Memory *memory)
{
    if (prefix)
        output_write(copy_printf(memory, "%s.in", prefix), outcome->text, EARLIER_GOES);
    else
        prefix = save_under_free_prefix(outcome, settings->entry->problem->name, memory);
    const char *const path = copy_printf(memory, "%s.yaml", prefix);
    Buffer text = {0};
    write_case_file(outcome, settings, copy_printf(memory, "%s.in", prefix), &text);
    write_seal(buffer_span(&text), outcome->text, &text);
    output_write(path, buffer_span(&text), EARLIER_GOES);
    buffer_free(&text);
    return path;
}
