/* A study as JSON lines, which are also what its page draws. docs/study.md defines them. */
#include "runner/study/formats.h"

#include "runner/study/scene.h"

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
    json_object_set_new(object, "build_seconds", json_real(cost->build_seconds));
    json_object_set_new(object, "search_seconds", json_real(cost->search_seconds));
    set_number(object, "limits_hit", cost->limits_hit);
    return object;
}

void study_write_trial_lines(const Study *study, Buffer *out)
{
    for (size_t i = 0; i < study->trials.count; i++) {
        const Result *const result = &study->trials.at[i].result;
        const Cost cost = cost_of(result);
        json_t *const line = new_line("search");
        set_number(line, "instance", study->instances);
        set_text(line, "solver", result->solver);
        set_text(line, "status", status_names[result->status]);
        set_text(line, "limit", result->limit);
        set_text(line, "answer", result->answer);
        json_write_line(with_cost(line, &cost), out);
    }
}

/* ---- Totals ---- */

static json_t *rule_to_json(const SolverStudy *solver, const RuleStudy *study)
{
    const Rule *const rule = rule_of(solver, study);
    return json_pack("{sssssssIsoso}", "name", rule->name, "kind", rule_kind_names[rule->kind],
                     "summary", rule->summary, "fired", (json_int_t)study->fired, "without",
                     with_cost(json_object(), &study->without), "added",
                     with_cost(json_object(), &study->added));
}

static json_t *solver_to_json(const SolverStudy *solver)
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
        json_array_append_new(rules, rule_to_json(solver, &solver->rules[i]));
    set_number(line, "depth", solver->profile.count);
    set_flag(line, "depth_is_partial", solver->profile_is_partial);
    json_object_set_new(line, "nodes_per_depth", profile);
    json_object_set_new(line, "no_rule", with_cost(json_object(), &solver->bare));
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
        json_write_line(solver_to_json(&study->solvers.at[i]), out);
}

/* ---- Exhibits ---- */

static void set_rules(json_t *object, const char *key, const Solver *solver, RuleSet rules)
{
    if (!rules)
        return;
    json_t *const names = json_array();
    for (; rules; rules &= rules - 1)
        json_array_append_new(names, json_string(solver->rules[__builtin_ctz(rules)].name));
    json_object_set_new(object, key, names);
}

static json_t *step_to_json(const Story *story, const Solver *solver, const Beat *beat)
{
    static const char *const kinds[] = {
        [BEAT_NODE] = "node", [BEAT_REMARK] = "remark", [BEAT_GAP] = "gap"};
    json_t *const step = json_pack("{ss}", "kind", kinds[beat->kind]);
    set_number(step, "depth", beat->depth);
    set_text(step, "words", beat_words(story, beat));
    set_flag(step, "guess", beat->guess);
    set_flag(step, "solution", beat->solution);
    set_flag(step, "dead_end", beat->dead_end);
    set_rules(step, "cuts", solver, beat->cuts);
    set_rules(step, "rules", solver, beat->rules & ~beat->cuts);
    if (beat->aim)
        set_number(step, "aim", beat->aim);
    if (beat->kind != BEAT_REMARK) {
        set_number(step, "nodes", beat->nodes);
        set_number(step, "solutions", beat->solutions);
    }
    if (beat->move_count > 0) {
        json_t *const moves = json_array();
        for (size_t i = 0; i < beat->move_count; i++)
            json_array_append_new(moves, move_to_json(story->moves.at[beat->first_move + i]));
        json_object_set_new(step, "moves", moves);
    }
    return step;
}

static json_t *story_to_json(const Story *story, const SolverStudy *solver, uint64_t instance)
{
    json_t *const line = new_line("trace"), *const steps = json_array();
    set_number(line, "instance", instance);
    set_text(line, "solver", solver->name);
    json_object_set_new(line, "finished", json_boolean(story->finished));
    set_number(line, "nodes", story->nodes);
    set_number(line, "nodes_left_out", story->nodes_left_out);
    for (size_t i = 0; i < story->beats.count; i++)
        json_array_append_new(steps,
                              step_to_json(story, solver->variant.solver, &story->beats.at[i]));
    json_object_set_new(line, "steps", steps);
    return line;
}

void study_write_exhibit_lines(const Study *study, Buffer *out)
{
    for (size_t i = 0; i < study->exhibit_count; i++) {
        const Exhibit *const exhibit = &study->exhibits[i];
        json_t *const line = new_line("instance");
        json_t *const scene = scene_to_json(study->problem, exhibit);
        set_number(line, "instance", exhibit->number);
        set_number(line, "line", exhibit->line);
        set_text(line, "answer", exhibit->answer);
        if (scene)
            json_object_set_new(line, "scene", scene);
        json_write_line(line, out);
        for (size_t solver = 0; solver < study->solvers.count; solver++)
            json_write_line(story_to_json(&exhibit->stories[solver], &study->solvers.at[solver],
                                          exhibit->number),
                            out);
    }
}
