/* How steps are grouped into a trace, on scripted searches whose every step is known. */
#include "tests/support/testing.h"

#include "solve/trace.h"

enum { ORDER, TWIN, BOUND, RULE_COUNT };

static const Rule rules[RULE_COUNT] = {[ORDER] = {"order", RULE_ORDER, ""},
                                       [TWIN] = {"twin", RULE_EQUIVALENCE, ""},
                                       [BOUND] = {"bound", RULE_FEASIBILITY, ""}};

/* In a script "(" enters a node, "?" a guess, and ")" leaves. A letter is said, a digit is a rule,
 * "+" a move, "@" an aim and "!" a solution. "#" counts three solutions, "~" gives nodes up, and
 * "<" takes moves back. */
static void play(const void *script, Search *search)
{
    for (const char *step = script; *step; step++) {
        if ((*step == '(' || *step == '?') && !search_enter(search, *step == '?'))
            return;
        if (*step == ')')
            search_leave(search);
        if (*step == '+')
            trace_move(search, (Move){.place = (uint32_t)(step - (const char *)script)});
        if (*step == '@')
            trace_aim(search, 7);
        if (*step == '#')
            trace_counted(search, 3);
        if (*step == '~')
            trace_undecided(search);
        if (*step == '<')
            trace_retraction(search);
        if (*step == '!')
            search_found(search, &(Witness){0});
        if (*step >= '0' && *step <= '9')
            rule_fired(search, (uint32_t)(*step - '0'));
        if (*step >= 'a' && *step <= 'z')
            SAY(search, "%c", *step);
    }
}

static void describe(const Trace *trace, const TraceEvent *event, Buffer *out)
{
    static const char *const kinds[] = {
        [EVENT_NODE] = "", [EVENT_REMARK] = "-", [EVENT_GAP] = "..."};
    buffer_printf(out, "%u%s%s%s", event->depth, kinds[event->kind], event->guess ? "?" : "",
                  event_words(trace, event));
    if (event->kind == EVENT_GAP)
        buffer_printf(out, "%u/%u", (unsigned)event->nodes, (unsigned)event->solutions);
    for (size_t i = 0; i < event->move_count; i++)
        buffer_printf(out, "+%u", trace->moves.at[event->first_move + i].place);
    for (uint32_t rule = 0; rule < RULE_COUNT; rule++)
        if (event->rules & RULE_BIT(rule))
            buffer_printf(out, event->cuts & RULE_BIT(rule) ? "<%s>" : "[%s]", rules[rule].name);
    buffer_printf(out, "%s%s", event->retracts ? "<" : "", event->counted ? "#" : "");
    buffer_printf(out, "%s%s%s", event->aim ? "@" : "", event->solution ? "!" : "",
                  event->dead_end ? "." : "");
}

static bool accept(const void *instance, const Witness *witness, Error *error)
{
    (void)instance, (void)witness, (void)error;
    return true;
}

static Trace record(const char *script, size_t detail, uint64_t most_nodes, Memory *memory)
{
    const Solver scripted = {.rules = rules, .rule_count = RULE_COUNT, .solve = play};
    const Problem anything = {.answer.check = accept};
    return trace_record((Query){&anything, script, .question = QUESTION_FIRST},
                        &(Variant){.solver = &scripted}, (Terms){.limits.nodes = most_nodes},
                        (Hooks){0}, detail, memory);
}

static void assert_trace(const char *script, size_t detail, uint64_t most_nodes, const char *traced)
{
    Memory memory = {0};
    Buffer text = {0};
    const Trace trace = record(script, detail, most_nodes, &memory);
    for (size_t i = 0; i < trace.events.count; i++) {
        buffer_add_text(&text, i > 0 ? " " : "");
        describe(&trace, &trace.events.at[i], &text);
    }
    assert_string_equal(buffer_text(&text), traced);
    buffer_free(&text);
    memory_release(&memory);
}

static void a_node_takes_its_first_words_and_its_moves(void **state)
{
    (void)state;
    assert_trace("0(+a?+b++c!))", 100, 0, "0-[order] 1a+2 2?b+5 2-c+7+8!");
    assert_trace("ab(c)d(!)", 100, 0, "0-a 1b 1-c. 1d!");
    assert_trace("(a)(@b!)", 100, 0, "1a. 1b@!");
}

static void a_rule_goes_with_the_words_that_follow_it(void **state)
{
    (void)state;
    assert_trace("(a2b0(c!))", 100, 0, "1a 1-b[order][bound] 2c!");
}

static void a_rule_cuts_where_the_search_turns_back_or_passes_branches_by(void **state)
{
    (void)state;
    assert_trace("(a(b02)1(c2d)12)", 100, 0,
                 "1a 2b[order]<bound>. 1-<twin> 2c 2-d<bound>. 1-<twin><bound>");
    assert_trace("(a1)(b2!)", 100, 0, "1a[twin]. 1b[bound]!");
}

static void a_node_that_a_limit_interrupts_has_not_failed(void **state)
{
    (void)state;
    assert_trace("(a(b2(c)))", 100, 2, "1a 2b[bound]");
}

static void a_node_that_is_counted_or_given_up_is_no_dead_end(void **state)
{
    (void)state;
    assert_trace("(a(b2#)(c~)(d)<e~)", 100, 0, "1a 2b[bound]# 2c 2d. 1-e<");
    assert_trace("(a(b(c#)(d#))(e#))", 1, 0, "1a 2b 3c# 3d# 1...1/3");
}

static void a_full_trace_puts_nothing_down_to_earlier_words(void **state)
{
    (void)state;
    assert_trace("(abcd+e!)", 1, 0, "1a 1-b 1-c 1-d");
}

static void the_outcome_is_that_of_the_search_without_a_trace(void **state)
{
    (void)state;
    const char *const script = "(a(b)(c)(d!))";
    Memory memory = {0};
    Search whole;
    search_begin(&whole, &(Request){0});
    play(script, &whole);
    Trace trace = record(script, 100, 2, &memory);
    assert_false(trace.finished);
    trace_complete(&trace, &whole, &memory);
    assert_true(trace.finished && trace.has_witness && trace.profile_is_partial);
    assert_int_equal(trace.nodes, 4);
    assert_int_equal(trace.nodes_left_out, 2);
    assert_int_equal(trace.events.at[trace.events.count - 1].kind, EVENT_GAP);
    search_release(&whole);
    memory_release(&memory);
}

static void past_the_detail_only_the_way_to_a_solution_is_kept(void **state)
{
    (void)state;
    assert_trace("(a(b)(c+(d)(e))1(f)(+g(h)(i!)))", 2, 0, "1a 2b. 1...4/0 2g+20 2...1/0 3i!");
}

static void past_four_times_the_detail_everything_is_a_gap(void **state)
{
    (void)state;
    assert_trace("(a(b!)(c!)(d(e(f!)))(g!)(h))", 1, 0, "1a 2b! 2c! 2d 2...2/1 1...2/1");
}

static void every_node_is_counted_whatever_is_traced(void **state)
{
    (void)state;
    for (size_t detail = 0; detail < 8; detail++) {
        Memory memory = {0};
        const Trace trace = record("(a(b(c)(d))(e(f!)))(g)", detail, 0, &memory);
        uint64_t traced = 0;
        for (size_t i = 0; i < trace.events.count; i++)
            traced += trace.events.at[i].kind == EVENT_NODE;
        assert_true(trace.finished);
        assert_int_equal(trace.nodes, 7);
        assert_int_equal(traced + trace.nodes_left_out, detail > 0 ? 7 : 0);
        assert_int_equal(trace.profile.count, 3);
        assert_memory_equal(trace.profile.at, ((uint64_t[]){2, 2, 3}), 3 * sizeof(uint64_t));
        memory_release(&memory);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_node_takes_its_first_words_and_its_moves),
        cmocka_unit_test(a_rule_goes_with_the_words_that_follow_it),
        cmocka_unit_test(a_rule_cuts_where_the_search_turns_back_or_passes_branches_by),
        cmocka_unit_test(a_node_that_a_limit_interrupts_has_not_failed),
        cmocka_unit_test(a_node_that_is_counted_or_given_up_is_no_dead_end),
        cmocka_unit_test(a_full_trace_puts_nothing_down_to_earlier_words),
        cmocka_unit_test(the_outcome_is_that_of_the_search_without_a_trace),
        cmocka_unit_test(past_the_detail_only_the_way_to_a_solution_is_kept),
        cmocka_unit_test(past_four_times_the_detail_everything_is_a_gap),
        cmocka_unit_test(every_node_is_counted_whatever_is_traced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
