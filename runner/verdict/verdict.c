#include "runner/verdict/verdict.h"

#include <inttypes.h>
#include <string.h>

/* So that one huge matrix does not flood a report. */
enum { EXCERPT_BYTES = 4000, ANSWER_SHOWN = 40, PROGRAMS_IN_REASON = 3 };

typedef struct VerdictBuilder {
    const Case *one;
    const Attempt *attempts;
    size_t count;
    const Attempt *first; /* to finish with a sound witness; NULL if none did */
    size_t finished;
    Evidence evidence;
    const Witness *our_solution; /* the best in the evidence that one of our solvers found */
    Memory *memory;
    Buffer reason;
} VerdictBuilder;

Record record_for(const Case *one, Memory *memory)
{
    const Query query = case_query(one);
    Buffer name = {0};
    case_write_name(one, &name);
    return (Record){.suite = one->group->suite,
                    .line = one->line,
                    .name = copy_and_free(memory, &name),
                    .problem = query.problem->name,
                    .goal = question_names[query.question],
                    .description = one->group->settings.description,
                    .size = one->size,
                    .input_hash = hash_text(memory, hash_instance(query.problem, query.instance)),
                    .number = one->number};
}

static Buffer *next_reason(VerdictBuilder *builder)
{
    buffer_add_text(&builder->reason, builder->reason.length > 0 ? "; " : "");
    return &builder->reason;
}

static void check_attempts(VerdictBuilder *builder)
{
    for (size_t i = 0; i < builder->count; i++) {
        const Result *const result = &builder->attempts[i].result;
        builder->finished += result_finished(result);
        if (result->detail)
            buffer_printf(next_reason(builder), "%s: %s", result->solver, result->detail);
        else if (result->answer && !builder->first)
            builder->first = &builder->attempts[i];
    }
}

static bool name_unfound(VerdictBuilder *builder, const Attempt *finder, const Attempt *other)
{
    Buffer solution = {0};
    const bool named =
        listing_name_unfound(case_query(builder->one), finder->lister, other->lister, &solution);
    if (named)
        buffer_printf(next_reason(builder), "missing from the list of %s: %s", other->result.solver,
                      buffer_span(&solution).start);
    buffer_free(&solution);
    return named;
}

static bool check_agreement(VerdictBuilder *builder)
{
    const Result *const first = &builder->first->result;
    for (size_t i = 0; i < builder->count; i++) {
        const Result *const other = &builder->attempts[i].result;
        if (!other->answer || other->detail ||
            (strcmp(first->answer, other->answer) == 0 &&
             builder->first->list_sum == builder->attempts[i].list_sum))
            continue;
        buffer_printf(next_reason(builder), "the solvers disagree: %s says %.*s, and %s says %.*s",
                      first->solver, ANSWER_SHOWN, first->answer, other->solver, ANSWER_SHOWN,
                      other->answer);
        if (case_query(builder->one).question == QUESTION_LIST &&
            !name_unfound(builder, builder->first, &builder->attempts[i]))
            name_unfound(builder, &builder->attempts[i], builder->first);
        return false;
    }
    return true;
}

static void add_solution(VerdictBuilder *builder, const char *finder, const Witness *checked)
{
    const char *const answer = builder->evidence.answer;
    if (checked && !evidence_add_solution(&builder->evidence, case_query(builder->one), checked))
        buffer_printf(next_reason(builder),
                      "our solvers are wrong: %s says %.*s, but a solution from %s passes the "
                      "checker and disproves that",
                      builder->first->result.solver, ANSWER_SHOWN, answer, finder);
}

/* The checker vouches for each solution of a list. */
static void add_claim(VerdictBuilder *builder, const char *author, const Claim *claim)
{
    const Query query = case_query(builder->one);
    const char *const answer = builder->evidence.answer;
    add_solution(builder, author, checked_solution(query, claim));
    if (claim && claim->list && !list_is_of_classes(query) &&
        !evidence_add_count(&builder->evidence, claim->list->digits))
        buffer_printf(next_reason(builder),
                      "our solvers are wrong: %s says %.*s, but %s solutions from %s pass the "
                      "checker",
                      builder->first->result.solver, ANSWER_SHOWN, answer, claim->list->digits,
                      author);
}

/* The answer of the solvers that finished stands if they agree, and nothing that the others found
 * before their limits disproves it. */
static void gather_our_evidence(VerdictBuilder *builder)
{
    const Attempt *const first = builder->first;
    if (first && check_agreement(builder))
        builder->evidence =
            (Evidence){first->result.answer, first->solution, .lister = first->lister};
    for (size_t i = 0; i < builder->count; i++) {
        const Attempt *const attempt = &builder->attempts[i];
        const Result *const result = &attempt->result;
        add_solution(builder, result->solver, attempt->solution);
        if (!builder->evidence.lister.variant && attempt->solution)
            builder->evidence.lister = attempt->lister;
        if (result->at_least && !evidence_add_count(&builder->evidence, result->at_least) && first)
            buffer_printf(next_reason(builder),
                          "the solvers disagree: %s says %.*s, and %s counted at least %.*s",
                          first->result.solver, ANSWER_SHOWN, first->result.answer, result->solver,
                          ANSWER_SHOWN, result->at_least);
    }
    builder->our_solution = builder->evidence.solution;
}

/* Returns what the expectation adds for judging a program: nothing, once it is disproved. */
static Evidence check_expectation(VerdictBuilder *builder)
{
    const Case *const one = builder->one;
    const Expectation *const source = &one->group->expectation;
    Error why;
    if (evidence_test(&builder->evidence, case_query(one), one->expected, &why) != CLAIM_IS_WRONG)
        return evidence_of_claim(case_query(one), one->expected, builder->memory);
    Buffer *const reason = next_reason(builder);
    const bool solvers_agree = builder->evidence.answer && builder->finished > 1;
    if (source->file && source->at.line == 0)
        buffer_printf(reason, "%s:%" PRIu64 ":%" PRIu64 ": the answer file %s: %s", source->file,
                      why.at.line, why.at.column,
                      solvers_agree ? "is wrong, as our solvers agree" : "differs", why.message);
    else
        buffer_printf(reason, "the expectation is not met: %s", why.message);
    return (Evidence){0};
}

static const char *author_of(const Submission *submission)
{
    return submission->file             ? submission->file
           : submission->program->given ? submission->program->name
                                        : "the program";
}

/* A CE says nothing of this case, so those come last. */
void explain_rejections(const Result *results, size_t count, Buffer *reason)
{
    size_t rejected = 0;
    for (size_t i = 0; i < 2 * count; i++) {
        const Result *const result = &results[i % count];
        if (!result_rejected(result) || result_did_not_compile(result) != (i >= count) ||
            rejected++ >= PROGRAMS_IN_REASON)
            continue;
        buffer_add_text(reason, reason->length > 0 ? "; " : "");
        if (result->program || count > 1)
            buffer_printf(reason, "%s: ", result->solver);
        buffer_printf(reason, "%s: %s", result->judgement, result->detail);
    }
    if (rejected > PROGRAMS_IN_REASON)
        buffer_printf(reason, "; and %zu more of the %zu programs", rejected - PROGRAMS_IN_REASON,
                      count);
}

/* Solutions come first, since one that passes the checker may disprove our own answer, or that of
 * another program. */
static void check_claims(VerdictBuilder *builder, Submissions submissions, Result *results)
{
    const Case *const one = builder->one;
    add_claim(builder, "the expectation", one->expected);
    for (size_t i = 0; i < submissions.count; i++)
        add_claim(builder, author_of(&submissions.at[i]),
                  submission_claim(&submissions.at[i], one));
    const Evidence expected = one->expected ? check_expectation(builder) : (Evidence){0};
    for (size_t i = 0; i < submissions.count; i++)
        results[i] = submission_judge(&submissions.at[i], one, &builder->evidence, &expected,
                                      builder->memory);
    explain_rejections(results, submissions.count, &builder->reason);
}

static void explain_no_solver(VerdictBuilder *builder)
{
    const Variants variants = builder->one->group->variants;
    buffer_add_text(next_reason(builder), "none of the chosen solvers takes this case");
    for (size_t i = 0; i < variants.count; i++)
        buffer_printf(next_reason(builder), "%s does not take %s", variants.at[i].label,
                      solver_lacks(variants.at[i].variant.kind));
}

static void check_limits(VerdictBuilder *builder)
{
    if (builder->count == 0)
        explain_no_solver(builder);
    for (size_t i = 0; i < builder->count; i++) {
        const Result *const result = &builder->attempts[i].result;
        if (result->status == STATUS_LIMIT)
            buffer_printf(next_reason(builder), "%s hit its %s limit", result->solver,
                          result->limit);
    }
}

/* A program that passes its own limit is judged for that. */
static void check_killed_programs(VerdictBuilder *builder, const Result *results, size_t count)
{
    for (const Result *result = results; result < results + count; result++)
        if (result->status == STATUS_LIMIT)
            buffer_printf(next_reason(builder), "%s: %s", result->solver, result->detail);
}

static const char *keep_excerpt(Buffer *text, Memory *memory)
{
    if (buffer_span(text).length > EXCERPT_BYTES) {
        buffer_truncate(text, EXCERPT_BYTES);
        buffer_add_text(text, "\n...\n");
    }
    return copy_and_free(memory, text);
}

const char *excerpt_of(Span text, Memory *memory)
{
    Buffer start = {0};
    buffer_add(&start, text.start, text.length > EXCERPT_BYTES ? EXCERPT_BYTES + 1 : text.length);
    return keep_excerpt(&start, memory);
}

const char *input_excerpt(const Case *one, Memory *memory)
{
    Buffer text = {0};
    case_write_input(one, &text);
    return keep_excerpt(&text, memory);
}

/* Whether the failure is one of a run on several instances, which is then the input to show. */
static bool whole_run_failed(Submissions submissions, const Result *results)
{
    bool failed = false;
    for (size_t i = 0; i < submissions.count; i++) {
        if (!result_rejected(&results[i]) || result_did_not_compile(&results[i]))
            continue;
        if (!submissions.at[i].whole.judgement)
            return false;
        failed = submissions.at[i].count > 1;
    }
    return failed;
}

static void add_excerpts(const VerdictBuilder *builder, Submissions submissions, Record *record)
{
    const Query query = case_query(builder->one);
    Buffer text = {0};
    record->input = whole_run_failed(submissions, record->results + builder->count)
                        ? excerpt_of(builder->one->group->input, builder->memory)
                        : input_excerpt(builder->one, builder->memory);
    if (builder->one->expected) {
        claim_write(query, builder->one->expected, &text);
        record->expected = keep_excerpt(&text, builder->memory);
    }
    if (builder->our_solution) {
        query.problem->answer.write_witness(query.instance, builder->our_solution, &text);
        record->witness = keep_excerpt(&text, builder->memory);
    }
}

const Witness *record_decide(Record *record, const Case *one, const Attempt *attempts, size_t count,
                             Submissions submissions, Memory *memory)
{
    VerdictBuilder builder = {.one = one, .attempts = attempts, .count = count, .memory = memory};
    record->result_count = count + submissions.count;
    record->results = NEW(memory, Result, record->result_count);
    for (size_t i = 0; i < count; i++)
        record->results[i] = attempts[i].result;

    check_attempts(&builder);
    gather_our_evidence(&builder);
    check_claims(&builder, submissions, record->results + count);
    record->verdict = VERDICT_FAIL;
    if (builder.reason.length == 0) {
        /* `check` asks only about the answer file, so our limits matter only if that is open. */
        if (submissions.count == 0 || !submissions.at->file || !record->results[count].judgement)
            check_limits(&builder);
        check_killed_programs(&builder, record->results + count, submissions.count);
        record->verdict = builder.reason.length > 0 ? VERDICT_UNDECIDED : VERDICT_PASS;
    }
    check_alloc(!builder.reason.failed);
    if (record->verdict != VERDICT_PASS) {
        record->reason = copy_and_free(memory, &builder.reason);
        add_excerpts(&builder, submissions, record);
    }
    record->caveat = caveat_names[record_caveat(record)];
    return builder.our_solution;
}
