/* A study as JSON lines, which are also what its page draws. docs/study.md defines them. */
#include "runner/report/study.h"

#include <assert.h>

#include "runner/rules/explanations.h"

static json_t *new_line(const char *type)
{
    return json_pack("{ss}", "type", type);
}

static void set_number(json_t *object, const char *key, uint64_t number)
{
    json_object_set_new(object, key, json_integer((json_int_t)number));
}

/* These two leave out a key that has nothing to say. */
static void set_text(json_t *object, const char *key, const char *text)
{
    if (text && *text)
        json_object_set_new(object, key, json_text(text));
}

static void set_flag(json_t *object, const char *key, bool flag)
{
    if (flag)
        json_object_set_new(object, key, json_true());
}

static json_t *with_cost(json_t *object, const Cost *cost)
{
    set_number(object, "nodes", cost->nodes);
    set_number(object, "guesses", cost->guesses);
    set_number(object, "build_nodes", cost->build_nodes);
    json_object_set_new(object, "build_seconds", json_real(cost->build_seconds));
    json_object_set_new(object, "search_seconds", json_real(cost->search_seconds));
    set_number(object, "limits_hit", cost->limits_hit);
    return object;
}

void study_write_trial_lines(const Study *study, Buffer *out)
{
    for (size_t i = 0; i < study->trials.count; i++) {
        const Trial *const trial = &study->trials.at[i];
        json_t *const line = new_line("search");
        set_number(line, "instance", study->instances);
        set_text(line, "solver", trial->name);
        set_text(line, "status", status_names[trial->status]);
        set_text(line, "limit", limit_name(trial->stop));
        set_text(line, "answer", trial->answer);
        json_write_line(with_cost(line, &trial->cost), out);
    }
}

/* ---- Totals ---- */

static json_t *rule_to_json(const Problem *problem, const SolverStudy *solver,
                            const RuleStudy *study)
{
    const Rule *const rule = rule_of(solver, study);
    const Span explanation = explain_rule(problem, solver->variant.kind, rule);
    return json_pack("{ssssssss%sIsoso}", "name", rule->name, "kind", rule_kind_names[rule->kind],
                     "summary", rule->summary, "explanation", explanation.start, explanation.length,
                     "fired", (json_int_t)study->fired, "without",
                     with_cost(json_object(), &study->without), "added",
                     with_cost(json_object(), &study->added));
}

static json_t *solver_to_json(const Problem *problem, const SolverStudy *solver)
{
    json_t *const line = new_line("solver"), *const profile = json_array();
    json_t *const rules = json_array();
    set_text(line, "solver", solver->name);
    with_cost(line, &solver->cost);
    if (solver->items > 0) {
        set_number(line, "items", solver->items);
        set_number(line, "options", solver->options);
        set_number(line, "entries", solver->entries);
    }
    for (size_t depth = 0; depth < solver->profile.count; depth++)
        json_array_append_new(profile, json_integer((json_int_t)solver->profile.at[depth]));
    for (uint32_t i = 0; i < solver->rule_count; i++)
        json_array_append_new(rules, rule_to_json(problem, solver, &solver->rules[i]));
    set_number(line, "depth", solver->profile.count);
    set_flag(line, "depth_is_partial", solver->profile_is_partial);
    json_object_set_new(line, "nodes_per_depth", profile);
    json_object_set_new(line, "no_rule", with_cost(json_object(), &solver->no_rule));
    json_object_set_new(line, "rules", rules);
    return line;
}

void study_write_solver_lines(const Study *study, Buffer *out)
{
    json_t *const line = new_line("study");
    set_text(line, "problem", study->problem->name);
    set_text(line, "file", study->file);
    set_text(line, "goal", question_names[study->question]);
    set_number(line, "instances", study->instances);
    json_write_line(line, out);
    for (size_t i = 0; i < study->solvers.count; i++)
        json_write_line(solver_to_json(study->problem, &study->solvers.at[i]), out);
}

/* ---- Scenes and traces ---- */

static void add_value(Scene to, const char *key, json_t *value)
{
    assert(json_is_object((json_t *)to.values) == (key != NULL));
    if (key)
        json_object_set_new(to.values, key, value);
    else
        json_array_append_new(to.values, value);
}

static void add_number(Scene to, const char *key, uint64_t number)
{
    add_value(to, key, json_integer((json_int_t)number));
}

static void add_text(Scene to, const char *key, const char *text)
{
    add_value(to, key, json_text(text));
}

static Scene add_list(Scene to, const char *key)
{
    Scene list = to;
    list.values = json_array();
    add_value(to, key, list.values);
    return list;
}

static Scene scene_in(json_t *values)
{
    return (Scene){values, add_number, add_text, add_list};
}

/* The scene, or NULL if it is too large. The witness's moves go to `line`, or else to the scene. */
static json_t *describe(const Study *study, const InstanceStudy *shown, const Witness *witness,
                        json_t *line)
{
    json_t *const scene = json_object(), *const moves = json_array();
    const bool drawn = study->problem->describe(shown->instance, witness ? witness : &(Witness){0},
                                                scene_in(scene), scene_in(moves));
    if (drawn && witness)
        json_object_set(line ? line : scene, "witness", moves);
    json_decref(moves);
    if (drawn)
        return scene;
    json_decref(scene);
    return NULL;
}

static void set_rules(json_t *object, const char *key, const Solver *solver, RuleSet rules)
{
    if (!rules)
        return;
    const Scene names = add_list(scene_in(object), key);
    for (; rules; rules &= rules - 1)
        add_text(names, NULL, solver->rules[__builtin_ctz(rules)].name);
}

static json_t *step_to_json(const Trace *trace, const Solver *solver, const TraceEvent *event)
{
    static const char *const kinds[] = {
        [EVENT_NODE] = "node", [EVENT_REMARK] = "remark", [EVENT_GAP] = "gap"};
    json_t *const step = json_pack("{ss}", "kind", kinds[event->kind]);
    set_number(step, "depth", event->depth);
    set_text(step, "words", event_words(trace, event));
    set_flag(step, "guess", event->guess);
    set_flag(step, "solution", event->solution);
    set_flag(step, "dead_end", event->dead_end);
    set_flag(step, "retracts", event->retracts);
    if (event->counted)
        set_number(step, "counted", event->counted);
    set_rules(step, "cuts", solver, event->cuts);
    set_rules(step, "rules", solver, event->rules & ~event->cuts);
    if (event->aim)
        set_number(step, "aim", event->aim);
    if (event->kind != EVENT_REMARK) {
        set_number(step, "nodes", event->nodes);
        set_number(step, "solutions", event->solutions);
    }
    if (event->move_count > 0) {
        const Scene moves = add_list(scene_in(step), "moves");
        for (size_t i = 0; i < event->move_count; i++)
            scene_add_move(moves, trace->moves.at[event->first_move + i]);
    }
    return step;
}

static json_t *dance_step_to_json(const DanceLog *log, const DanceStep *step)
{
    json_t *const object = json_object(), *const writes = json_array();
    Buffer words = {0};
    dance_log_write_words(log, step, &words);
    set_text(object, "kind", dance_kind_names[step->kind]);
    set_number(object, "item", step->item);
    set_text(object, "words", buffer_text(&words));
    set_number(object, "depth", step->depth);
    set_number(object, "steps_before", step->events_before);
    for (size_t i = 0; i < step->write_count; i++) {
        const LinkWrite write = log->writes.at[step->first_write + i];
        json_array_append_new(writes,
                              json_pack("[IsI]", (json_int_t)write.node,
                                        link_field_names[write.field], (json_int_t)write.value));
    }
    json_object_set_new(object, "writes", writes);
    buffer_free(&words);
    return object;
}

static void set_strings(json_t *object, const char *key, Strings strings)
{
    const Scene list = add_list(scene_in(object), key);
    for (size_t i = 0; i < strings.count; i++)
        add_text(list, NULL, strings.at[i]);
}

static json_t *links_to_json(const DanceLog *log)
{
    json_t *const links = json_object();
    set_flag(links, "too_large", log->too_large);
    if (log->too_large)
        return links;
    set_flag(links, "capped", log->capped);
    set_strings(links, "items", log->item_names);
    set_strings(links, "colours", log->colour_names);
    set_text(links, "remarks", log->remarks);
    set_number(links, "primary", log->primary_count);
    const Scene nodes = add_list(scene_in(links), "nodes");
    for (const LinkNode *node = log->first; node < log->first + log->node_count; node++) {
        const uint32_t fields[] = {node->left, node->right, node->up,     node->down,
                                   node->size, node->item,  node->option, node->colour};
        scene_add_numbers(nodes, NULL, fields, COUNT_OF(fields));
    }
    const Scene steps = add_list(scene_in(links), "steps");
    for (size_t i = 0; i < log->steps.count; i++)
        add_value(steps, NULL, dance_step_to_json(log, &log->steps.at[i]));
    return links;
}

static json_t *trace_to_json(const Trace *trace, const SolverStudy *solver, uint64_t instance)
{
    json_t *const line = new_line("trace"), *const steps = json_array();
    set_number(line, "instance", instance);
    set_text(line, "solver", solver->name);
    json_object_set_new(line, "finished", json_boolean(trace->finished));
    set_number(line, "nodes", trace->nodes);
    set_number(line, "build_nodes", trace->build_nodes);
    set_number(line, "nodes_left_out", trace->nodes_left_out);
    for (size_t i = 0; i < trace->events.count; i++)
        json_array_append_new(steps,
                              step_to_json(trace, solver->variant.solver, &trace->events.at[i]));
    json_object_set_new(line, "steps", steps);
    if (trace->links.node_count > 0 || trace->links.too_large)
        json_object_set_new(line, "links", links_to_json(&trace->links));
    return line;
}

void study_write_instance_lines(const Study *study, Buffer *out)
{
    for (size_t i = 0; i < study->shown_count; i++) {
        const InstanceStudy *const shown = &study->shown[i];
        json_t *const line = new_line("instance");
        set_number(line, "instance", shown->number);
        set_number(line, "line", shown->line);
        set_text(line, "answer", shown->answer);
        json_t *const scene =
            describe(study, shown, shown->has_witness ? &shown->witness : NULL, NULL);
        if (scene)
            json_object_set_new(line, "scene", scene);
        json_write_line(line, out);
        for (size_t solver = 0; solver < study->solvers.count; solver++) {
            const Trace *const trace = &shown->traces[solver];
            json_t *const traced = trace_to_json(trace, &study->solvers.at[solver], shown->number);
            if (trace->has_witness)
                json_decref(describe(study, shown, &trace->witness, traced));
            json_write_line(traced, out);
        }
    }
}
