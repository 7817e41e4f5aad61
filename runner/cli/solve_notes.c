/* What `solve` writes on standard error: the progress line, statistics, and notes on an answer. */
#include "runner/cli/solving.h"

#include <inttypes.h>

#include "runner/base/console.h"
#include "runner/base/escape.h"

/* A count is sampled for its progress line once that costs only a small part of its time. */
static const double SAMPLE_AFTER = 5, SAMPLE_SECONDS = 0.25;

static void write_time_left(Solving *solving, const Search *search, double elapsed, Buffer *line)
{
    if (solving_counts(solving) && !solving->sampled && elapsed > SAMPLE_AFTER)
        sample_count(solving, search, SAMPLE_SECONDS);
    const double own_opinion = search->estimate ? search->estimate(search->estimate_state) : 0;
    const long double done = forecast_part_done(solving, search, own_opinion).likely;
    if (done == 0)
        return;
    buffer_printf(line, ", about %.3Lg%% done", 100 * done);
    /* A search that is to stop at its first solutions may meet them anywhere. */
    if (solving_counts(solving) ? solving->options->settings.terms.most_solutions > 0
                                : solving->problem->answer.kind(solving->instance) != ANSWER_LEAST)
        return;
    buffer_add_text(line, ", ");
    write_duration(elapsed / done - elapsed, line);
    buffer_add_text(line, " left");
}

bool show_progress(void *context, const Search *search)
{
    Solving *const solving = context;
    console_flush();
    if (solving->started_at == 0)
        solving->started_at = wall_seconds();
    if (progress_due() && wall_seconds() > solving->started_at + 0.5) {
        const double elapsed = wall_seconds() - solving->started_at;
        Buffer line = {0};
        buffer_printf(&line, "%.3g nodes/s, ", (double)search->counters.nodes / elapsed);
        if (search->request.goal == GOAL_BEST && search->kept_count > 0)
            buffer_printf(&line, "best so far %" PRIu64, search->kept[0].value);
        else
            buffer_printf(&line, "%.7Lg found", solutions_so_far(search));
        write_time_left(solving, search, elapsed, &line);
        progress_show("%.79s", buffer_text(&line));
        buffer_free(&line);
    }
    return !interrupted();
}

void print_stats(const Solving *solving, const Search *search)
{
    const Counters *const counters = &search->counters;
    const Solver *const solver = solving->variant.solver;
    Buffer text = {0};
    buffer_printf(&text,
                  "instance=%" PRIu64 " solver=%s status=%s nodes=%" PRIu64 " guesses=%" PRIu64
                  " build_seconds=%.6f search_seconds=%.6f",
                  solving->input.reader.instances, solving->solver_label,
                  status_names[search_status(search)], counters->nodes, counters->guesses,
                  counters->build_seconds, counters->search_seconds);
    if (counters->items > 0)
        buffer_printf(&text, " items=%" PRIu64 " options=%" PRIu64, counters->items,
                      counters->options);
    buffer_printf(&text, " build_nodes=%" PRIu64 "\n  fired:", counters->build_nodes);
    for (uint32_t i = 0; i < solver->rule_count; i++)
        if (rule_on(search, i))
            buffer_printf(&text, " %s=%" PRIu64, solver->rules[i].name, counters->fired[i]);
    buffer_add_char(&text, '\n');
    print_aside(&text);
}

static void note_on_instance(const Solving *solving, const char *words)
{
    Error note;
    error_set(&note, solving->input.reader.start, "%s", words);
    show_error(solving->input.file.name, &note);
}

static void show_solution(Solving *solving, const Witness *witness)
{
    Buffer escaped = {0};
    buffer_truncate(&solving->text, 0);
    solving->problem->answer.write_witness(solving->instance, witness, &solving->text);
    escape_lines(&escaped, buffer_span(&solving->text));
    print_aside(&escaped);
}

static void explain_limit(Solving *solving, const Search *search)
{
    const bool has_best = !solving_counts(solving) && search->kept_count > 0;
    Buffer words = {0};
    buffer_printf(&words, "stopped by the %s%s after %" PRIu64 " nodes",
                  result_of_search(search).limit, interrupted() ? "" : " limit",
                  search->counters.nodes);
    if (solving_counts(solving)) {
        buffer_add_text(&words, ", with at least ");
        answer_write_count(search, &words);
        buffer_add_text(&words, " solutions (a lower bound)");
        if (search->part_done > 0)
            buffer_printf(&words, " and about %.3g%% of the search done", 100 * search->part_done);
    } else if (has_best && solving->problem->answer.kind(solving->instance) == ANSWER_LEAST) {
        buffer_printf(&words,
                      "; the best so far is %" PRIu64 ", by this solution:", search->kept[0].value);
    } else if (has_best) {
        buffer_add_text(&words, ", having found this solution:");
    }
    note_on_instance(solving, buffer_span(&words).start);
    buffer_free(&words);
    if (has_best)
        show_solution(solving, &search->kept[0]);
}

static void explain_cheapest(Solving *solving)
{
    const Cheapest *const list = &solving->solved.cheapest;
    note_on_instance(
        solving, copy_printf(&solving->memory,
                             "the least cost is %" PRIu64 "; the %zu listed%s cost up to %" PRIu64,
                             list->solutions[0].value, list->count,
                             list->count < list->wanted ? ", which are all there are," : "",
                             list->solutions[list->count - 1].value));
}

/* Where the output is a solution itself, it does not show the value that was minimised. */
static void explain_solution(Solving *solving, const Witness *best)
{
    const Problem *const problem = solving->problem;
    if (best->length == 0)
        note_on_instance(solving, "the solution is to choose nothing");
    if (problem->answer.read_witness && problem->answer.kind(solving->instance) == ANSWER_LEAST &&
        !solving->as_json)
        note_on_instance(solving,
                         copy_printf(&solving->memory, "the least cost is %" PRIu64, best->value));
}

void explain(Solving *solving, const Search *search)
{
    const Status status = search_status(search);
    Error why;
    if (status == STATUS_LIMIT)
        explain_limit(solving, search);
    else if (solving->solved.cheapest.count > 0 && !solving->as_json)
        explain_cheapest(solving);
    else if (search->request.goal == GOAL_BEST && search->kept_count > 0)
        explain_solution(solving, &search->kept[0]);
    else if (status == STATUS_NONE && solving->problem->answer.explain_none &&
             solving->problem->answer.explain_none(solving->instance, &why))
        note_on_instance(solving, why.message);
}
