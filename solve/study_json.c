/* A study as JSON lines, which are also what its page draws. docs/study.md defines them. */
#include "solve/study.h"

#include "catalog/explanations.h"
#include "solve/film.h"

static void add_cost(Buffer *out, const Cost *cost)
{
    json_add_number(out, "nodes", cost->nodes);
    json_add_number(out, "guesses", cost->guesses);
    json_add_number(out, "build_nodes", cost->build_nodes);
    json_add_real(out, "build_seconds", cost->build_seconds);
    json_add_real(out, "search_seconds", cost->search_seconds);
    json_add_number(out, "limits_hit", cost->limits_hit);
}

static void add_cost_object(Buffer *out, const char *key, const Cost *cost)
{
    json_open(out, key, '{');
    add_cost(out, cost);
    json_close(out, '}');
}

static void add_unless_empty(Buffer *out, const char *key, const char *text)
{
    json_add_text(out, key, text && *text ? text : NULL);
}

/* Adds a text that was written apart, and frees it. */
static void add_and_free(Buffer *out, const char *key, Buffer *text)
{
    json_add_text(out, key, buffer_text(text));
    out->failed |= text->failed;
    buffer_free(text);
}

void study_write_trial_lines(const Study *study, Buffer *out)
{
    for (size_t i = 0; i < study->trials.count; i++) {
        const Trial *const trial = &study->trials.at[i];
        json_open_line(out, "search");
        json_add_number(out, "instance", study->instances);
        json_add_text(out, "solver", trial->name);
        json_add_text(out, "status", status_names[trial->status]);
        add_unless_empty(out, "limit", limit_name(trial->stop));
        add_unless_empty(out, "answer", trial->answer);
        add_cost(out, &trial->cost);
        json_close_line(out);
    }
}

/* ---- Totals ---- */

static void add_rule(Buffer *out, const Study *whole, const SolverStudy *solver,
                     const RuleStudy *study)
{
    const Rule *const rule = rule_of(solver, study);
    const Span why = explain_rule(whole->problem, solver->variant.kind, rule);
    Buffer explanation = {0};
    buffer_add(&explanation, why.start, why.length);
    json_open(out, NULL, '{');
    json_add_text(out, "name", rule->name);
    json_add_text(out, "kind", rule_kind_names[rule->kind]);
    json_add_text(out, "summary", rule->summary);
    add_and_free(out, "explanation", &explanation);
    json_add_number(out, "fired", study->fired);
    if (!whole->skips_rules) {
        json_add_flag(out, "idle", rule_is_idle(solver, study));
        add_cost_object(out, "without", &study->without);
        add_cost_object(out, "added", &study->added);
    }
    json_close(out, '}');
}

static void write_solver_line(const Study *study, const SolverStudy *solver, Buffer *out)
{
    json_open_line(out, "solver");
    json_add_text(out, "solver", solver->name);
    add_cost(out, &solver->cost);
    if (solver->items > 0) {
        json_add_number(out, "items", solver->items);
        json_add_number(out, "options", solver->options);
        json_add_number(out, "entries", solver->entries);
    }
    json_add_number(out, "depth", solver->profile.count);
    json_add_flag(out, "depth_is_partial", solver->profile_is_partial);
    json_open(out, "nodes_per_depth", '[');
    for (size_t depth = 0; depth < solver->profile.count; depth++)
        json_add_number(out, NULL, solver->profile.at[depth]);
    json_close(out, ']');
    if (!study->skips_rules)
        add_cost_object(out, "no_rule", &solver->no_rule);
    json_open(out, "rules", '[');
    for (uint32_t i = 0; i < solver->rule_count; i++)
        add_rule(out, study, solver, &solver->rules[i]);
    json_close(out, ']');
    json_close_line(out);
}

/* ---- Traces ---- */

static void add_rule_names(Buffer *out, const char *key, const Solver *solver, RuleSet rules)
{
    if (!rules)
        return;
    json_open(out, key, '[');
    for (; rules; rules &= rules - 1)
        json_add_text(out, NULL, solver->rules[__builtin_ctz(rules)].name);
    json_close(out, ']');
}

/* Zeros at its end are left out. */
static void add_move(Buffer *out, Move move)
{
    const uint32_t numbers[] = {move.place, move.value, move.second_value};
    json_add_numbers(out, NULL, numbers, move.second_value ? 3 : move.value ? 2 : 1);
}

static void add_step(Buffer *out, const Trace *trace, const TraceEvent *event)
{
    static const char *const kinds[] = {
        [EVENT_NODE] = "node", [EVENT_REMARK] = "remark", [EVENT_GAP] = "gap"};
    json_open(out, NULL, '{');
    json_add_text(out, "kind", kinds[event->kind]);
    json_add_number(out, "depth", event->depth);
    add_unless_empty(out, "words", event_words(trace, event));
    json_add_flag(out, "guess", event->guess);
    json_add_flag(out, "solution", event->solution);
    json_add_flag(out, "dead_end", event->dead_end);
    json_add_flag(out, "retracts", event->retracts);
    if (event->counted)
        json_add_number(out, "counted", event->counted);
    add_rule_names(out, "cuts", trace->solver, event->cuts);
    add_rule_names(out, "rules", trace->solver, event->rules & ~event->cuts);
    if (event->aim)
        json_add_number(out, "aim", event->aim);
    if (event->kind != EVENT_REMARK) {
        json_add_number(out, "nodes", event->nodes);
        json_add_number(out, "solutions", event->solutions);
    }
    if (event->move_count > 0) {
        json_open(out, "moves", '[');
        for (size_t i = 0; i < event->move_count; i++)
            add_move(out, trace->moves.at[event->first_move + i]);
        json_close(out, ']');
    }
    json_close(out, '}');
}

static void add_dance_step(Buffer *out, const DanceLog *log, const DanceStep *step)
{
    Buffer words = {0};
    dance_log_write_words(log, step, &words);
    json_open(out, NULL, '{');
    json_add_text(out, "kind", dance_kind_names[step->kind]);
    json_add_number(out, "item", step->item);
    add_and_free(out, "words", &words);
    json_add_number(out, "depth", step->depth);
    json_add_number(out, "steps_before", step->events_before);
    json_open(out, "writes", '[');
    for (size_t i = 0; i < step->write_count; i++) {
        const LinkWrite write = log->writes.at[step->first_write + i];
        json_open(out, NULL, '[');
        json_add_number(out, NULL, write.node);
        json_add_text(out, NULL, link_field_names[write.field]);
        json_add_number(out, NULL, write.value);
        json_close(out, ']');
    }
    json_close(out, ']');
    json_close(out, '}');
}

static void add_links(Buffer *out, const DanceLog *log)
{
    json_open(out, "links", '{');
    json_add_flag(out, "capped", log->capped);
    json_add_texts(out, "items", log->item_names.at, log->item_names.count);
    json_add_texts(out, "colours", log->colour_names.at, log->colour_names.count);
    add_unless_empty(out, "remarks", log->remarks);
    json_add_number(out, "primary", log->primary_count);
    json_open(out, "nodes", '[');
    for (const LinkNode *node = log->first; node < log->first + log->node_count; node++) {
        const uint32_t fields[] = {node->left, node->right, node->up,     node->down,
                                   node->size, node->item,  node->option, node->colour};
        json_add_numbers(out, NULL, fields, COUNT_OF(fields));
    }
    json_close(out, ']');
    json_open(out, "steps", '[');
    for (size_t i = 0; i < log->steps.count; i++)
        add_dance_step(out, log, &log->steps.at[i]);
    json_close(out, ']');
    json_close(out, '}');
}

static void add_witness(Buffer *out, const Study *study, const InstanceStudy *shown,
                        const Witness *witness)
{
    Memory memory = {0};
    PlacedList moves = {0};
    study->problem->list_moves(shown->instance, witness, &memory, &moves);
    json_open(out, "witness", '[');
    for (size_t i = 0; i < moves.count; i++)
        add_move(out, moves.at[i].move);
    json_close(out, ']');
    out->failed |= memory.exhausted;
    memory_release(&memory);
}

/* Nothing is added if it is too large for a page. */
static void add_picture(Buffer *out, const char *key, const Study *study,
                        const InstanceStudy *shown, const Witness *witness)
{
    enum { MOST_BYTES = 2 << 20 };
    Picture picture = {0};
    Buffer text = {0};
    problem_draw(study->problem, shown->instance, witness, &picture);
    picture_finish(&picture, &text);
    json_add_text(out, key, text.length <= MOST_BYTES ? text.bytes : NULL);
    out->failed |= text.failed;
    buffer_free(&text);
}

static void write_trace_line(const Study *study, const InstanceStudy *shown, size_t solver,
                             Buffer *out)
{
    const Trace *const trace = &shown->traces[solver];
    json_open_line(out, "trace");
    json_add_number(out, "instance", shown->number);
    json_add_text(out, "solver", study->solvers.at[solver].name);
    json_add_bool(out, "finished", trace->finished);
    json_add_number(out, "nodes", trace->nodes);
    json_add_number(out, "build_nodes", trace->build_nodes);
    json_add_number(out, "nodes_left_out", trace->nodes_left_out);
    json_open(out, "steps", '[');
    for (size_t i = 0; i < trace->events.count; i++)
        add_step(out, trace, &trace->events.at[i]);
    json_close(out, ']');
    if (trace->links.too_large)
        json_add_literal(out, "links", "{\"too_large\": true}");
    else if (trace->links.node_count > 0)
        add_links(out, &trace->links);
    if (trace->has_witness)
        add_witness(out, study, shown, &trace->witness);
    film_write(study->problem, shown->instance, shown->has_witness ? &shown->witness : NULL, trace,
               out);
    json_close_line(out);
}

static void write_instance_lines(const Study *study, const InstanceStudy *shown, Buffer *out)
{
    json_open_line(out, "instance");
    json_add_number(out, "instance", shown->number);
    json_add_number(out, "line", shown->line);
    add_unless_empty(out, "answer", shown->answer);
    json_add_text(out, "answered_by", shown->answered_by);
    json_open(out, "scene", '{');
    add_picture(out, "instance", study, shown, NULL);
    if (shown->has_witness)
        add_picture(out, "witness", study, shown, &shown->witness);
    json_close(out, '}');
    json_close_line(out);
    for (size_t solver = 0; solver < study->solvers.count; solver++)
        write_trace_line(study, shown, solver, out);
}

void study_write_lines(const Study *study, Buffer *out)
{
    json_open_line(out, "study");
    json_add_text(out, "problem", study->problem->name);
    json_add_text(out, "file", study->file);
    json_add_text(out, "goal", question_names[study->question]);
    json_add_number(out, "instances", study->instances);
    json_close_line(out);
    for (size_t i = 0; i < study->solvers.count; i++)
        write_solver_line(study, &study->solvers.at[i], out);
    for (size_t i = 0; study->detail > 0 && i < study->shown_count; i++)
        write_instance_lines(study, &study->shown[i], out);
}
