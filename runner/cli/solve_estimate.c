/* Forecasts of a count. Samples of the tree tell how many solutions there are. How long the chosen
 * solver will take depends on its own tricks, so that is judged from how far it has got. */
#include "runner/cli/solving.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "runner/base/console.h"
#include "runner/record/json.h"

static const double ESTIMATE_SECONDS = 1;

typedef struct Range {
    long double likely, low, high;
} Range;

Limits estimate_limits(const Solving *solving)
{
    Limits limits = options_limits(solving->options, ESTIMATE_SECONDS);
    limits.seconds = fmin(limits.seconds, ESTIMATE_SECONDS) / 2;
    return limits;
}

static bool is_uninterrupted(void *context, const Search *search)
{
    (void)context, (void)search;
    return !interrupted();
}

/* Sets `tree`, in about so many seconds, and in the memory that the search leaves. */
static void sample_count(Solving *solving, const Search *search, double seconds)
{
    const Options *const options = solving->options;
    Request request = {.limits = options_limits(options, 0), .on_poll = is_uninterrupted};
    request.limits.seconds = seconds;
    request.limits.bytes = memory_left(&search->memory) + 1; /* 0 would be no limit */
    solving->tree = estimate_count(options->entry->reduce, solving->instance, request,
                                   settings_seed(&options->settings));
    solving->sampled = true;
}

static long double solutions_so_far(const Search *search)
{
    Buffer count = {0};
    answer_write_count(search, &count);
    const long double solutions = strtold(buffer_span(&count).start, NULL);
    buffer_free(&count);
    return solutions;
}

/* In a deep tree a few paths hold most of the weight. If one sample outweighs the rest, others that
 * were not drawn may outweigh that one, so the mean is only likely to be below the count. */
static bool samples_agree(TreeEstimate tree)
{
    return tree.error < tree.solutions / 2;
}

/* There are two opinions: the solver's own, and the fraction of the likely solutions that it has
 * found. Either can be far out, so they give the spread, and their geometric mean is taken, unless
 * they are so far apart that it would mean nothing. An opinion of 0 is none. */
static Range forecast_part_done(const Solving *solving, const Search *search, double own_opinion)
{
    enum { WIDEST_SPREAD = 1000 };
    const long double due =
        solving->tree.solutions / fmax(1, solving->options->settings.terms.division.count);
    const long double found = due > 0 ? solutions_so_far(search) / due : 0;
    if (found > 0 && own_opinion == 0 && !samples_agree(solving->tree))
        return (Range){0};
    const long double one = found > 0 && found < 1 ? found : own_opinion;
    const long double other = own_opinion > 0 ? own_opinion : one;
    const Range done = {sqrtl(one) * sqrtl(other), fminl(one, other), fmaxl(one, other)};
    return done.high <= WIDEST_SPREAD * done.low ? done : (Range){0};
}

static void write_duration(long double seconds, Buffer *out)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"s", 1}, {"minutes", 60}, {"hours", 3600}, {"days", 86400}, {"years", 31557600}};
    size_t unit = 0;
    while (unit + 1 < COUNT_OF(units) && seconds >= 2 * units[unit + 1].seconds)
        unit++;
    const long double amount = seconds / units[unit].seconds;
    if (amount >= 10 && amount < 10000)
        buffer_printf(out, "%.0Lf %s", amount, units[unit].name);
    else
        buffer_printf(out, "%.2Lg %s", amount, units[unit].name);
}

/* ---- The progress line ---- */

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
                                : !solving_minimises(solving))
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

/* ---- --estimate ---- */

typedef struct Forecast {
    bool exact;          /* the count has finished */
    const char *unknown; /* why the samples tell nothing, or NULL */
    Range solutions;     /* `high` is 0 if nothing tells */
    Range seconds;       /* `likely` is 0 if nothing tells */
} Forecast;

static const char *why_samples_fail(TreeEstimate tree, long double found)
{
    enum { FAR_MORE = 10 };
    if (tree.is_too_large || !isfinite(FAR_MORE * fmaxl(tree.solutions, found)))
        return "the search is too vast to sample";
    if (tree.solutions == 0)
        return "too rare to sample";
    return found > FAR_MORE * tree.solutions ? "more than the samples suggest" : NULL;
}

/* The spread is two standard errors, taken as a factor since the samples are skewed. Where they do
 * not agree, Markov's inequality still holds: their mean is over 20 times the count in at most one
 * estimate of 20. */
static Range likely_solutions(TreeEstimate tree, long double found)
{
    enum { MARKOV_FACTOR = 20 };
    const long double likely = fmaxl(tree.solutions, found);
    if (!samples_agree(tree))
        return (Range){likely, fmaxl(likely / MARKOV_FACTOR, found), 0};
    const long double factor = expl(2 * tree.error / tree.solutions);
    return (Range){likely, fmaxl(likely / factor, found), likely * factor};
}

static Forecast make_forecast(const Solving *solving, const Search *search)
{
    const long double found = solutions_so_far(search);
    const long double spent = search->counters.build_seconds + search->counters.search_seconds;
    if (search_status(search) != STATUS_LIMIT)
        return (Forecast){
            .exact = true, .solutions = {found, found, found}, .seconds = {spent, spent, spent}};
    Forecast forecast = {.unknown = why_samples_fail(solving->tree, found)};
    forecast.solutions =
        forecast.unknown ? (Range){found, found, 0} : likely_solutions(solving->tree, found);
    const Range done = forecast_part_done(solving, search, search->part_done);
    if (done.likely > 0) {
        const long double seconds = spent / done.likely;
        forecast.seconds = (Range){seconds, fmaxl(spent, fminl(spent / done.high, seconds / 2)),
                                   fmaxl(spent / done.low, seconds * 2)};
    }
    return forecast;
}

static void write_forecast(const Forecast *forecast, const Search *search, Buffer *out)
{
    const Range solutions = forecast->solutions, seconds = forecast->seconds;
    buffer_add_text(out, "estimate: ");
    if (forecast->exact || forecast->unknown) {
        buffer_add_text(out, forecast->exact ? "exactly " : "at least ");
        answer_write_count(search, out);
        buffer_printf(out, " solutions (%s)",
                      forecast->exact ? "the count finished" : forecast->unknown);
    } else if (solutions.high == 0) {
        buffer_printf(out, "probably at least %.3Lg solutions (the samples differ widely)",
                      solutions.low);
    } else {
        buffer_printf(out, "about %.3Lg solutions (%.3Lg to %.3Lg)", solutions.likely,
                      solutions.low, solutions.high);
    }
    if (seconds.likely == 0) {
        buffer_add_text(out, ", in an unknown time");
        return;
    }
    buffer_add_text(out, forecast->exact ? ", in " : ", in about ");
    write_duration(seconds.likely, out);
    if (forecast->exact)
        return;
    buffer_add_text(out, " (");
    write_duration(seconds.low, out);
    buffer_add_text(out, " to ");
    write_duration(seconds.high, out);
    buffer_add_char(out, ')');
}

static void add_figure(Buffer *out, const char *key, long double figure, bool is_count, bool known)
{
    if (!known)
        json_add_literal(out, key, "null");
    else if (is_count && figure < 0x1p63L)
        json_add_number(out, key, (uint64_t)llroundl(figure));
    else
        json_add_real(out, key, (double)fminl(figure, DBL_MAX));
}

static const char *forecast_as_json(const Forecast *forecast, Memory *memory)
{
    const Range solutions = forecast->solutions, seconds = forecast->seconds;
    const bool has_time = forecast->exact || seconds.likely > 0;
    Buffer text = {0};
    json_open(&text, NULL, '{');
    add_figure(&text, "solutions", solutions.likely, true, true);
    add_figure(&text, "solutions_low", solutions.low, true, true);
    add_figure(&text, "solutions_high", solutions.high, true,
               forecast->exact || solutions.high > 0);
    add_figure(&text, "seconds", seconds.likely, false, has_time);
    add_figure(&text, "seconds_low", seconds.low, false, has_time);
    add_figure(&text, "seconds_high", seconds.high, false, has_time);
    json_add_bool(&text, "exact", forecast->exact);
    json_close(&text, '}');
    return copy_and_free(memory, &text);
}

/* Keeps what the search found, and frees what its solver held. */
static void keep_only_results(Search *search, Memory *memory)
{
    Count overflow = {0};
    check_alloc(count_add(&overflow, memory, &search->overflow));
    search->overflow = overflow;
    for (size_t i = 0; i < search->kept_count; i++)
        search->kept[i] = keep_witness(memory, search->kept[i]);
    check_alloc(!memory->exhausted);
    search_release(search);
}

bool print_estimate(Solving *solving, Search *search)
{
    if (search_status(search) == STATUS_LIMIT) {
        keep_only_results(search, &solving->memory);
        sample_count(solving, search, estimate_limits(solving).seconds);
        if ((solving->tree.samples < 2 && !solving->tree.is_too_large) || interrupted())
            return false;
    }
    const Forecast forecast = make_forecast(solving, search);
    Buffer text = {0};
    write_forecast(&forecast, search, &text);
    const char *const words = copy_and_free(&solving->memory, &text);
    if (solving->as_json) {
        Result result = result_of_search(search);
        result.estimate = forecast_as_json(&forecast, &solving->memory);
        print_record(solving, (Record){.results = &result, .reason = words});
    } else {
        buffer_printf(console_out(), "%s\n", words);
    }
    return true;
}
