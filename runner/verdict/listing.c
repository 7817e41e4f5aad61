#include "runner/verdict/listing.h"

#include <inttypes.h>

#include "runner/base/console.h"

enum { SOLUTION_SHOWN = 240 };

/* One run of a search, until it meets the solution that is sought. */
typedef struct Pass {
    Query query;
    bool (*is_sought)(struct Pass *pass, const Witness *normalised);
    uint64_t count; /* of the solutions before the one at hand */
    bool has_met;
    Witness met;
    Memory scratch; /* for the solution at hand, and so for `met` */

    uint64_t salt, sum;
    Names fingerprints;
    uint32_t earlier; /* the number of the solution that has the same fingerprint as `met` */
    const SolutionList *list;
    uint64_t *times; /* that each of its entries has been found */
    bool is_listed;  /* a solution that is written as `met` is */
    AnswerIndex index;
    Memory memory;
} Pass;

static bool on_solution(void *context, const Witness *witness)
{
    Pass *const pass = context;
    memory_release(&pass->scratch);
    pass->met = keep_witness(&pass->scratch, *witness);
    check_alloc(!pass->scratch.exhausted &&
                witness_normalise(pass->query.problem, &pass->met, &pass->scratch));
    pass->has_met = pass->is_sought(pass, &pass->met);
    pass->count += !pass->has_met;
    return !pass->has_met && !pass->memory.exhausted;
}

static bool on_poll(void *context, const Search *search)
{
    (void)context;
    (void)search;
    return !interrupted();
}

static void pass_solve(Pass *pass, Lister lister, SolveResult *solved)
{
    pass->query.question = QUESTION_LIST; /* an expected list may be held against a count */
    solve(pass->query, lister.variant, lister.terms, (Hooks){pass, on_solution, .on_poll = on_poll},
          solved);
    if (pass->memory.exhausted)
        solved->search.stop = STOP_MEMORY;
}

/* Returns why the search stopped, if it did. */
static Stop pass_run(Pass *pass, Lister lister)
{
    SolveResult solved;
    pass_solve(pass, lister, &solved);
    const Stop stop = solved.search.stop;
    solved_release(&solved);
    return stop;
}

static void pass_free(Pass *pass)
{
    memory_release(&pass->scratch);
    memory_release(&pass->index.memory);
    memory_release(&pass->memory);
}

static void write_met(const Pass *pass, Buffer *out)
{
    Buffer text = {0};
    pass->query.problem->answer.write_witness(pass->query.instance, &pass->met, &text);
    const Span whole = span_trim(buffer_span(&text));
    Span rest = span_shorten(whole, SOLUTION_SHOWN);
    buffer_add_char(out, '[');
    for (Span line; span_cut(&rest, '\n', &line);)
        buffer_printf(out, "%.*s / ", (int)line.length, line.start);
    buffer_printf(out, "%.*s%s]", (int)rest.length, rest.start,
                  whole.length > SOLUTION_SHOWN ? "..." : "");
    buffer_free(&text);
}

/* ---- One solver's list ---- */

static bool seems_repeated(Pass *pass, const Witness *solution)
{
    const uint64_t fingerprint = witness_fingerprint(solution, pass->salt);
    pass->sum += pass->salt == 0 ? fingerprint : witness_fingerprint(solution, 0);
    pass->earlier = names_add(&pass->fingerprints, &pass->memory, (const char *)&fingerprint,
                              sizeof fingerprint);
    return pass->earlier != NO_NAME && pass->earlier < pass->count;
}

static bool is_earlier(Pass *pass, const Witness *solution)
{
    (void)solution;
    return pass->count == pass->earlier;
}

/* False if two solutions that differ had one fingerprint. */
static bool confirm_repeat(const Pass *pass, Lister lister, SolveResult *solved, Buffer *fault)
{
    Pass again = {pass->query, is_earlier, .earlier = pass->earlier};
    const Stop stop = pass_run(&again, lister);
    const bool is_repeated = again.has_met && witnesses_equal(&again.met, &pass->met);
    if (is_repeated) {
        buffer_add_text(fault, "it lists a solution twice: ");
        write_met(pass, fault);
    } else if (!again.has_met) {
        solved->search.stop = limit_name(stop) ? stop : STOP_TIME;
        solved->search.solutions = pass->count;
    }
    pass_free(&again);
    return is_repeated || !again.has_met;
}

uint64_t listing_solve(Query query, Lister lister, SolveResult *solved, Buffer *fault)
{
    for (uint64_t salt = 0;; salt++) {
        Pass pass = {query, seems_repeated, .salt = salt,
                     .memory = {.limit = lister.terms.limits.bytes / 2}};
        pass_solve(&pass, lister, solved);
        if (solved->is_wrong)
            buffer_printf(fault, "solution %" PRIu64 " of its list is invalid: %s", pass.count + 1,
                          solved->fault.message);
        const bool is_settled =
            solved->is_wrong || !pass.has_met || confirm_repeat(&pass, lister, solved, fault);
        pass_free(&pass);
        if (is_settled)
            return list_is_of_classes(query) ? 0 : pass.sum;
        solved_release(solved);
    }
}

/* ---- Naming what is missing ---- */

static bool name_sought(Pass *pass, Lister lister, Buffer *out)
{
    if (lister.variant && !list_is_of_classes(pass->query))
        pass_run(pass, lister);
    if (pass->has_met)
        write_met(pass, out);
    buffer_add_text(out, pass->has_met && pass->is_listed ? " once more" : "");
    pass_free(pass);
    return pass->has_met;
}

static bool is_unlisted(Pass *pass, const Witness *solution)
{
    uint32_t place;
    if (!list_find(pass->list, pass->query, solution, &pass->index, &place))
        return false;
    pass->is_listed = place != NO_NAME;
    return !pass->is_listed || ++pass->times[place] > pass->list->listed.at[place].times;
}

bool listing_name_unlisted(Query query, Lister lister, const SolutionList *list, Buffer *out)
{
    Pass pass = {query, is_unlisted, .list = list};
    pass.times = NEW(&pass.memory, uint64_t, list->listed.count);
    return name_sought(&pass, lister, out);
}

static bool is_unfound(Pass *pass, const Witness *solution)
{
    const uint64_t fingerprint = witness_fingerprint(solution, 0);
    return names_find(&pass->fingerprints, (const char *)&fingerprint, sizeof fingerprint) ==
           NO_NAME;
}

bool listing_name_unfound(Query query, Lister lister, Lister other, Buffer *out)
{
    Pass pass = {query, .is_sought = seems_repeated};
    if (pass_run(&pass, other) != STOP_NONE)
        lister.variant = NULL;
    pass.is_sought = is_unfound;
    pass.has_met = false;
    return name_sought(&pass, lister, out);
}
