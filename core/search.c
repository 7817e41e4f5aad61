#include "core/search.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

/* Reading the clock is a system call, so it is done about once a millisecond at the most. */
enum { NODES_PER_POLL = 1 << 13, STEPS_PER_POLL = 1 << 21 };

double cpu_seconds(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void search_schedule_check(Search *search)
{
    const uint64_t limit = search->request.limits.nodes;
    if (tracing(search) || search->stop != STOP_NONE)
        search->next_check = 0;
    else
        search->next_check = limit && limit < search->next_poll ? limit : search->next_poll;
}

void search_begin(Search *search, const Request *request)
{
    *search = (Search){.request = *request,
                       .memory.limit = request->limits.bytes,
                       .work_to_poll = STEPS_PER_POLL,
                       .next_poll = NODES_PER_POLL};
    if (request->timed || request->limits.seconds > 0)
        search->started_at = cpu_seconds();
    search_schedule_check(search);
}

void search_end(Search *search)
{
    search->estimate = NULL;
    if (search->memory.exhausted)
        search->stop = STOP_MEMORY;
    if (search->request.timed)
        search->counters.search_seconds +=
            cpu_seconds() - search->started_at - search->counters.build_seconds;
}

void search_release(Search *search)
{
    memory_release(&search->memory);
}

Status search_status(const Search *search)
{
    if (search->memory.exhausted || (search->stop != STOP_NONE && search->stop != STOP_ENOUGH))
        return STATUS_LIMIT;
    return search->solutions > 0 || search->overflow.length > 0 ? STATUS_SOLVED : STATUS_NONE;
}

bool search_total(const Search *search, Memory *memory, Count *total)
{
    return count_add(total, memory, &search->overflow) &&
           count_add_words(total, memory, &search->solutions, 1);
}

bool search_stop(Search *search, Stop reason)
{
    if (search->stop == STOP_NONE) {
        search->stop = reason;
        if (reason != STOP_ENOUGH && search->estimate)
            search->part_done = search->estimate(search->estimate_state);
    }
    search->next_check = 0;
    search->work_to_poll = 0;
    return false;
}

bool search_poll(Search *search)
{
    const Request *const request = &search->request;
    if (!search_running(search))
        return search_stop(search, STOP_MEMORY);
    if (request->limits.seconds > 0 && cpu_seconds() - search->started_at > request->limits.seconds)
        return search_stop(search, STOP_TIME);
    if (request->on_poll && !request->on_poll(request->context, search))
        return search_stop(search, STOP_INTERRUPTED);
    search->work_to_poll = STEPS_PER_POLL;
    search->next_poll = search->counters.nodes + NODES_PER_POLL;
    search_schedule_check(search);
    return true;
}

bool search_enter_many(Search *search, uint64_t nodes, uint64_t guesses)
{
    Counters *const counters = &search->counters;
    const uint64_t limit = search->request.limits.nodes;
    if (search->stop != STOP_NONE)
        return false;
    if (limit && counters->nodes + nodes > limit) {
        counters->nodes = limit;
        return search_stop(search, STOP_NODES);
    }
    counters->nodes += nodes;
    counters->guesses += guesses;
    return counters->nodes < search->next_poll || search_poll(search);
}

bool search_enter_slowly(Search *search, bool guess)
{
    if (!search_enter_many(search, 1, guess))
        return false;
    if (tracing(search))
        trace(search, (Step){.kind = STEP_ENTER, .guess = guess});
    return true;
}

void search_begin_build(Search *search)
{
    if (search->request.timed)
        search->build_started_at = cpu_seconds();
}

void search_end_build(Search *search)
{
    if (search->request.timed)
        search->counters.build_seconds += cpu_seconds() - search->build_started_at;
}

static bool keep(Search *search, const Witness *witness)
{
    if (search->request.goal == GOAL_BEST && search->kept_count > 0) {
        if (search->request.cutoff && witness->value >= search->kept[0].value)
            return true;
        memory_free(&search->memory, (void *)search->kept[--search->kept_count].numbers);
    }
    if (search->kept_count == KEPT_WITNESSES)
        return true;
    uint32_t *numbers;
    if (!ALLOCATE(&search->memory, numbers, witness->length))
        return search_stop(search, STOP_MEMORY);
    if (witness->length > 0)
        memcpy(numbers, witness->numbers, witness->length * sizeof *numbers);
    search->kept[search->kept_count++] = (Witness){witness->value, numbers, witness->length};
    return true;
}

bool search_found(Search *search, const Witness *witness)
{
    const Request *const request = &search->request;
    if (search->stop != STOP_NONE || !keep(search, witness))
        return false;
    if (tracing(search))
        trace(search, (Step){.kind = STEP_SOLUTION});
    if (request->on_solution && !request->on_solution(request->context, witness))
        search_stop(search, STOP_ENOUGH);
    return search_found_many(search, 1);
}

bool search_found_as_is(const void *context, const Witness *witness, Search *search)
{
    (void)context;
    return search_found(search, witness);
}

bool search_found_many(Search *search, uint64_t count)
{
    const uint64_t most = search->request.goal == GOAL_BEST ? 0 : search->request.max_solutions;
    if (most && count >= most - search->solutions) {
        search->solutions = most;
        return search_stop(search, STOP_ENOUGH);
    }
    if (count <= UINT64_MAX - search->solutions)
        search->solutions += count;
    else if (!count_add_words(&search->overflow, &search->memory, &count, 1))
        return search_stop(search, STOP_MEMORY);
    return search->stop == STOP_NONE;
}

bool search_found_words(Search *search, const uint64_t *words, size_t word_count)
{
    while (word_count > 1 && words[word_count - 1] == 0)
        word_count--;
    if (word_count <= 1)
        return search_found_many(search, word_count ? words[0] : 0);
    if (search->request.max_solutions)
        return search_found_many(search, UINT64_MAX);
    if (!count_add_words(&search->overflow, &search->memory, words, word_count))
        return search_stop(search, STOP_MEMORY);
    return search->stop == STOP_NONE;
}

bool search_found_count(Search *search, const Count *count)
{
    if (search->request.max_solutions || count_saturated(count) < UINT64_MAX)
        return search_found_many(search, count_saturated(count));
    if (!count_add(&search->overflow, &search->memory, count))
        return search_stop(search, STOP_MEMORY);
    return search->stop == STOP_NONE;
}

void trace_words(const Search *search, const char *format, ...)
{
    char words[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    trace(search, (Step){.kind = STEP_SAY, .words = words});
}
