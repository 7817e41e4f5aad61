#include "playground/engine.h"

#include "solve/study.h"

enum { DETAIL = 1000, MOST_INSTANCES = 1000, SEARCH_BYTES = 256 << 20, STUDY_BYTES = 512 << 20 };

typedef struct Input {
    const void *instance;
    Position start;
} Input;

typedef LIST_OF(Input) Inputs;

static void deliver(Buffer *out)
{
    static const char no_room[] = "{\"type\": \"error\", \"message\": \"out of memory\"}\n";
    worker_write(out->failed ? no_room : buffer_text(out),
                 out->failed ? sizeof no_room - 1 : out->length);
    buffer_free(out);
}

static void deliver_remark(const char *type, const Error *remark)
{
    Buffer out = {0};
    json_open_line(&out, type);
    json_add_text(&out, "message", remark->message);
    json_add_number(&out, "line", remark->at.line);
    json_add_number(&out, "column", remark->at.column);
    json_close_line(&out);
    deliver(&out);
}

/* ---- What there is to choose from ---- */

static void add_solver(Buffer *out, SolverKind kind, const Solver *solver)
{
    json_open(out, NULL, '{');
    json_add_text(out, "name", solver_name(kind));
    json_open(out, "rules", '[');
    for (const Rule *rule = solver->rules; rule < solver->rules + solver->rule_count; rule++) {
        json_open(out, NULL, '{');
        json_add_text(out, "name", rule->name);
        json_add_text(out, "summary", rule->summary);
        json_close(out, '}');
    }
    json_close(out, ']');
    json_close(out, '}');
}

void engine_describe(void)
{
    Buffer out = {0};
    for (const ProblemEntry *entry = catalog; entry < catalog + problem_count; entry++) {
        json_open_line(&out, "problem");
        json_add_text(&out, "name", entry->problem->name);
        json_add_text(&out, "reads", entry->problem->input.summary);
        json_add_bool(&out, "countable", entry->problem->answer.countable);
        json_open(&out, "solvers", '[');
        for (size_t i = 0; i < SOLVER_KINDS; i++)
            if (entry->solvers[study_order[i]])
                add_solver(&out, study_order[i], entry->solvers[study_order[i]]);
        json_close(&out, ']');
        json_close_line(&out);
    }
    deliver(&out);
}

/* ---- A study ---- */

static void warn(void *context, const Error *warning)
{
    (void)context;
    deliver_remark("warning", warning);
}

static bool tell_progress(void *study, const Search *search)
{
    worker_progress((uint32_t)((const Study *)study)->trials.count, (double)search->counters.nodes);
    return true;
}

/* All of the text comes first, so that a slip at its end shows at once. */
static bool read_inputs(const Study *study, Span text, Inputs *inputs, Error *error)
{
    Reader reader;
    void *instance;
    Next next;
    reader_open(&reader, study->problem, (Source){.bytes = text},
                (ReadOptions){.limits = study->limits, .warn = warn});
    while ((next = reader_next(&reader, study->memory, &instance, error)) == NEXT_READY) {
        if (inputs->count == MOST_INSTANCES)
            return FAIL_AT(error, reader.start, "the playground takes up to %d instances",
                           MOST_INSTANCES);
        if (!PUSH(study->memory, *inputs, ((Input){instance, reader.start})))
            return FAIL_MEMORY(error);
    }
    return next == NEXT_END && (inputs->count > 0 || FAIL(error, "there is no instance to study"));
}

static bool run_study(Study *study, const char *problem, const char *solvers, Span text,
                      Error *error)
{
    const ProblemEntry *const entry = catalog_find(problem, error);
    Inputs inputs = {0};
    if (!entry)
        return false;
    study->problem = entry->problem;
    study->reduce = entry->reduce;
    if (!read_inputs(study, text, &inputs, error))
        return false;
    for (Span rest = span_of(solvers), name; span_cut(&rest, ',', &name);) {
        Variant variant;
        if (!variant_parse(entry, name, &variant, error))
            return false;
        if (!study_takes(variant, inputs.at[0].instance, error))
            warn(NULL, error);
        else if (!study_add_solver(study, variant))
            return FAIL_MEMORY(error);
    }
    if (study->solvers.count == 0)
        return FAIL(error, "no solver is left to study; add one, such as dlx");
    for (const Input *input = inputs.at; input < inputs.at + inputs.count; input++) {
        Buffer trials = {0};
        if (!study_add_instance(study, input->instance, input->start.line, study->memory, error))
            return error_place(error, input->start);
        study_write_trial_lines(study, &trials);
        deliver(&trials);
    }
    return true;
}

void engine_study(const char *problem, const char *solvers, const char *text, bool counts,
                  bool measures_rules, double seconds, double nodes)
{
    Memory memory = {.limit = STUDY_BYTES};
    Study study = {.memory = &memory,
                   .file = "playground",
                   .question = counts ? QUESTION_COUNT : QUESTION_SOLVE,
                   .limits = {seconds, (uint64_t)nodes, SEARCH_BYTES},
                   .cap_variants = nodes == 0,
                   .skips_rules = !measures_rules,
                   .warm_up_seconds = 0.03,
                   .detail = DETAIL};
    study.hooks = (Hooks){&study, .on_poll = tell_progress};
    Error error;
    Buffer out = {0};
    if (run_study(&study, problem, solvers, span_of(text), &error))
        study_write_lines(&study, &out);
    else
        deliver_remark("error", &error);
    deliver(&out);
}
