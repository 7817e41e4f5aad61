#include "runner/stress/account.h"

#include <inttypes.h>

#include "runner/base/escape.h"
#include "runner/report/report.h"

static bool is_usual_for(const Judge *judge, const Schedule *schedule)
{
    const Dialect *const dialect = judge->dialect;
    return dialect->is_usual && schedule->arguments.count == 0 &&
           (!dialect->size || !schedule->size || dialect->size == schedule->size);
}

void write_judges_alike(const Schedule *schedule, const Judge *judge, Buffer *out)
{
    const size_t start = out->length;
    for (size_t i = 0; i < schedule->entry->judges->count; i++) {
        const Judge *const each = &schedule->entry->judges->list[i];
        if (judge ? each->dialect == judge->dialect : is_usual_for(each, schedule))
            buffer_printf(out, "%s%s", out->length > start ? ", " : "", each->name);
    }
    if (out->length == start)
        buffer_printf(out, "`crosscover solve %s`", schedule->entry->problem->name);
}

void account_of_dialect(const Hunt *hunt, const Detection *detection, Buffer *out)
{
    const Score *const usual = detection->scores.at;
    const Judge *const judge = detection->chosen->judge;
    buffer_add_text(out, "The program speaks the dialect of ");
    write_judges_alike(&hunt->schedule, judge, out);
    if (judge)
        buffer_printf(out, " (%s)", judge->dialect->summary);
    buffer_add_text(out, ".\n");
    if (judge && usual->readable > 0 && usual->second == REPLY_RIGHT &&
        judge_gives_several(hunt->schedule.entry->problem, NULL)) {
        buffer_add_text(out, "It goes wrong at the end of an input for ");
        write_judges_alike(&hunt->schedule, NULL, out);
        buffer_add_text(out, "; --judge tests it there.\n");
    }
}

void account_of_misfit(const Hunt *hunt, const Detection *detection, Buffer *out)
{
    buffer_add_text(out, "The program answers in no dialect that was tried, so the failure above "
                         "may be one of form.\n");
    for (size_t i = 0; i < detection->scores.count; i++) {
        const Score *const score = &detection->scores.at[i];
        const Record *const mismatch = score->mismatch;
        if (!mismatch)
            continue;
        buffer_add_text(out, "In that of ");
        write_judges_alike(&hunt->schedule, score->judge, out);
        buffer_add_text(out, ":\n");
        record_describe(&(Record){.reason = mismatch->reason,
                                  .input = mismatch->input,
                                  .results = &mismatch->results[mismatch->result_count - 1],
                                  .result_count = 1},
                        "  ", out);
    }
}

static void write_families(const Hunt *hunt, bool tried, const char *before, Buffer *out)
{
    for (size_t i = 0; i < hunt->schedule.family_count; i++) {
        if (hunt->tally.tried[i] == tried) {
            buffer_printf(out, "%s%s", before, hunt->schedule.families[i]->name);
            before = ", ";
        }
    }
}

static void write_gaps(const Hunt *hunt, Buffer *out)
{
    const Schedule *const schedule = &hunt->schedule;
    Buffer gaps = {0};
    if (hunt->tally.runs_of_several == 0 &&
        judge_gives_several(schedule->entry->problem, schedule->judge))
        buffer_add_text(&gaps, "; a run on several instances");
    if (!schedule_has_reached_full_size(schedule, hunt->next_run))
        buffer_add_text(&gaps, "; most inputs of full size");
    write_families(hunt, false, "; the families ", &gaps);
    if (buffer_span(&gaps).length > 0)
        buffer_printf(out, "Not covered:%s. A larger --cases goes further.\n", gaps.bytes + 1);
    buffer_free(&gaps);
}

void account_of_coverage(const Hunt *hunt, Buffer *out)
{
    const Tally *const tally = &hunt->tally;
    buffer_printf(out, "No %s with seed %" PRIu64 ": %" PRIu64 " cases passed",
                  hunt->slow.round ? "wrong answer" : "failure", hunt->schedule.seed,
                  tally->passed);
    if (tally->slow > 0)
        buffer_printf(out, ", and %" PRIu64 " went unanswered", tally->slow);
    if (tally->undecided > 0)
        buffer_printf(out, ", and our solvers left %" PRIu64 " undecided", tally->undecided);
    if (tally->untaken > 0)
        buffer_printf(out, " (no solver takes %" PRIu64 ")", tally->untaken);
    buffer_add_text(out, ".\n");
    if (tally->runs > 0) {
        buffer_printf(out, "Covered: %" PRIu64 " runs", tally->runs);
        if (tally->runs_of_several > 0)
            buffer_printf(out, ", %" PRIu64 " of them on several instances",
                          tally->runs_of_several);
        buffer_printf(out, "; sizes up to %" PRIu32, tally->largest);
        write_families(hunt, true, "; the families ", out);
        buffer_add_text(out, ".\n");
    }
    write_gaps(hunt, out);
    if (tally->slowest_family && !hunt->slow.round)
        buffer_printf(out, "The program's slowest run took %s, on the family %s.\n",
                      show_seconds(tally->slowest_seconds).text, tally->slowest_family);
}

void account_of_plain_search(PlainSearch search, Buffer *out)
{
    if (search.solver && search.stalls)
        buffer_printf(out,
                      "The plain search, %s, also stalls on this input, needing more than %s. So "
                      "nothing is shown against the program, and a judge's data may be gentler.\n",
                      search.solver, show_seconds(search.seconds).text);
    else if (search.solver)
        buffer_printf(out,
                      "The plain search, %s, answers this input in %s, so the usual pruning is "
                      "enough for it.\n",
                      search.solver, show_seconds(search.seconds).text);
}

static bool allows_all(const Judge *judge, const Batch *batch)
{
    for (size_t i = 0; i < batch->count; i++)
        if (!judge_allows(judge, batch->instances[i]))
            return false;
    return true;
}

/* Judges that share a dialect cannot be told apart, though their ranges may differ. */
static void write_narrower_judges(const Schedule *schedule, const Batch *batch, Buffer *out)
{
    bool any_allows = false;
    for (size_t i = 0; !schedule->judge && i < schedule->entry->judges->count; i++) {
        const Judge *const each = &schedule->entry->judges->list[i];
        if (!is_usual_for(each, schedule))
            continue;
        if (allows_all(each, batch))
            any_allows = true;
        else if (any_allows)
            buffer_printf(out, "  note: %s has no such input; for that judge, add --judge %s\n",
                          each->name, each->name);
    }
}

void account_of_failure(const Hunt *hunt, const Outcome *outcome, Buffer *out)
{
    const Settings *const settings = &hunt->setup.settings;
    const Query query = {settings->entry->problem, outcome->batch.instances[outcome->failed_at],
                         settings->question, settings->judge};
    Record record = *outcome->failure;
    Buffer expected = {0};
    record.input = outcome->text.start;
    if (*outcome_judgement(outcome) && record_answer(&record) && query.question != QUESTION_LIST) {
        if (query.question == QUESTION_COUNT)
            query_write_count(query, record_answer(&record), &expected);
        else
            query_write_output(query, outcome->solutions[outcome->failed_at], 0, &expected);
        buffer_truncate(&expected, span_trim(buffer_span(&expected)).length);
        record.expected = buffer_span(&expected).start;
        if (query.problem->answer.countable && query_output_form(query) != OUTPUT_YES_OR_NO)
            record.witness = NULL; /* it is the expected output */
    }
    record_describe(&record, "  ", out);
    write_narrower_judges(&hunt->schedule, &outcome->batch, out);
    buffer_free(&expected);
}
