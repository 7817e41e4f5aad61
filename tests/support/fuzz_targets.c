#include "tests/support/fuzz_targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runner/base/escape.h"
#include "runner/record/baseline.h"
#include "runner/record/parts.h"
#include "runner/report/report.h"
#include "runner/suite/plan.h"
#include "runner/verdict/evidence.h"
#include "solve/solve.h"

enum { FEW_NODES = 200, FEW_BYTES = 4 << 20, FEW_INSTANCES = 3 };

static void promise(bool kept, const char *what)
{
    if (kept)
        return;
    fprintf(stderr, "broken promise: %s\n", what);
    abort();
}

static bool same_bytes(const Buffer *a, const Buffer *b)
{
    return a->length == b->length && memcmp(buffer_text(a), buffer_text(b), a->length) == 0;
}

/* In the form of this name, or if that is NULL the one that fits. `argument` is room for it. */
static void open_as(Reader *reader, const Problem *problem, Span bytes, const char *form,
                    Argument *argument)
{
    *argument = (Argument){.key = form_parameter.key, .text = form};
    reader_open(reader, problem, (Source){.bytes = bytes},
                (ReadOptions){.arguments = {argument, 1, 1}});
}

static void write_and_read_back(const Problem *problem, const void *instance, Memory *memory)
{
    Buffer written = {0};
    Buffer again = {0};
    Argument argument;
    Reader reader;
    Error error;
    void *copy;
    problem->input.write(instance, &written);
    /* A sudoku's alphabet may have come from its neighbours, so alone it may be ambiguous. And
     * stray bytes in a name may read as a byte-order mark or an end mark once the name has moved.
     * Millions of columns need a longer line of items than may be read. */
    escape_lines(&again, buffer_span(&written));
    const bool must_read_back = !problem->input.check_arguments && same_bytes(&written, &again) &&
                                written.length <= TEXT_MAX_LINE_BYTES;
    buffer_truncate(&again, 0);
    open_as(&reader, problem, buffer_span(&written), problem->input.forms[0].name, &argument);
    if (reader_next(&reader, memory, &copy, &error) == NEXT_READY)
        problem->input.write(copy, &again);
    promise(!must_read_back || memory->exhausted || same_bytes(&written, &again),
            "an instance reads back as written");
    reader_close(&reader);
    buffer_free(&written);
    buffer_free(&again);
}

static void draw(const Problem *problem, const void *instance, const Witness *witness)
{
    Picture picture = {0};
    Buffer svg = {0};
    problem_draw(problem, instance, witness, &picture);
    picture_finish(&picture, &svg);
    promise(svg.failed || !strstr(svg.bytes, "<script"), "names stay text");
    buffer_free(&svg);
}

/* Whatever a reader accepts, the solvers and the drawing must survive. */
static void solve_a_little(const ProblemEntry *entry, const void *instance)
{
    Buffer first = {0};
    for (SolverKind kind = 0; kind < SOLVER_KINDS; kind++) {
        const Variant variant = {kind, .solver = entry->solvers[kind]};
        if (!variant_applies(&variant, instance))
            continue;
        Buffer answer = {0};
        SolveResult solved;
        solve((Query){entry->problem, instance, .question = QUESTION_SOLVE}, &variant,
              (Terms){.limits = {0.05, FEW_NODES, FEW_BYTES}}, (Hooks){0}, &solved);
        promise(!solved.is_wrong, "a sound witness");
        if (kind == SOLVER_DFS && solved_finished(&solved))
            draw(entry->problem, instance, solved_witness(&solved));
        if (solved_finished(&solved))
            solved_write_answer(&solved, first.length ? &answer : &first);
        promise(answer.length == 0 || same_bytes(&first, &answer), "the solvers agree");
        buffer_free(&answer);
        solved_release(&solved);
    }
    buffer_free(&first);
}

static bool fuzz_form(const ProblemEntry *entry, const char *form, Span bytes, Memory *memory)
{
    Argument argument;
    Reader reader;
    Error error;
    void *instance;
    Next next;
    open_as(&reader, entry->problem, bytes, form, &argument);
    while ((next = reader_next(&reader, memory, &instance, &error)) == NEXT_READY) {
        write_and_read_back(entry->problem, instance, memory);
        if (!form && reader.instances <= FEW_INSTANCES)
            solve_a_little(entry, instance);
    }
    promise(next == NEXT_END || error.out_of_memory || (error.at.line > 0 && error.at.column > 0),
            "an error has a place");
    reader_close(&reader);
    return next == NEXT_END;
}

static bool fuzz_problem(const ProblemEntry *entry, Span bytes, Memory *memory)
{
    for (size_t i = 0; i < entry->problem->input.form_count; i++)
        fuzz_form(entry, entry->problem->input.forms[i].name, bytes, memory);
    return fuzz_form(entry, NULL, bytes, memory);
}

static bool read_answers(Query query, Span bytes, bool lenient, Memory *memory)
{
    AnswerText text = answer_text(bytes, lenient);
    Claim claim;
    Error error;
    if (!claim_read(query, &text, memory, &claim, &error))
        return false;
    Buffer said = {0};
    claim_write(query, &claim, &said);
    const Evidence none = {.answer = query.question == QUESTION_COUNT ? "0" : ANSWER_NONE};
    evidence_test(&none, query, &claim, &error);
    buffer_free(&said);
    return true;
}

static bool fuzz_answer(Span bytes, Memory *memory)
{
    static const char *const samples[][2] = {
        {"sticks", "2 1 1"},
        {"cake", "100 2"},
        {"sudoku", "1.3..4....4.4..1"},
        {"sudoku", "1 . 3 .\n. 4 . .\n. . 4 .\n4 . . 1"},
        {"tiling", "board:\n###\n#.#\nshape: ##\ncopies: any\nshape: #"},
        {"tiling", "board: 2x2x2\nshape: #.\n.#\ncopies: 4"},
        {"exact-cover", "101\n000\n010"},
        {"exact-cover", "a 1:2|b | x 3|y\na x:red |1\nb 2|y |2\nb x:red |3 |*\nb\nb"}};
    bool accepted = false;
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        Error error;
        Plan plan = {.memory = memory, .command_line.entry = catalog_find(samples[i][0], &error)};
        const Group *const group = plan_add_text(&plan, "sample", span_of(samples[i][1]));
        promise(group != NULL, "the sample is read");
        Query query = case_query(group->cases.at);
        for (query.question = 0; query.question <= QUESTION_COUNT; query.question++) {
            accepted |= read_answers(query, bytes, false, memory);
            accepted |= read_answers(query, bytes, true, memory);
        }
    }
    return accepted;
}

static bool read_made_up_file(const char *path, uint64_t most_mib, bool is_literal, Buffer *text,
                              Error *error)
{
    (void)is_literal;
    (void)most_mib;
    buffer_add_text(text, strstr(path, ".dlx")  ? "a b\na\nb\n"
                          : strstr(path, ".in") ? "1 5\n"
                                                : "5");
    return strchr(path, '.') || FAIL(error, "there is no such file");
}

static void ignore_warning(void *file, const Error *warning)
{
    (void)file;
    promise(warning->message[0], "a warning says something");
}

static bool fuzz_case_file(Span bytes, Memory *memory)
{
    Plan plan = {.memory = memory,
                 .keeps_inputs = true,
                 .read = read_made_up_file,
                 .warn = ignore_warning,
                 .generated = MAX_GENERATED_CASES - 100};
    Buffer clean = {0};
    Text text;
    text_open(&text, (Source){.bytes = bytes});
    bool read = text_read_all(&text, &clean, &plan.error) &&
                plan_add_case_file(&plan, "suite", buffer_span(&clean));
    promise(read || plan.error.at.line > 0, "an error has a place");
    bool generates = false; /* that is not reading, and may take long */
    for (size_t i = 0; i < plan.groups.count; i++)
        generates |= plan.groups.at[i]->generator.family != NULL;
    read = read && (generates || plan_finish(&plan, &(Selection){.shard = {1, 2, 0}}));
    text_close(&text);
    buffer_free(&clean);
    return read;
}

static bool fuzz_results(Span bytes, Memory *memory)
{
    Parts parts = {0};
    Report report;
    Error error;
    alloc_open();
    if (!parts_read(&parts, "results", (Source){.bytes = bytes}, memory, &error) ||
        !parts_merge(&parts, memory, &report, &error))
        return false;
    Buffer out = {0};
    const Records first = {report.records.at, 1, 1};
    report.changes = compare_with_baseline(&report.records, &first, 0, memory);
    report.has_baseline = true;
    for (Format format = 0; format < FORMAT_COUNT; format++)
        report_write(&report, format, &out);
    promise(!memchr(out.bytes, '\033', out.length), "no report has a terminal escape");
    buffer_free(&out);
    return true;
}

bool fuzz_reader(const char *target, Span bytes)
{
    Error error;
    const ProblemEntry *const entry = catalog_find(target, &error);
    /* A few digits may declare millions of columns, which would take all the fuzzer's time. */
    Memory memory = {.limit = entry ? 4 << 20 : 0};
    const bool accepted = entry                          ? fuzz_problem(entry, bytes, &memory)
                          : !strcmp(target, "answer")    ? fuzz_answer(bytes, &memory)
                          : !strcmp(target, "case-file") ? fuzz_case_file(bytes, &memory)
                                                         : fuzz_results(bytes, &memory);
    memory_release(&memory);
    return accepted;
}
