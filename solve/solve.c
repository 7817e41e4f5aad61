#include "solve/solve.h"

/* ---- Solutions ---- */

/* Turns a solver's solution into one of the query's instance, valid until the next call. False if
 * the checker rejects it, or memory ran out. */
static bool take_solution(SolveResult *solved, Witness *witness)
{
    const Query query = solved->query;
    if (solved->searched.instance != query.instance) {
        if (!RESERVE(&solved->memory, solved->numbers, solved->number_capacity, witness->length))
            return false;
        *witness = unshuffle(&solved->searched, witness, solved->numbers);
    }
    if (solved->is_wrong || query.problem->answer.check(query.instance, witness, &solved->fault))
        return !solved->is_wrong;
    solved->is_wrong = !solved->fault.out_of_memory;
    solved->memory.exhausted |= solved->fault.out_of_memory;
    return false;
}

static bool on_solution(void *context, const Witness *found)
{
    SolveResult *const solved = context;
    Witness witness = *found;
    if (!take_solution(solved, &witness))
        return false;
    if (solved->query.question == QUESTION_CHEAPEST)
        return cheapest_add(&solved->cheapest, &witness);
    return !solved->hooks.on_solution || solved->hooks.on_solution(solved->hooks.context, &witness);
}

static void take_kept(SolveResult *solved)
{
    Search *const search = &solved->search;
    for (Witness *kept = search->kept; kept < search->kept + search->kept_count; kept++) {
        take_solution(solved, kept);
        if (kept->numbers && kept->numbers == solved->numbers)
            *kept = keep_witness(&solved->memory, *kept);
    }
    if (solved->memory.exhausted) {
        search->kept_count = 0;
        search->stop = STOP_MEMORY;
    }
}

/* Their order is known only once the search has finished. */
static void list_cheapest(SolveResult *solved)
{
    const Hooks hooks = solved->hooks;
    cheapest_sort(&solved->cheapest);
    bool wanted = hooks.on_solution && solved_finished(solved) && !solved->is_wrong;
    for (size_t i = 0; wanted && i < solved->cheapest.count; i++)
        wanted = hooks.on_solution(hooks.context, &solved->cheapest.solutions[i]);
}

/* ---- The search ---- */

static bool on_poll(void *context, const Search *search)
{
    const Hooks *const hooks = &((const SolveResult *)context)->hooks;
    return hooks->on_poll(hooks->context, search);
}

static void on_step(void *context, const Step *step)
{
    const Hooks *const hooks = &((const SolveResult *)context)->hooks;
    hooks->on_step(hooks->context, step);
}

/* What a solver must do to answer the question. */
static Request request_for(SolveResult *solved, uint64_t most)
{
    const Request list = {GOAL_LIST, most, .on_solution = on_solution};
    switch (solved->query.question) {
    case QUESTION_SOLVE: /* a second solution is enough to show that the first is not unique */
        if (query_kind(solved->query) == ANSWER_UNIQUE)
            return (Request){GOAL_LIST, .max_solutions = 2};
        break;
    case QUESTION_COUNT:
        return (Request){GOAL_COUNT, .max_solutions = most};
    case QUESTION_LIST:
        return list;
    case QUESTION_CHEAPEST: /* where nothing costs anything, any solutions will do */
        if (query_kind(solved->query) != ANSWER_LEAST)
            return list;
        return (Request){GOAL_BEST, .cutoff = &solved->cheapest.cutoff, .on_solution = on_solution};
    case QUESTION_FIRST:
        break;
    }
    return (Request){.goal = GOAL_BEST};
}

static void run_solver(SolveResult *solved, const Solver *solver, Terms terms)
{
    Division division = terms.division;
    if (solved->query.question != QUESTION_COUNT)
        division.threads = 1;
    if (division.count == 0 && division.threads <= 1) {
        solver->solve(solved->searched.instance, &solved->search);
        return;
    }
    solved->split = share_count(solver, solved->searched.instance, division, &solved->search);
    if (solved->searched.instance != solved->query.instance)
        solved->split = hash_number(solved->split, terms.seed);
}

void solve(Query query, const Variant *variant, Terms terms, Hooks hooks, SolveResult *solved)
{
    solved->query = query;
    solved->hooks = hooks;
    solved->searched = (Shuffled){.instance = query.instance};
    solved->cheapest = cheapest_new(terms.most_solutions, &solved->search.memory);
    solved->memory = (Memory){0};
    solved->numbers = NULL;
    solved->split = solved->number_capacity = 0;
    solved->is_wrong = false;

    Request request = request_for(solved, terms.most_solutions);
    request.rules_off = variant->rules_off;
    request.limits = terms.limits;
    request.timed = terms.timed;
    request.context = solved;
    request.on_poll = hooks.on_poll ? on_poll : NULL;
    request.on_step = hooks.on_step ? on_step : NULL;

    /* The solvers know nothing of seeds: they are given the instance in another order. */
    const bool is_ready = !terms.is_seeded || !query.problem->shuffle ||
                          query.problem->shuffle(query.instance, &(Random){terms.seed},
                                                 &solved->memory, &solved->searched);
    search_begin(&solved->search, &request);
    if (is_ready)
        run_solver(solved, variant->solver, terms);
    solved->memory.exhausted |= !is_ready;
    search_end(&solved->search);
    take_kept(solved);
    list_cheapest(solved);
}

void solved_release(SolveResult *solved)
{
    search_release(&solved->search);
    memory_release(&solved->memory);
}

void solved_write_answer(const SolveResult *solved, Buffer *out)
{
    const Search *const search = &solved->search;
    const Query query = solved->query;
    if (question_counts(query.question)) {
        answer_write_count(search, out);
        buffer_add_text(out, search->stop == STOP_ENOUGH ? "+" : "");
    } else if (search->kept_count == 0) {
        buffer_add_text(out, ANSWER_NONE);
    } else if (search->kept_count > 1 && query_kind(query) == ANSWER_UNIQUE) {
        buffer_add_text(out, ANSWER_MULTIPLE);
    } else {
        answer_write_for(query.problem, query.instance, search->kept, out);
    }
}
